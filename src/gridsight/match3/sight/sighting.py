"""What the gem network makes of each cell."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.match3.sight.gem_classes import CLASSES, GEM_SIDE, NO_GEM, TIMES_TWO, gem_features
from gridsight.vision import network
from gridsight.vision.lattice import Lattice

SURE = 0.9

_WEIGHTS = Path(__file__).with_name("gems.onnx")

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Sighting:
    """Cells are in reading order."""

    board: Image
    chances: Floats
    """Of each class."""
    looks: Floats
    middles: Floats
    """Coarse pictures, without the ground at the cells' edges."""

    @property
    def width(self) -> int:
        return self.board.shape[1] // GEM_SIDE

    def multipliers(self) -> NDArray[np.bool_]:
        return np.asarray(self.chances[:, TIMES_TWO:NO_GEM].sum(axis=1) > 0.5)

    def colours(self) -> Floats:
        """The middle of each cell: blue, green and red."""
        return _cells(self.board)[:, 9:17, 8:16].mean(axis=(1, 2), dtype=np.float32)

    def corners(self) -> Floats:
        return _cells(self.board)[:, 1::21, 1::21].mean(axis=(1, 2), dtype=np.float32)


def sight(image: Image, lattice: Lattice) -> Sighting:
    board = lattice.flattened(image, GEM_SIDE)
    outputs = network.run(_WEIGHTS, gem_features(board[None]))[0]
    logits, looks = np.split(outputs.reshape(len(outputs), -1).T, [CLASSES], axis=1)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    coarse = cv2.resize(board, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA)
    middles = _cells(np.asarray(coarse, np.uint8), GEM_SIDE // 3)[:, 1:-1, 1:-1].reshape(
        len(looks), -1
    )
    return Sighting(
        board, odds / odds.sum(axis=1, keepdims=True), looks, middles.astype(np.float32)
    )


def _cells(board: Image, side: int = GEM_SIDE) -> Image:
    cells = board.reshape(-1, side, board.shape[1] // side, side, 3).swapaxes(1, 2)
    return cells.reshape(-1, side, side, 3)
