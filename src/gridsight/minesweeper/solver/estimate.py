"""Rough chances for a frontier too tangled to count. Nothing is ever proved from them."""

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import (
    MINED,
    NO_CELL,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    Floats,
    count_known,
    is_live_number,
)
from gridsight.minesweeper.solver.probability import prior_density

_ROUNDS = 60
_MARGIN = 0.005


@kernel
def estimate_chances(board: Board, chances: Floats) -> None:
    """Scales the odds around each number in turn until it expects the mines that it needs."""
    density = prior_density(board)
    for cell in range(len(chances)):
        chances[cell] = density
    for _ in range(_ROUNDS):
        if board.total != UNKNOWN_TOTAL:
            _meet_total(board, chances)
        for number in range(len(chances)):
            if is_live_number(board, number):
                _meet_number(board, number, chances)


@kernel
def _meet_total(board: Board, chances: Floats) -> None:
    expected = 0.0
    for cell in range(len(chances)):
        expected += chances[cell] if board.known[cell] == UNDECIDED else 0.0
    ratio = (board.total - count_known(board, MINED)) / expected
    for cell in range(len(chances)):
        chances[cell] = _with_odds_scaled(chances[cell], max(ratio, _MARGIN))


@kernel
def _meet_number(board: Board, number: int, chances: Floats) -> None:
    expected = 0.0
    for cell in board.around[number]:
        if cell != NO_CELL and board.known[cell] == UNDECIDED:
            expected += chances[cell]
    for cell in board.around[number]:
        if cell != NO_CELL:
            chances[cell] = _with_odds_scaled(chances[cell], board.need[number] / expected)


@kernel
def _with_odds_scaled(chance: float, ratio: float) -> float:
    scaled = chance * ratio / (chance * ratio + 1 - chance)
    return min(max(scaled, _MARGIN), 1 - _MARGIN)
