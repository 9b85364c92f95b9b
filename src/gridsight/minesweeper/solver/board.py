"""The flat arrays that the kernels share, and the codes that they hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.core.kernels import kernel

Ints = NDArray[np.int32]
Floats = NDArray[np.float64]

# Tiles, besides the numbers 0 to 8.
HIDDEN_TILE = 9
UNREAD_TILE = 10
ASSUMED_MINE, ASSUMED_SAFE = 11, 12

# What is known of a cell.
OPEN, UNDECIDED, SAFE, MINED = 0, 1, 2, 3

# The layers, in the order that they are tried.
NO_MOVE, SINGLE_CELL, GROUPS, COUNTING, GUESS, FIRST_CLICK = 0, 1, 2, 3, 4, 5

# The argument that proved a cell.
BY_NUMBER, BY_PAIR, BY_TOTAL, BY_COUNTING = 1, 2, 3, 4

NO_CELL = -1
UNKNOWN_TOTAL = -1


class Board(NamedTuple):
    """A position, and what has been proved of it so far. Arrays are indexed by cell."""

    width: int
    height: int
    total: int
    tiles: NDArray[np.uint8]
    around: Ints
    """Each cell's neighbours, ended by NO_CELL."""
    known: Ints
    need: Ints
    """For a number: its mines that are not yet proved."""
    room: Ints
    """For any cell: its undecided neighbours."""
    proof: Ints
    """For a proved cell: the columns below."""
    in_total_proof: Ints
    """For a number that a proof from the mine total rests on: that proof's step."""
    steps: Ints
    """One element: how many proofs have been made."""


LAYER, RULE, STEP, FIRST_NUMBER, SECOND_NUMBER = 0, 1, 2, 3, 4
PROOF_COLUMNS = 5


@kernel
def is_live_number(board: Board, cell: int) -> bool:
    """Whether the cell is a number with undecided neighbours: a witness."""
    return bool(board.known[cell] == OPEN and board.room[cell] > 0)


@kernel
def touches(board: Board, cell: int, other: int) -> bool:
    width = board.width
    return abs(cell % width - other % width) <= 1 and abs(cell // width - other // width) <= 1


@kernel
def count_known(board: Board, kind: int) -> int:
    count = 0
    for known in board.known:
        count += known == kind
    return count


@kernel
def survey(board: Board) -> None:
    """Fills in `known`, `need` and `room` from the tiles."""
    for cell in range(len(board.tiles)):
        is_number = board.tiles[cell] < HIDDEN_TILE
        board.known[cell] = OPEN if is_number else UNDECIDED
        board.need[cell] = board.tiles[cell] if is_number else 0
        for other in board.around[cell]:
            if other != NO_CELL and board.tiles[other] >= HIDDEN_TILE:
                board.room[cell] += 1
    for cell in range(len(board.tiles)):
        if board.tiles[cell] >= ASSUMED_MINE:
            settle(board, cell, board.tiles[cell] == ASSUMED_MINE, (NO_MOVE, 0, NO_CELL, NO_CELL))


@kernel
def settle(board: Board, cell: int, mined: bool, why: tuple[int, int, int, int]) -> None:
    """Records a proved cell. `why` is the layer, the rule and the two numbers that it used."""
    board.known[cell] = MINED if mined else SAFE
    proof = board.proof[cell]
    proof[LAYER], proof[RULE], proof[FIRST_NUMBER], proof[SECOND_NUMBER] = why
    proof[STEP] = board.steps[0]
    for other in board.around[cell]:
        if other != NO_CELL:
            board.room[other] -= 1
            board.need[other] -= mined
