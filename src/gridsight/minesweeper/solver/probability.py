"""Each cell's exact chance of a mine, by counting paths through the graph of fillings.

Every node carries a weight for each number of mines used so far. A pass forwards counts the ways
to reach it and a pass backwards the ways to finish, cells off the frontier included.
"""

import math
from typing import NamedTuple

import numpy as np

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import (
    BY_COUNTING,
    COUNTING,
    MINED,
    NO_CELL,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    Floats,
    Ints,
    count_known,
    settle,
)
from gridsight.minesweeper.solver.fillings import MINES, SOURCE, TARGET, Fillings
from gridsight.minesweeper.solver.frontier import NO_BOX, Frontier

COUNTED, TOO_FEW_MINES, TOO_MANY_MINES, TOO_LONG = 0, 1, 2, 3

ASSUMED_DENSITY = 0.18
"""Each cell's prior when the total is unknown: between intermediate's and expert's."""

# Weights are rescaled at each box and never fall below this, so that zero always means "no
# layout" and never an underflow. Proofs rest on that.
_FLOOR = 1e-100


class _Spans(NamedTuple):
    """Where each node's weights lie in one flat array, and which mine counts they stand for."""

    fewest: Ints
    start: Ints


@kernel
def prior_density(board: Board) -> float:
    if board.total == UNKNOWN_TOTAL:
        return ASSUMED_DENSITY
    density = (board.total - count_known(board, MINED)) / max(count_known(board, UNDECIDED), 1)
    return min(max(density, 0.001), 0.999)


@kernel
def count_layouts(
    board: Board, frontier: Frontier, fillings: Fillings, weight_budget: int, chances: Floats
) -> int:
    """Writes the undecided cells' chances, and settles those that are certain."""
    spans = _measure(fillings, weight_budget)
    if spans.start[-1] > weight_budget:
        return TOO_LONG
    # Weighting each mine by the prior odds keeps the counts that matter near the top of the range.
    density = prior_density(board)
    odds = density / (1 - density)
    ways = _forwards(frontier, fillings, spans, odds)
    boxes = len(frontier.size)
    mined, clear = np.zeros(boxes + 1), np.zeros(boxes + 1)
    finishes = np.zeros(len(ways))
    outcome = _weigh_interior(board, frontier, spans, odds, (ways, finishes), (mined, clear))
    if outcome != COUNTED:
        return outcome
    _backwards(frontier, fillings, spans, odds, (ways, finishes), (mined, clear))
    board.steps[0] += 1
    for cell in range(len(board.tiles)):
        if board.known[cell] == UNDECIDED:
            box = boxes if frontier.box_of[cell] == NO_BOX else frontier.box_of[cell]
            chances[cell] = mined[box] / (mined[box] + clear[box])
            if mined[box] == 0 or clear[box] == 0:
                settle(board, cell, clear[box] == 0, (COUNTING, BY_COUNTING, NO_CELL, NO_CELL))
    return COUNTED


@kernel
def _measure(fillings: Fillings, budget: int) -> _Spans:
    nodes = fillings.first_node[-1]
    fewest, most = np.full(nodes, 1 << 30, np.int32), np.zeros(nodes, np.int32)
    fewest[0] = 0
    for edge in fillings.edges[: fillings.first_edge[-1]]:
        fewest[edge[TARGET]] = min(fewest[edge[TARGET]], fewest[edge[SOURCE]] + edge[MINES])
        most[edge[TARGET]] = max(most[edge[TARGET]], most[edge[SOURCE]] + edge[MINES])
    start = np.zeros(nodes + 1, np.int32)
    for node in range(nodes):
        start[node + 1] = min(start[node] + most[node] - fewest[node] + 1, budget + 1)
    return _Spans(fewest, start)


@kernel
def _log_choose(cells: int, mines: int) -> float:
    return math.lgamma(cells + 1.0) - math.lgamma(mines + 1.0) - math.lgamma(cells - mines + 1.0)


@kernel
def _ways_to_place(cells: int, mines: int, odds: float) -> float:
    ways = 1.0
    for placed in range(mines):
        ways *= odds * (cells - placed) / (placed + 1)
    return ways


@kernel
def _align(spans: _Spans, edge: Ints) -> tuple[int, int, int]:
    """Where the source's weights start, where they land among the target's, and how many."""
    source, target = edge[SOURCE], edge[TARGET]
    landing = spans.start[target] + spans.fewest[source] + edge[MINES] - spans.fewest[target]
    return spans.start[source], landing, spans.start[source + 1] - spans.start[source]


@kernel
def _rescale(weights: Floats, spans: _Spans, fillings: Fillings, layer: int) -> None:
    first, last = fillings.first_node[layer], fillings.first_node[layer + 1]
    largest = 0.0
    for index in range(spans.start[first], spans.start[last]):
        largest = max(largest, weights[index])
    for index in range(spans.start[first], spans.start[last]):
        if weights[index] > 0:
            weights[index] = max(weights[index] / largest, _FLOOR)


@kernel
def _forwards(frontier: Frontier, fillings: Fillings, spans: _Spans, odds: float) -> Floats:
    ways = np.zeros(int(spans.start[-1]))
    ways[0] = 1
    for box in range(len(frontier.size)):
        for edge in fillings.edges[fillings.first_edge[box] : fillings.first_edge[box + 1]]:
            source, target, length = _align(spans, edge)
            placings = _ways_to_place(frontier.size[box], edge[MINES], odds)
            for offset in range(length):
                ways[target + offset] += ways[source + offset] * placings
        _rescale(ways, spans, fillings, box + 1)
    return ways


@kernel
def _weigh_interior(
    board: Board,
    frontier: Frontier,
    spans: _Spans,
    odds: float,
    passes: tuple[Floats, Floats],
    shares: tuple[Floats, Floats],
) -> int:
    """Weighs each frontier total by the ways to lay the other mines off the frontier."""
    (ways, finishes), (mined, clear) = passes, shares
    first, end = spans.start[-2], spans.start[-1]
    if board.total == UNKNOWN_TOTAL:
        for index in range(first, end):
            finishes[index] = 1
        mined[-1], clear[-1] = odds, 1
        return COUNTED
    interior = count_known(board, UNDECIDED)
    for size in frontier.size:
        interior -= size
    most_left = board.total - count_known(board, MINED) - spans.fewest[-1]
    fitting = range(max(most_left - (end - first) + 1, 0), min(most_left, interior) + 1)
    largest = -math.inf
    for left in fitting:
        if ways[first + most_left - left] > 0:
            largest = max(largest, _log_choose(interior, left) + left * math.log(odds))
    if largest == -math.inf:
        return TOO_FEW_MINES if most_left <= interior else TOO_MANY_MINES
    for left in fitting:
        index = first + most_left - left
        if ways[index] > 0:
            weight = math.exp(_log_choose(interior, left) + left * math.log(odds) - largest)
            finishes[index] = max(weight, _FLOOR)
            mined[-1] += ways[index] * finishes[index] * left
            clear[-1] += ways[index] * finishes[index] * (interior - left)
    return COUNTED


@kernel
def _backwards(
    frontier: Frontier,
    fillings: Fillings,
    spans: _Spans,
    odds: float,
    passes: tuple[Floats, Floats],
    shares: tuple[Floats, Floats],
) -> None:
    (ways, finishes), (mined, clear) = passes, shares
    for box in range(len(frontier.size) - 1, -1, -1):
        size = frontier.size[box]
        for edge in fillings.edges[fillings.first_edge[box] : fillings.first_edge[box + 1]]:
            source, target, length = _align(spans, edge)
            placings = _ways_to_place(size, edge[MINES], odds)
            layouts = 0.0
            for offset in range(length):
                onward = finishes[target + offset] * placings
                finishes[source + offset] += onward
                layouts += ways[source + offset] * onward
            mined[box] += layouts * edge[MINES]
            clear[box] += layouts * (size - edge[MINES])
        _rescale(finishes, spans, fillings, box)
