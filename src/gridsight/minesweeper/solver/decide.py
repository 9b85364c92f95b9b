"""The compiled decision: every layer in order, from bare tiles to the cell to open."""

import numpy as np

from gridsight.core.kernels import entry_kernel, kernel
from gridsight.minesweeper.solver.board import (
    FIRST_CLICK,
    GUESS,
    HIDDEN_TILE,
    LAYER,
    MINED,
    NO_CELL,
    NO_MOVE,
    SAFE,
    STEP,
    UNDECIDED,
    Board,
    Floats,
    survey,
)
from gridsight.minesweeper.solver.deduction import broken_number, deduce
from gridsight.minesweeper.solver.estimate import estimate_chances
from gridsight.minesweeper.solver.fillings import FILLED, UNFILLABLE, find_fillings
from gridsight.minesweeper.solver.frontier import find_frontier
from gridsight.minesweeper.solver.guessing import first_cell, safest_cell
from gridsight.minesweeper.solver.probability import (
    COUNTED,
    TOO_FEW_MINES,
    TOO_MANY_MINES,
    count_layouts,
)

EXACT, ESTIMATED, NUMBER_CONFLICT, TOTAL_TOO_LOW, TOTAL_TOO_HIGH = 0, 1, 2, 3, 4

_WEIGHTS_PER_EDGE = 8


@entry_kernel
def decide(board: Board, opens_a_zero: bool, budget: int, chances: Floats) -> tuple[int, int, int]:
    """Fills in `board` and `chances`. Gives the outcome, the deciding layer and its cell.

    Every layer runs even when an early one answers, since only counting shows that some layout
    fits. On a NUMBER_CONFLICT the cell is a number in it. `budget` bounds the count's edges.
    """
    survey(board)
    outcome, culprit = _prove(board, budget, chances)
    if outcome > ESTIMATED:
        return outcome, NO_MOVE, culprit
    best, untouched = NO_CELL, True
    for cell in range(len(chances)):
        untouched = untouched and board.tiles[cell] == HIDDEN_TILE
        if board.known[cell] != UNDECIDED:
            chances[cell] = 1.0 if board.known[cell] == MINED else 0.0
        playable = board.known[cell] == SAFE and board.tiles[cell] == HIDDEN_TILE
        if playable and (best == NO_CELL or board.proof[cell, STEP] < board.proof[best, STEP]):
            best = cell
    if best != NO_CELL:
        return outcome, np.int64(board.proof[best, LAYER]), best  # type: ignore[return-value]
    if untouched and board.total != len(chances):
        return outcome, FIRST_CLICK, first_cell(board, opens_a_zero)
    best = safest_cell(board, chances)
    return outcome, NO_MOVE if best == NO_CELL else GUESS, best


@kernel
def _prove(board: Board, budget: int, chances: Floats) -> tuple[int, int]:
    # Look before deducing too: a number that is wrong by itself is the best one to name.
    culprit = broken_number(board)
    if culprit == NO_CELL:
        deduce(board)
        culprit = broken_number(board)
    if culprit != NO_CELL:
        return NUMBER_CONFLICT, culprit
    frontier = find_frontier(board)
    fillings = find_fillings(board, frontier, budget)
    if fillings.outcome == UNFILLABLE:
        return NUMBER_CONFLICT, fillings.culprit
    if fillings.outcome == FILLED:
        count = count_layouts(board, frontier, fillings, _WEIGHTS_PER_EDGE * budget, chances)
        if count == COUNTED:
            return EXACT, NO_CELL
        if count == TOO_FEW_MINES:
            return TOTAL_TOO_LOW, NO_CELL
        if count == TOO_MANY_MINES:
            return TOTAL_TOO_HIGH, NO_CELL
    estimate_chances(board, chances)
    return ESTIMATED, NO_CELL
