"""What the gem network makes of each cell."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.match3.sight.gem_classes import CLASSES, GEM_SIDE, NO_GEM, TIMES_TWO, gem_features
from gridsight.vision import network
from gridsight.vision.features import Floats, softmax
from gridsight.vision.lattice import Lattice
from gridsight.vision.similarity import thumbnails

_WEIGHTS = Path(__file__).with_name("gems.onnx")


@dataclass(frozen=True)
class Sighting:
    """Cells are in reading order."""

    width: int
    chances: Floats
    """Of each class."""
    embeddings: Floats
    pictures: Floats
    """Thumbnails, without the ground at the cells' edges."""

    def cells(self, chosen: np.ndarray) -> set[Cell]:
        return {(at % self.width, at // self.width) for at in np.flatnonzero(chosen).tolist()}

    def multipliers(self) -> np.ndarray:
        return np.asarray(self.chances[:, TIMES_TWO:NO_GEM].sum(axis=1) > 0.5)

    def colours(self) -> Floats:
        """Gives the blue, green and red of each cell's middle."""
        return np.asarray(self.pictures[:, 2:5, 1:5].mean(axis=(1, 2)))


def sight(image: Image, lattice: Lattice) -> Sighting:
    board = lattice.flattened(image, GEM_SIDE)
    outputs = network.run(_WEIGHTS, gem_features(board[None]))[0]
    logits, embeddings = np.split(outputs.reshape(len(outputs), -1).T, [CLASSES], axis=1)
    cells = board.reshape(lattice.rows, GEM_SIDE, lattice.columns, GEM_SIDE, 3).swapaxes(1, 2)
    pictures = thumbnails(cells.reshape(-1, GEM_SIDE, GEM_SIDE, 3), 8)[:, 1:-1, 1:-1]
    return Sighting(lattice.columns, softmax(logits), embeddings, pictures)
