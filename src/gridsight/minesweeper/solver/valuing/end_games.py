"""Counts the layouts that best play wins after each of a few moves, when all can be listed."""

import math
from typing import Annotated

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import count, mines_left
from gridsight.minesweeper.solver.kernels.endgame.layouts import (
    MOST_CELLS,
    Layouts,
    list_whole_board,
)
from gridsight.minesweeper.solver.kernels.endgame.search import EndGame, search
from gridsight.minesweeper.solver.kernels.state.board import SAFE, UNDECIDED, Board, first_of
from gridsight.minesweeper.solver.kernels.state.workspace import Solver

Integers = Annotated[Array, Elements("int64")]

_OUT_OF_WORK = -1


@kernel
def _undecided_around(board: Board, layouts: Layouts, cell: int) -> int:
    bits, around = 0, board.unknown[cell]
    while around:
        bits |= 1 << int(layouts.bit_of[first_of(board, cell, around)])
        around &= around - 1
    return bits


@kernel
def _add_safe_cells(board: Board, layouts: Layouts) -> bool:
    """Lets the search open the cells that are proved safe, whose numbers are still to be seen."""
    for cell in range(board.end):
        if board.known[cell] == SAFE and board.unknown[cell]:
            if layouts.size == MOST_CELLS:
                return False
            layouts.cells[layouts.size] = cell
            layouts.around[layouts.size] = _undecided_around(board, layouts, cell)
            layouts.size += 1
    return True


@kernel
def _wins_after(board: Board, end: EndGame, listed: Array, total: int, cell: int, work: int) -> int:
    layouts, wins = end.layouts, 0
    own = 1 << int(layouts.bit_of[cell]) if board.known[cell] == UNDECIDED else 0
    around = _undecided_around(board, layouts, cell)
    for shown in range(9):
        layouts.count = 0
        for index in range(total):
            if not listed[index] & own and count_bits(listed[index] & around) == shown:
                layouts.mines[layouts.count] = listed[index]
                layouts.count += 1
        if layouts.count:
            won = search(end, work)
            if not won:
                return _OUT_OF_WORK
            wins += won
    return wins


@entry_kernel
def search_moves(
    solver: Solver, cells: Integers, work: int, listed: Integers, wins: Integers
) -> int:
    """Follows `prove_position`. Fills `wins` for `cells`, none of which may be a proved mine.

    Gives the number of layouts; 0 if they do not fit in `listed`, or the work ran out.
    """
    board, counter, end = solver.board, solver.counter, solver.end_game
    list_live_numbers(board, counter.frontier.live)
    count(board, counter, mines_left(board))
    few = counter.log_layouts < math.log(len(listed) + 0.5)
    if not (few and list_whole_board(board, counter, end.layouts, len(listed))):
        return 0
    if not _add_safe_cells(board, end.layouts):
        return 0
    total = end.layouts.count
    for index in range(total):
        listed[index] = end.layouts.mines[index]
    for index in range(len(cells)):
        wins[index] = _wins_after(board, end, listed, total, cells[index], work)
        if wins[index] == _OUT_OF_WORK:
            return 0
    return total
