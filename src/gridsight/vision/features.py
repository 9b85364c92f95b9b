"""What the networks take as input. Training imports this, so the two cannot drift apart."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image

Floats = NDArray[np.float32]
Pair = tuple[float, float]

SCENE_CELL = 12
"""Pixels a cell in the picture that the lattice network scores."""
OUTSIDE, TILE, GEM = range(3)
"""The lattice network's classes. Two offsets follow them, to the true middle of the cell, and
then a logit for the edge of a window that lies across it."""
OFFSET_UNIT = 10
"""The offsets are in tenths of a cell."""

TILE_SIDE = 24
"""Pixels a side of the tile that a naming network classifies."""

_LEVEL = 128
_BEYOND = (_LEVEL,) * 6 + (255,)
_SIGNED_LOG = np.array(
    [np.sign(step) * np.log1p(abs(step)) / 3 for step in range(-128, 128)], np.float32
)


class View(NamedTuple):
    pixels: Image
    columns_shown: NDArray[np.bool_]
    rows_shown: NDArray[np.bool_]
    """Whether each line of pixels, but the last, lies within the picture."""


class Pyramid:
    """A picture at its own size and at every half of that, for quick views at any pitch."""

    def __init__(self, image: Image) -> None:
        self.image, self._levels = image, [image]

    def view(self, corner: Pair, pitch: Pair, cells: tuple[int, int], side: int) -> View:
        """Gives `cells` (columns, rows) at `side` pixels each, and one pixel more each way."""
        level = max(0, int(math.log2(min(pitch) / (1.4 * side))))
        while len(self._levels) <= level:
            half = cv2.resize(self._levels[-1], None, None, 0.5, 0.5, cv2.INTER_AREA)
            self._levels.append(np.asarray(half))
        width, height = (count * side + 1 for count in cells)
        step = np.array(pitch) / (2 * side * 2**level)
        fine = cv2.warpAffine(
            self._levels[level],
            np.column_stack([np.diag(step), np.array(corner) / 2**level + step / 2 - 0.5]),
            (2 * width, 2 * height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        xs = corner[0] + (np.arange(width - 1) + 0.5) * pitch[0] / side
        ys = corner[1] + (np.arange(height - 1) + 0.5) * pitch[1] / side
        return View(
            np.asarray(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), np.uint8),
            (xs >= 0) & (xs <= self.image.shape[1]),
            (ys >= 0) & (ys <= self.image.shape[0]),
        )

    def scene(self, corner: Pair, pitch: Pair, cells: tuple[int, int]) -> Floats:
        """Gives the lattice network's features by row, column and channel.

        They are signed log-gradients, so that a faint checkerboard counts nearly as much as a
        bevel, and a last channel that marks what lies beyond the picture's edge.
        """
        pixels, columns_shown, rows_shown = self.view(corner, pitch, cells, SCENE_CELL)
        nexts = (pixels[:-1, 1:], pixels[1:, :-1])
        steps = [cv2.addWeighted(each, 1, pixels[:-1, :-1], -1, _LEVEL) for each in nexts]
        packed = cv2.merge([*steps, np.full(steps[0].shape[:2], _LEVEL, np.uint8)])
        packed[~rows_shown] = packed[:, ~columns_shown] = _BEYOND
        return np.asarray(cv2.LUT(packed, _SIGNED_LOG), np.float32)


def tile_features(tiles: NDArray[np.uint8]) -> Floats:
    """Gives each tile at a standard contrast, with a trace of its mean colour."""
    planes = np.ascontiguousarray(tiles.transpose(0, 3, 1, 2), np.float32)
    mean = planes.mean(axis=(2, 3), keepdims=True)
    planes -= mean
    # The constant keeps noise on an empty tile from being stretched into a glyph.
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 8
    planes += (mean - 128) / 256
    return planes


def softmax(logits: Floats, axis: int = -1) -> Floats:
    odds = np.exp(logits - logits.max(axis=axis, keepdims=True))
    return odds / odds.sum(axis=axis, keepdims=True)
