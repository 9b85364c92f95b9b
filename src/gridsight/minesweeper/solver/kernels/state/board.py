"""A position, and what has been proved of it so far.

Cells are indexed on a grid with a border of one cell, so no neighbour needs a bounds check. A set
of neighbours is a mask with eight bits to a row: shifting it moves it across the board.
"""

import numpy as np

from gridsight.core.compiled.bits import lowest_bit
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.position import MAX_SIDE

CELLS = (MAX_SIDE + 2) ** 2

# Tiles, besides the numbers 0 to 8.
HIDDEN_TILE, UNREAD_TILE = 9, 10

# What is known of a cell.
OPEN, UNDECIDED, SAFE, MINED, OUTSIDE = 0, 1, 2, 3, 4

NO_CELL = 0
"""A corner of the border."""
UNKNOWN_TOTAL = -1

NEIGHBOUR_BITS = (0, 1, 2, 8, 10, 16, 17, 18)
OWN_BIT, LAST_BIT = 9, 18
"""A neighbour at bit b sees this cell at LAST_BIT - b."""
LEFT_SIDE, RIGHT_SIDE, TOP_SIDE, BOTTOM_SIDE = 0x010101, 0x040404, 0x000007, 0x070000
ALL_AROUND = LEFT_SIDE | RIGHT_SIDE | TOP_SIDE | BOTTOM_SIDE


class Board(Struct):
    width: int
    height: int
    stride: int
    end: int
    """The end of the indices in use, border included."""
    total: int
    undecided: int
    mined: int
    opened: int
    unread: int
    step: Array = array(np.int32, 64)
    """The step from a cell to the one at each bit of a mask."""
    tiles: Array = array(np.int8, CELLS)
    known: Array = array(np.int8, CELLS)
    need: Array = array(np.int8, CELLS)
    """A cell's number, or 0 if it has none, less the mines proved around it."""
    unknown: Array = array(np.int32, CELLS)
    """The mask of undecided neighbours."""
    numbers: Array = array(np.int32, CELLS)
    """The mask of open neighbours."""


@kernel
def clear_board(board: Board, width: int, height: int, total: int) -> None:
    board.width, board.height, board.total = width, height, total
    board.stride, board.end = width + 2, (width + 2) * (height + 2)
    board.undecided = width * height
    board.mined = board.opened = board.unread = 0
    for bit in range(len(board.step)):
        board.step[bit] = (bit // 8 - 1) * board.stride + bit % 8 - 1
    for cell in range(board.end):
        board.tiles[cell], board.known[cell] = HIDDEN_TILE, OUTSIDE
        board.need[cell] = board.unknown[cell] = board.numbers[cell] = 0
    for y in range(height):
        first = cell_at(board, 0, y)
        beyond = TOP_SIDE * (y == 0) | BOTTOM_SIDE * (y == height - 1)
        for cell in range(first, first + width):
            board.known[cell], board.unknown[cell] = UNDECIDED, ALL_AROUND & ~beyond
        board.unknown[first] &= ~LEFT_SIDE
        board.unknown[first + width - 1] &= ~RIGHT_SIDE


@kernel
def cell_at(board: Board, x: int, y: int) -> int:
    return (y + 1) * board.stride + x + 1


@kernel
def first_of(board: Board, cell: int, mask: int) -> int:
    """Gives the first of the neighbours in `mask`. `mask &= mask - 1` then drops it."""
    return cell + board.step[lowest_bit(mask)]


@kernel
def settle(board: Board, cell: int, mined: bool) -> None:
    board.known[cell] = MINED if mined else SAFE
    board.undecided -= 1
    board.mined += mined
    for bit in NEIGHBOUR_BITS:
        other = cell + board.step[bit]
        board.unknown[other] &= ~(1 << (LAST_BIT - bit))
        board.need[other] -= mined


@kernel
def unsettle(board: Board, cell: int) -> None:
    mined = board.known[cell] == MINED
    board.known[cell] = UNDECIDED
    board.undecided += 1
    board.mined -= mined
    for bit in NEIGHBOUR_BITS:
        other = cell + board.step[bit]
        board.unknown[other] |= 1 << (LAST_BIT - bit)
        board.need[other] += mined


@kernel
def show(board: Board, cell: int, number: int) -> None:
    """Opens a cell that is settled as safe."""
    board.known[cell], board.tiles[cell] = OPEN, number
    board.need[cell] += number
    board.opened += 1
    for bit in NEIGHBOUR_BITS:
        board.numbers[cell + board.step[bit]] |= 1 << (LAST_BIT - bit)


@kernel
def unshow(board: Board, cell: int) -> None:
    board.need[cell] -= board.tiles[cell]
    board.known[cell], board.tiles[cell] = SAFE, HIDDEN_TILE
    board.opened -= 1
    for bit in NEIGHBOUR_BITS:
        board.numbers[cell + board.step[bit]] &= ~(1 << (LAST_BIT - bit))


@kernel
def numbers_sharing(board: Board, cell: int) -> int:
    """Gives the numbers that touch the cell's undecided neighbours, as a mask of 5×5 cells.

    The one at bit b is `far_cell(board, cell, b)`, and its own masks shifted by b line up with this
    cell's shifted by LAST_BIT.
    """
    found, around = 0, board.unknown[cell]
    while around:
        found |= board.numbers[first_of(board, cell, around)] << lowest_bit(around)
        around &= around - 1
    return found & ~(1 << LAST_BIT)


@kernel
def far_cell(board: Board, cell: int, bit: int) -> int:
    return cell + board.step[bit] - board.stride - 1


@kernel
def copy_board(source: Board, copy: Board) -> None:
    copy.width, copy.height, copy.total = source.width, source.height, source.total
    copy.stride, copy.end, copy.unread = source.stride, source.end, source.unread
    copy.undecided, copy.mined, copy.opened = source.undecided, source.mined, source.opened
    for bit in range(len(source.step)):
        copy.step[bit] = source.step[bit]
    for cell in range(source.end):
        copy.tiles[cell], copy.known[cell] = source.tiles[cell], source.known[cell]
        copy.need[cell], copy.unknown[cell] = source.need[cell], source.unknown[cell]
        copy.numbers[cell] = source.numbers[cell]
