"""Finds a cell that is either safe or in a 50/50. Its risk is owed anyway, so it is free now."""

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    TIE,
    Counter,
    count,
    mines_left,
)
from gridsight.minesweeper.solver.kernels.guess.patterns import (
    PATTERNS_PER_CELL,
    Pattern,
    chance_of_a_twin,
    others_are_undecided,
    pattern_at,
    wall_of,
)
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL, Board, settle, unsettle


@kernel
def find_fifty_fifty(
    board: Board, counter: Counter, probe: Counter, chances: Array
) -> tuple[int, int]:
    """Gives the safest such cell and its twin, or NO_CELL."""
    found = twin = NO_CELL
    for member in range(counter.frontier.members):
        cell = counter.frontier.cells[member]
        if chances[cell] > 0.5 + TIE or chances[cell] >= chances[found] - TIE:
            continue
        for index in range(PATTERNS_PER_CELL):
            pattern = pattern_at(board, index)
            possible = _may_be_one(board, chances, cell, pattern)
            if possible and _a_mine_makes_it_one(board, probe, cell, pattern):
                found, twin = cell, cell + pattern[0]
                break
    return found, twin


@kernel
def _may_be_one(board: Board, chances: Array, cell: int, pattern: Pattern) -> bool:
    """Says whether the cell could be part of a 50/50.

    Each layout with a mine on the cell would have a twin, and the wall would stand in both.
    """
    if not others_are_undecided(board, cell, pattern):
        return False
    (along, across, square), least = pattern, chances[cell] - TIE
    for other in wall_of(cell, pattern):
        if chances[other] < 2 * least:
            return False
    if square and min(chances[cell + across], chances[cell + along + across]) < least:
        return False
    return bool(chances[cell + along] >= least)


@kernel
def _a_mine_makes_it_one(board: Board, probe: Counter, cell: int, pattern: Pattern) -> bool:
    settle(board, cell, True)
    counted = count(board, probe, mines_left(board)) == COUNTED
    certain = counted and chance_of_a_twin(board, probe, cell, pattern) == 1
    unsettle(board, cell)
    return certain
