"""What the networks take as input. Training imports this, so the two cannot drift apart."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image

Floats = NDArray[np.float32]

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


class Pyramid:
    """A picture at its own size and at every half of that, for quick views at any pitch."""

    def __init__(self, image: Image) -> None:
        self.image, self._levels = image, [image]

    def scene(
        self, x: float, y: float, across: float, down: float, cells: tuple[int, int]
    ) -> Floats:
        """Gives features by row, column and channel for `cells` (columns, rows) from (x, y).

        They are signed log-gradients, so that a faint checkerboard counts nearly as much as a
        bevel, and a last channel that marks what lies beyond the picture's edge.
        """
        level = max(0, int(math.log2(min(across, down) / (1.4 * SCENE_CELL))))
        while len(self._levels) <= level:
            half = cv2.resize(self._levels[-1], None, None, 0.5, 0.5, cv2.INTER_AREA)
            self._levels.append(np.asarray(half))
        width, height = (count * SCENE_CELL for count in cells)
        step = np.array([across, down]) / (2 * SCENE_CELL * 2**level)
        corner = np.array([x, y]) / 2**level + step / 2 - 0.5
        fine = cv2.warpAffine(
            self._levels[level],
            np.column_stack([np.diag(step), corner]),
            (2 * width + 2, 2 * height + 2),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        view = cv2.resize(fine, (width + 1, height + 1), interpolation=cv2.INTER_AREA)
        nexts = (view[:-1, 1:], view[1:, :-1])
        steps = [cv2.addWeighted(each, 1, view[:-1, :-1], -1, _LEVEL) for each in nexts]
        packed = cv2.merge([*steps, np.full((height, width), _LEVEL, np.uint8)])
        xs = x + (np.arange(width) + 0.5) * across / SCENE_CELL
        ys = y + (np.arange(height) + 0.5) * down / SCENE_CELL
        packed[(ys < 0) | (ys > self.image.shape[0])] = _BEYOND
        packed[:, (xs < 0) | (xs > self.image.shape[1])] = _BEYOND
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
