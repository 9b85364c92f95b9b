"""Ranks the cells worth guessing by a quick model, with no search."""

import math

import numpy as np

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.network import Network, evaluate
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.probability import TIE, Counter
from gridsight.minesweeper.solver.kernels.guess.cell_features import (
    CELL_FEATURES,
    Survey,
    describe_cell,
    describe_position,
    survey_position,
    unexplained,
)
from gridsight.minesweeper.solver.kernels.state.board import (
    ALL_AROUND,
    UNDECIDED,
    Board,
    numbers_sharing,
)

LONGEST = 64

_SAFE_ENOUGH = 0.86
"""A candidate must have this share of the best safety."""
_ON_A_PLAIN_EDGE = 5


class Ranking(Struct):
    """Holds the candidate cells, the best first."""

    count: int
    cells: Array = array(np.int32, LONGEST + 2)
    scores: Array = array(np.float64, LONGEST + 2)


class Shortlist(Struct):
    survey: Survey
    model: Network
    ranking: Ranking


@kernel
def draw_up(
    board: Board, counter: Counter, chances: Array, shortlist: Shortlist, length: int
) -> None:
    """Fills the shortlist, which stays empty if every cell is dead."""
    survey, model = shortlist.survey, shortlist.model
    shortlist.ranking.count, survey.best_safety = 0, 0
    for cell in range(board.end):
        safer = board.known[cell] == UNDECIDED and 1 - chances[cell] > survey.best_safety
        if safer and unexplained(board, cell):
            survey.best_safety = 1 - chances[cell]
    survey_position(board, chances, survey)
    describe_position(board, counter, survey, model.inputs)
    plain_edges = 0
    for cell in range(board.end):
        if board.known[cell] != UNDECIDED or not _is_safe_enough(chances, survey, cell):
            continue
        if _is_far_out(board, cell):
            # These are all alike, and the edge is better than the middle.
            if board.unknown[cell] == ALL_AROUND or plain_edges:
                continue
            plain_edges += 1
        if unexplained(board, cell):
            describe_cell(board, counter, chances, survey, cell, model.inputs)
            score = math.log(1 - chances[cell]) + evaluate(model, CELL_FEATURES)
            enter(shortlist.ranking, cell, score, length)


@kernel
def _is_safe_enough(chances: Array, survey: Survey, cell: int) -> bool:
    owed = survey.risks.inside[cell] + survey.risks.in_the_wall[cell]
    return bool(1 - chances[cell] + owed >= _SAFE_ENOUGH * survey.best_safety)


@kernel
def _is_far_out(board: Board, cell: int) -> bool:
    """Says whether it is away from every number, proved mine and corner."""
    around = board.unknown[cell]
    if board.numbers[cell] or board.need[cell] or count_bits(around) < _ON_A_PLAIN_EDGE:
        return False
    if around != ALL_AROUND:
        for step in (-1, 1, -board.stride, board.stride):
            beside = cell + step
            if board.known[beside] == UNDECIDED and count_bits(board.unknown[beside]) < 5:
                return False
    return not numbers_sharing(board, cell)


@kernel
def enter(ranking: Ranking, cell: int, score: float, length: int) -> None:
    place = ranking.count
    while place and ranking.scores[place - 1] < score - TIE:
        ranking.cells[place], ranking.scores[place] = (
            ranking.cells[place - 1],
            ranking.scores[place - 1],
        )
        place -= 1
    ranking.cells[place], ranking.scores[place] = cell, score
    ranking.count = min(ranking.count + 1, length)
