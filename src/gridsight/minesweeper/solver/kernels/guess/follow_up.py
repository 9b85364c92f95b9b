"""Looks further from one outcome of a guess: through the safe cells that it frees, or else through
each likely next guess, to learn how soon play will stick again and how risky that will be."""

import math

import numpy as np

from gridsight.core.compiled.bits import count_bits
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import find_frontier
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    Counter,
    mines_left,
    recount,
)
from gridsight.minesweeper.solver.kernels.guess import outcome_features as outcome
from gridsight.minesweeper.solver.kernels.guess.follow_up_moves import NextMoves, interior_chance
from gridsight.minesweeper.solver.kernels.state.board import (
    NO_CELL,
    Board,
    settle,
    show,
    unsettle,
    unshow,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import pop, push

# Where a line of play ends: the risk of the guess at which it sticks, the chance that it does not
# stick, that guess's chance of clearing its neighbours and the risk of the next best, the cells at
# even odds, the safe cells gained, the log of the layouts, and the interior's chance of a mine.
_RISK, _ESCAPE, _CLEAR, _SECOND_RISK, _EVENS, _GAIN, _LAYOUTS, _INTERIOR = range(8)
_MEASURES = 8
_FIRST_MEASURE = outcome.OUTCOME_FEATURES
INPUTS = _FIRST_MEASURE + _MEASURES + 5
SURVIVAL, NEXT_RISK, SPARE, FOLLOWED, STUCK = range(_FIRST_MEASURE + _MEASURES, INPUTS)

_DEEPEST = 6
_WORTH_FOLLOWING = 0.012
"""The least chance of a line of play."""
_RARE = 0.04
"""High numbers that together are less likely than this are lumped with the one before."""
_PLENTY = 5
"""With more safe cells than this in hand, the next guess is far off."""
_STICKS_PER_CELL, _WORTH_OF_ESCAPE = 0.7, 0.05


class Lines(Struct):
    """Holds the lines of play, by depth and then by the number that the cell opened there shows."""

    shares: Array = array(np.float64, _DEEPEST, 9)
    onward: Array = array(np.int64, _DEEPEST, 9)
    ends: Array = array(np.float64, _DEEPEST, 9, _MEASURES)
    expected: Array = array(np.float64, _DEEPEST, _MEASURES)
    options: Array = array(np.float32, INPUTS)


@kernel
def _at_a_glance(options: Array, end: Array) -> None:
    telling = math.expm1(options[outcome.TELLING_CELLS])
    stuck = (1 - options[outcome.SOME_CLEAR]) * _STICKS_PER_CELL**telling
    end[_RISK], end[_ESCAPE] = stuck * (1 - options[outcome.GUESS_SAFETY]), 1 - stuck
    end[_CLEAR] = stuck * options[outcome.GUESS_CLEAR]
    end[_SECOND_RISK] = stuck * (1 - options[outcome.SECOND_SAFETY])
    end[_GAIN] = math.expm1(options[outcome.SAFE_CELLS])


@kernel
def _has_plenty(options: Array) -> bool:
    return bool(options[outcome.TELLING_CELLS] > math.log1p(_PLENTY + 0.5))


@kernel
def _branch(
    board: Board,
    counter: Counter,
    lines: Lines,
    cell: int,
    safety: float,
    log_layouts: float,
    depth: int,
) -> None:
    """Lists what an open cell may show."""
    countable, unseen = find_frontier(board, counter.frontier), safety
    for mines in range(count_bits(board.unknown[cell]) + 1):
        board.need[cell], lines.shares[depth, mines] = mines, 0
        wanted = countable and unseen >= _RARE
        if wanted and recount(board, counter, mines_left(board)) == COUNTED:
            safe, _ = outcome.describe_options(board, counter, lines.options)
            share = math.exp(counter.log_layouts - log_layouts)
            unseen -= share
            lines.shares[depth, mines] = share + (unseen if unseen < _RARE else 0)
            lines.onward[depth, mines] = NO_CELL if _has_plenty(lines.options) else safe
            end = lines.ends[depth, mines]
            _at_a_glance(lines.options, end)
            end[_EVENS], end[_LAYOUTS] = lines.options[outcome.EVEN_CHANCES], counter.log_layouts
            end[_INTERIOR] = interior_chance(board, counter)


@kernel
def _follow(
    board: Board,
    counter: Counter,
    lines: Lines,
    cell: int,
    safety: float,
    log_layouts: float,
    likelihood: float,
    depth: int,
) -> bool:
    """Opens a cell, taken to be safe, and then those that it frees. Fills in `lines.expected`."""
    if depth == _DEEPEST or likelihood < _WORTH_FOLLOWING:
        return False
    settle(board, cell, False)
    show(board, cell, 0)
    push(counter.frontier.live, cell)
    need, expected, total = board.need[cell], lines.expected[depth], 0.0
    _branch(board, counter, lines, cell, safety, log_layouts, depth)
    for mines in range(count_bits(board.unknown[cell]) + 1):
        share, onward = lines.shares[depth, mines], lines.onward[depth, mines]
        end, chance, board.need[cell] = lines.ends[depth, mines], likelihood * share, mines
        if (
            share
            and onward
            and _follow(board, counter, lines, onward, 1.0, end[_LAYOUTS], chance, depth + 1)
        ):
            end = lines.expected[depth + 1]
        if share:
            total += share
            _blend(expected, end, share / total)
    expected[_GAIN] += 1
    board.need[cell] = need
    pop(counter.frontier.live)
    unshow(board, cell)
    unsettle(board, cell)
    return total > 0


@kernel
def _blend(mean: Array, values: Array, weight: float) -> None:
    for measure in range(_MEASURES):
        mean[measure] = (1 - weight) * mean[measure] + weight * values[measure]


@kernel
def describe_follow_up(
    board: Board, counter: Counter, lines: Lines, moves: NextMoves, share: float, out: Array
) -> None:
    """Adds the follow-up's features to `out`, which describes the outcome that is on the board."""
    expected, best, spare = lines.expected[0], 0.0, 0.0
    _at_a_glance(out, expected)
    expected[_EVENS], expected[_LAYOUTS] = moves.evens, moves.log_layouts
    expected[_INTERIOR] = moves.interior
    _write(moves, expected, np.float64(out[outcome.NEXT_SAFETY]), out)
    for place in range(0 if _has_plenty(out) else moves.count):
        cell, safety = moves.cells[place], moves.safeties[place]
        hopeless = safety * (1 + _WORTH_OF_ESCAPE) < spare
        if not hopeless and _follow(
            board, counter, lines, cell, safety, moves.log_layouts, share, 0
        ):
            worth = safety * (1 - expected[_RISK] + _WORTH_OF_ESCAPE * expected[_ESCAPE])
            if worth > best:
                _write(moves, expected, safety, out)
            best, spare = max(best, worth), max(spare, min(best, worth))
    out[SPARE], out[FOLLOWED] = min(best - spare, 0.1) if spare else 0, best > 0
    out[STUCK] = best > 0 and not out[outcome.PROGRESS]


@kernel
def _write(moves: NextMoves, expected: Array, safety: float, out: Array) -> None:
    for measure in range(_MEASURES):
        out[_FIRST_MEASURE + measure] = expected[measure]
    out[_FIRST_MEASURE + _GAIN] = math.log1p(expected[_GAIN])
    out[_FIRST_MEASURE + _EVENS] = min(max(expected[_EVENS] - moves.evens, -6), 6)
    out[_FIRST_MEASURE + _LAYOUTS] = expected[_LAYOUTS] - moves.log_layouts
    out[_FIRST_MEASURE + _INTERIOR] = expected[_INTERIOR] - moves.interior
    out[SURVIVAL], out[NEXT_RISK] = safety * (1 - expected[_RISK]), 1 - safety
