"""Values a guess by counting the board again for each number that it could show."""

import math

import numpy as np

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.network import Network, evaluate
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import find_frontier
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    Counter,
    count,
    mines_left,
    recount,
)
from gridsight.minesweeper.solver.kernels.guess.cell_features import (
    describe_cell,
    describe_position,
)
from gridsight.minesweeper.solver.kernels.guess.follow_up import INPUTS, Lines, describe_follow_up
from gridsight.minesweeper.solver.kernels.guess.follow_up_moves import NextMoves, list_next_moves
from gridsight.minesweeper.solver.kernels.guess.outcome_features import (
    GAIN_IF_MINED,
    NEXT_SAFETY,
    OUTCOME_FEATURES,
    OWED_IN_THE_WALL,
    OWED_INSIDE,
    PROGRESS,
    SECOND_SAFETY,
    TELLING_CELLS,
    describe_change,
    describe_options,
)
from gridsight.minesweeper.solver.kernels.guess.risks import risks_if_mined
from gridsight.minesweeper.solver.kernels.guess.shortlist import Shortlist
from gridsight.minesweeper.solver.kernels.state.board import Board, settle, show, unsettle, unshow
from gridsight.minesweeper.solver.kernels.state.cell_list import pop, push

MOST_OUTCOMES = 9

_RARE = 0.003
"""Numbers that together are less likely than this are lumped with the one before."""
_WEIGHT_OF_SECOND, _WORTH_OF_PROGRESS = 0.2, 0.01


class Outlook(Struct):
    model: Network
    """Estimates the chance to win, given that the next click is survived."""
    deep_model: Network
    """Estimates the same chance from the follow-ups too."""
    outcomes: int
    shares: Array = array(np.float64, MOST_OUTCOMES)
    """Each outcome's chance. They add up to the cell's safety."""
    features: Array = array(np.float32, MOST_OUTCOMES, INPUTS)
    next_moves: NextMoves
    lines: Lines


@kernel
def list_outcomes(
    board: Board,
    counter: Counter,
    probe: Counter,
    chances: Array,
    shortlist: Shortlist,
    cell: int,
    outlook: Outlook,
    deep: bool,
) -> None:
    """Lists the numbers that a cell could show. `probe` must have the live numbers of `counter`."""
    inputs, unseen = outlook.model.inputs, 1 - chances[cell]
    describe_position(board, counter, shortlist.survey, inputs)
    describe_cell(board, counter, chances, shortlist.survey, cell, inputs)
    _describe_a_mine_there(board, probe, chances[cell], cell, outlook, inputs)
    settle(board, cell, False)
    show(board, cell, 0)
    push(probe.frontier.live, cell)
    need, outlook.outcomes = board.need[cell], 0
    boxed = False
    for mines in range(count_bits(board.unknown[cell]) + 1):
        board.need[cell] = mines
        boxed = boxed or find_frontier(board, probe.frontier)
        if boxed and recount(board, probe, mines_left(board)) == COUNTED:
            # Following up boxes the frontier afresh.
            boxed = not deep
            share = math.exp(probe.log_layouts - counter.log_layouts)
            _describe_outcome(board, counter, probe, shortlist, cell, outlook, deep)
            unseen -= share
            outlook.shares[outlook.outcomes] = share + (unseen if unseen < _RARE else 0)
            outlook.outcomes += 1
            if unseen < _RARE:
                break
    board.need[cell] = need
    pop(probe.frontier.live)
    unshow(board, cell)
    unsettle(board, cell)


@kernel
def _describe_outcome(
    board: Board,
    counter: Counter,
    probe: Counter,
    shortlist: Shortlist,
    cell: int,
    outlook: Outlook,
    deep: bool,
) -> None:
    out, share = outlook.model.inputs, math.exp(probe.log_layouts - counter.log_layouts)
    safe_and_guess = describe_options(board, probe, out)
    if deep:
        list_next_moves(board, probe, shortlist, cell, out, safe_and_guess, outlook.next_moves)
    describe_change(board, counter, probe, cell, out)
    if deep:
        describe_follow_up(board, probe, outlook.lines, outlook.next_moves, share, out)
    for index in range(INPUTS):
        outlook.features[outlook.outcomes, index] = out[index]


@kernel
def _describe_a_mine_there(
    board: Board, probe: Counter, chance: float, cell: int, outlook: Outlook, out: Array
) -> None:
    """Describes the board with a mine on the cell.

    The worse the game would be with a mine on the cell, the less its risk really costs.
    """
    inside = in_the_wall = ease = 0.0
    settle(board, cell, True)
    if count(board, probe, mines_left(board)) == COUNTED:
        inside, in_the_wall = risks_if_mined(board, probe, cell)
        describe_options(board, probe, outlook.lines.options)
        ease = outlook.lines.options[TELLING_CELLS]
    unsettle(board, cell)
    odds = chance / (1 - chance)
    out[OWED_INSIDE], out[OWED_IN_THE_WALL] = odds * inside, odds * in_the_wall
    out[GAIN_IF_MINED] = odds * ease


@kernel
def chance_to_win(outlook: Outlook, deep: bool) -> float:
    model, total = outlook.deep_model if deep else outlook.model, 0.0
    for outcome in range(outlook.outcomes):
        for index in range(INPUTS):
            model.inputs[index] = outlook.features[outcome, index]
        afterwards = 1 / (1 + math.exp(-evaluate(model, INPUTS if deep else OUTCOME_FEATURES)))
        total += outlook.shares[outcome] * outlook.features[outcome, NEXT_SAFETY] * afterwards
    return total


@kernel
def two_click_safety(outlook: Outlook) -> float:
    """Rates a guess with no model, by the chance of surviving this click and the next, with a
    spare."""
    total = 0.0
    for outcome in range(outlook.outcomes):
        first = outlook.features[outcome, NEXT_SAFETY]
        second = outlook.features[outcome, SECOND_SAFETY]
        total += outlook.shares[outcome] * (first + _WEIGHT_OF_SECOND * (second - first))
    return total * (1 + _WORTH_OF_PROGRESS * chance_of_progress(outlook))


@kernel
def chance_of_progress(outlook: Outlook) -> float:
    """Gives the chance that the cell is safe and proves a safe cell that has more to tell."""
    total = 0.0
    for outcome in range(outlook.outcomes):
        total += outlook.shares[outcome] * outlook.features[outcome, PROGRESS]
    return total
