"""What the gem network takes and gives. Training imports this, so the two cannot drift apart."""

import numpy as np
from numpy.typing import NDArray

GEM_SIDE = 24
"""Pixels a cell in the picture that it reads."""

PLAIN, FLAME, STAR, CUBE, TIMES_TWO = range(5)
NO_GEM = TIMES_TWO + 7
"""After the multipliers ×2 to ×8: a cell that is moving, empty or covered."""
HOLE, BLOCKER, ROW, COLUMN, BOMB, LOCKED, CLASSES = range(NO_GEM + 1, NO_GEM + 8)

EMBEDDING_SIZE, COLOUR_SIZE = 16, 5
"""After the classes comes a gem's embedding. Its first few numbers depend on colour alone."""
SAME_KIND = 4.0
"""The squared distance between two embeddings at which they are as likely one kind as two."""


def gem_features(boards: NDArray[np.uint8]) -> NDArray[np.float32]:
    return np.asarray(boards.transpose(0, 3, 1, 2) / np.float32(64) - 2, np.float32)
