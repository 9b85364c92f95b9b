"""Early positions that recur, each with the move that did best in long rollouts."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL, Board, cell_at

MOST_ENTRIES, MOST_OPENED = 512, 12
WIDTH, HEIGHT, TOTAL, OPENS_A_ZERO, OPENED, BEST_X, BEST_Y = range(7)


class Book(Struct):
    count: int
    entries: Array = array(np.int32, MOST_ENTRIES, 7)
    numbers: Array = array(np.int32, MOST_ENTRIES, MOST_OPENED, 3)
    """The column, row and number of each open cell."""


@kernel
def look_up(board: Board, book: Book, opens_a_zero: bool) -> int:
    """Gives the book's move, if any.

    The rule for the first click matters only to an empty board.
    """
    entries = book.entries
    for entry in range(book.count if board.opened <= MOST_OPENED else 0):
        same = entries[entry, OPENED] == board.opened and entries[entry, TOTAL] == board.total
        same = same and entries[entry, WIDTH] == board.width
        same = same and entries[entry, HEIGHT] == board.height
        same = same and (board.opened > 0 or entries[entry, OPENS_A_ZERO] == opens_a_zero)
        for index in range(board.opened if same else 0):
            cell = cell_at(board, book.numbers[entry, index, 0], book.numbers[entry, index, 1])
            same = same and board.tiles[cell] == book.numbers[entry, index, 2]
        if same:
            return cell_at(board, entries[entry, BEST_X], entries[entry, BEST_Y])
    return NO_CELL
