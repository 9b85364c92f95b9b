"""Finds a layout that fits, or nearly, for a Markov chain to start from."""

import math

from gridsight.core.compiled.dice import Dice, fraction
from gridsight.core.compiled.kernels import kernel
from gridsight.minesweeper.solver.kernels.state.board import (
    MINED,
    UNKNOWN_TOTAL,
    Board,
    first_of,
    settle,
    unsettle,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList

_FLIPS, _MOST_SWEEPS = 2_000_000, 300
_HOT, _COLD = 0.5, 0.12


@kernel
def anneal(board: Board, cells: CellList, dice: Dice, density: float) -> None:
    """Settles each of `cells`."""
    for index in range(cells.count):
        settle(board, cells.cells[index], fraction(dice) < density)
    sweeps = min(_FLIPS // max(cells.count, 1), _MOST_SWEEPS)
    for sweep in range(sweeps):
        heat = _HOT + (_COLD - _HOT) * sweep / sweeps
        for index in range(cells.count):
            cell = cells.cells[index]
            added = -1 if board.known[cell] == MINED else 1
            harm = _misfit(board, cell, added) - _misfit(board, cell, 0)
            if harm < 0 or fraction(dice) < 0.5 * math.exp(-harm / heat):
                unsettle(board, cell)
                settle(board, cell, added > 0)


@kernel
def all_fit(board: Board, cells: CellList) -> bool:
    misfit = 0
    for index in range(cells.count):
        misfit += _misfit(board, cells.cells[index], 0)
    return misfit == 0


@kernel
def _misfit(board: Board, cell: int, added: int) -> int:
    """Says by how many mines the cell's numbers and the total are out, with `added` mines on it."""
    misfit, numbers = 0, board.numbers[cell]
    while numbers:
        misfit += abs(board.need[first_of(board, cell, numbers)] - added)
        numbers &= numbers - 1
    if board.total != UNKNOWN_TOTAL:
        left = board.total - board.mined - added
        misfit += max(0, -left, left - board.undecided)
    return misfit
