"""Guesses already made in early positions, which recur from game to game."""

import numpy as np

from gridsight.core.compiled.dice import scrambled
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import OPEN, Board

PLACES = 1 << 20
MOST_OPENED = 36
KEY, CELL, LAYER = range(3)


class PastGuesses(Struct):
    era: int
    """Goes up whenever the solver's settings change, which forgets every guess."""
    entries: Array = array(np.int64, PLACES, 3)


@kernel
def key_of(board: Board, past: PastGuesses) -> int:
    key = scrambled(scrambled(scrambled(past.era) ^ board.total) ^ board.end << 16 ^ board.stride)
    for cell in range(board.end):
        if board.known[cell] == OPEN:
            key ^= scrambled(16 * cell + board.tiles[cell])
    return key
