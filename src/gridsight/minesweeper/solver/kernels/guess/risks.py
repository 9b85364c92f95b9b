"""Estimates the 50/50s that may be waiting. A cell that is safe does away with those that it is in
or helps to wall in, so guessing it costs less than its chance of a mine."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.probability import TIE, Counter, chance_of
from gridsight.minesweeper.solver.kernels.guess.patterns import (
    FROM_THE_TOP_LEFT,
    PATTERNS_PER_CELL,
    Pattern,
    chance_of_a_twin,
    chance_walled_in,
    others_are_undecided,
    pattern_at,
    wall_of,
)
from gridsight.minesweeper.solver.kernels.state.board import (
    ALL_AROUND,
    CELLS,
    UNDECIDED,
    Board,
    first_of,
)

_NEGLIGIBLE = 0.0005


class Risks(Struct):
    """Holds, for each cell, roughly the chance of a loss to such a pattern."""

    inside: Array = array(np.float64, CELLS)
    in_the_wall: Array = array(np.float64, CELLS)


@kernel
def weigh_risks(board: Board, chances: Array, risks: Risks) -> None:
    for cell in range(board.end):
        risks.inside[cell] = risks.in_the_wall[cell] = 0
    for cell in range(board.end):
        if board.known[cell] == UNDECIDED and (
            board.unknown[cell] & board.unknown[cell + board.stride + 1] != ALL_AROUND
        ):
            for index in FROM_THE_TOP_LEFT:
                if others_are_undecided(board, cell, pattern_at(board, index)):
                    _add_risk(board, chances, risks, cell, pattern_at(board, index))


@kernel
def _add_risk(board: Board, chances: Array, risks: Risks, cell: int, pattern: Pattern) -> None:
    (along, across, square), wall = pattern, wall_of(cell, pattern)
    risk = min(chances[cell], chances[cell + along])
    for other in wall:
        risk *= chances[other]
    if risk < _NEGLIGIBLE:
        return
    risk *= _apart(board, chances, cell, cell + along)
    if square:
        beside, diagonal = cell + across, cell + along + across
        risk *= _apart(board, chances, cell, beside) * _apart(board, chances, beside, diagonal)
        risk *= min(1.0, 2 * min(chances[beside], chances[diagonal])) ** 2
        risks.inside[beside] += risk
        risks.inside[diagonal] += risk
    risks.inside[cell] += risk
    risks.inside[cell + along] += risk
    for other in wall:
        risks.in_the_wall[other] += risk


@kernel
def _apart(board: Board, chances: Array, cell: int, other: int) -> float:
    """Estimates the chance that one of two cells is safe if the other is a mine."""
    numbers = board.numbers[cell]
    while numbers:
        number = first_of(board, cell, numbers)
        gap = abs(number - other)
        if board.need[number] == 1 and (gap == 1 or abs(gap - board.stride) <= 1):
            return 1.0
        numbers &= numbers - 1
    return float(1 - max(chances[cell], chances[other]))


@kernel
def risks_if_mined(board: Board, counter: Counter, cell: int) -> tuple[float, float]:
    """Estimates the risks more sharply for one cell, from a count with a mine settled on it."""
    inside = in_the_wall = 0.0
    for index in range(PATTERNS_PER_CELL):
        if others_are_undecided(board, cell, pattern_at(board, index)):
            inside += chance_of_a_twin(board, counter, cell, pattern_at(board, index))
    for index in FROM_THE_TOP_LEFT:
        pattern = pattern_at(board, index)
        for step in wall_of(0, pattern):
            first = cell - step
            if 0 < first < board.end and board.known[first] == UNDECIDED:
                in_the_wall += _risk_of(board, counter, first, pattern)
    return min(inside, 1.0), min(in_the_wall, 1.0)


@kernel
def _risk_of(board: Board, counter: Counter, cell: int, pattern: Pattern) -> float:
    if not others_are_undecided(board, cell, pattern):
        return 0.0
    one, other = chance_of(board, counter, cell), chance_of(board, counter, cell + pattern[0])
    apart = 1.0 if abs(one + other - 1) < TIE else 1 - max(one, other)
    risk = min(one, other) * apart * chance_walled_in(board, counter, cell, pattern)
    return risk * 2 * min(one, other) * apart**2 if pattern[2] else risk
