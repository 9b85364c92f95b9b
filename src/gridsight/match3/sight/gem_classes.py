"""What the gem network takes and gives. Training imports this, so the two cannot drift apart."""

import numpy as np
from numpy.typing import NDArray

GEM_SIDE = 24
"""Pixels a cell in the picture that it reads."""

PLAIN, FLAME, STAR, CUBE, TIMES_TWO = range(5)
NO_GEM = TIMES_TWO + 7
"""After the multipliers ×2 to ×8: a cell that is moving, empty or covered."""
CLASSES = NO_GEM + 1

LOOK_SIZE, COLOUR_SIZE = 16, 5
"""After the classes come the numbers of a gem's look. The first few depend on its colour alone."""
SAME_KIND = 4.0
"""The squared distance between two looks at which they are as likely one kind as two."""


def gem_features(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
    return np.asarray(boards.transpose(0, 3, 1, 2) / np.float32(64) - 2, np.float32)
