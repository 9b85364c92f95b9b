"""Each cell's exact chance of a mine, by counting paths through the graph of fillings.

Every node carries a weight for each number of mines used so far. A pass forwards counts the ways
to reach it and a pass backwards the ways to finish, cells off the frontier included.
"""

import math

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.fillings import (
    FILLED,
    MINES,
    MOST_EDGES,
    SOURCE,
    TARGET,
    TOO_WIDE,
    Fillings,
    find_fillings,
)
from gridsight.minesweeper.solver.kernels.counting.frontier import (
    OFF_FRONTIER,
    Frontier,
    box_size,
    find_frontier,
)
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    MINED,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
)

# Outcomes, besides those of `find_fillings`.
COUNTED, TOO_FEW_MINES, TOO_MANY_MINES = FILLED, 3, 4

ASSUMED_DENSITY = 0.18
"""Each cell's prior when the total is unknown: between intermediate's and expert's."""
TIE = 1e-9
"""Chances that differ by less are equal but for rounding."""

_WEIGHTS_PER_EDGE = 8
# Weights are rescaled every few boxes and raised to this floor, so that zero always means "no
# layout" and never an underflow. Proofs rest on that.
_FLOOR, _RESCALE_EVERY = 1e-80, 8
_NEARLY_ONE = float(np.nextafter(1, 0))
_CHOOSE = np.array([[math.comb(cells, mines) for mines in range(9)] for cells in range(9)], float)
LOG_FACTORIALS = np.concatenate([[0], np.cumsum(np.log(np.arange(1, CELLS)))])


class Counter(Struct):
    frontier: Frontier
    fillings: Fillings
    budget: int
    """The most edges in one count."""
    work: int
    """Goes up with every count."""
    log_layouts: float
    """With an unknown total, each layout is weighted by the prior odds of its mines."""
    chances: Array = array(np.float64, CELLS)
    """Each box's chance of a mine. It is exactly 0 or 1 only if that is proved."""
    odds_to_the: Array = array(np.float64, 9)
    log_factorials: Array = array(np.float64, CELLS)
    start: Array = array(np.int32, MOST_EDGES + 2)
    """By node: where its weights lie."""
    ways: Array = array(np.float64, _WEIGHTS_PER_EDGE * MOST_EDGES)
    finishes: Array = array(np.float64, _WEIGHTS_PER_EDGE * MOST_EDGES)


@kernel
def mines_left(board: Board) -> int:
    """Gives the mines that are not yet placed.

    UNKNOWN_TOTAL only if the total is; too many proved mines give a lower figure.
    """
    if board.total == UNKNOWN_TOTAL:
        return UNKNOWN_TOTAL
    left = board.total - board.mined
    return left if left >= 0 else UNKNOWN_TOTAL - 1


@kernel
def density(board: Board, left: int) -> float:
    if left == UNKNOWN_TOTAL:
        return ASSUMED_DENSITY
    return min(max(left / max(board.undecided, 1), 0.02), 0.98)


@kernel
def undecided_chance(counter: Counter, cell: int) -> float:
    return float(counter.chances[counter.frontier.box_of[cell]])


@kernel
def chance_of(board: Board, counter: Counter, cell: int) -> float:
    """Gives a cell's chance of a mine.

    A cell off the board counts as a mine: neither will ever show a number.
    """
    if board.known[cell] == UNDECIDED:
        return undecided_chance(counter, cell)
    return 1.0 if board.known[cell] >= MINED else 0.0


@kernel
def count(board: Board, counter: Counter, left: int) -> int:
    """Counts the layouts of `left` mines that meet the frontier's live numbers."""
    if not find_frontier(board, counter.frontier):
        return TOO_WIDE
    return recount(board, counter, left)


@kernel
def recount(board: Board, counter: Counter, left: int) -> int:
    """Counts again, when nothing has changed since but what the numbers need."""
    fillings = counter.fillings
    outcome = find_fillings(board, counter.frontier, fillings, counter.budget)
    counter.work += 16 * fillings.nodes
    if outcome != FILLED:
        return outcome
    weights = 0
    for node in range(fillings.nodes):
        weights += fillings.most[node] - fillings.fewest[node] + 1
        counter.start[node + 1] = weights
    if weights > _WEIGHTS_PER_EDGE * counter.budget:
        return TOO_WIDE
    counter.work += weights
    for index in range(weights):
        counter.ways[index] = counter.finishes[index] = 0
    # Weighting each mine by the prior odds keeps the counts that matter near the top of the range.
    odds = density(board, left) / (1 - density(board, left))
    counter.odds_to_the[0] = 1
    for mines in range(1, 9):
        counter.odds_to_the[mines] = counter.odds_to_the[mines - 1] * odds
    _forwards(counter)
    interior = board.undecided - counter.frontier.members
    if left == UNKNOWN_TOTAL:
        _weigh_by_prior(counter, interior)
    else:
        outcome = _weigh_by_total(counter, interior, left)
    if outcome == COUNTED:
        _backwards(counter)
    return outcome


@kernel
def placings(counter: Counter, size: int, mines: int) -> float:
    return float(_CHOOSE[size, mines] * counter.odds_to_the[mines])


@kernel
def _align(counter: Counter, edge: int) -> tuple[int, int, int]:
    """Gives where the source's weights start, where they land among the target's, and how many."""
    edges, fewest, start = counter.fillings.edges, counter.fillings.fewest, counter.start
    source, target = edges[edge, SOURCE], edges[edge, TARGET]
    landing = start[target] + fewest[source] + edges[edge, MINES] - fewest[target]
    return start[source], landing, start[source + 1] - start[source]


@kernel
def _rescale(counter: Counter, weights: Array, box: int) -> float:
    """Rescales the nodes before `box`, and gives the divisor."""
    first_node, largest = counter.fillings.first_node, 0.0
    first, end = counter.start[first_node[box]], counter.start[first_node[box + 1]]
    for index in range(first, end):
        largest = max(largest, weights[index])
    for index in range(first, end):
        if weights[index] > 0:
            weights[index] = max(weights[index] / largest, _FLOOR)
    return largest


@kernel
def _forwards(counter: Counter) -> None:
    fillings, ways = counter.fillings, counter.ways
    ways[0], counter.log_layouts = 1, 0
    for box in range(1, counter.frontier.boxes + 1):
        size = box_size(counter.frontier, box)
        for edge in range(fillings.first_edge[box], fillings.first_edge[box + 1]):
            source, target, length = _align(counter, edge)
            weight = placings(counter, size, fillings.edges[edge, MINES])
            for offset in range(length):
                ways[np.uint32(target + offset)] += ways[np.uint32(source + offset)] * weight
        if box % _RESCALE_EVERY == 0:
            counter.log_layouts += math.log(_rescale(counter, ways, box + 1))


@kernel
def _weigh_by_prior(counter: Counter, interior: int) -> None:
    last, layouts = counter.fillings.nodes - 1, 0.0
    for index in range(counter.start[last], counter.start[last + 1]):
        counter.finishes[index] = 1
        layouts += counter.ways[index]
    counter.chances[OFF_FRONTIER] = ASSUMED_DENSITY
    counter.log_layouts += math.log(layouts) - interior * math.log(1 - ASSUMED_DENSITY)


@kernel
def _weigh_by_total(counter: Counter, interior: int, left: int) -> int:
    """Weighs each frontier total by the ways to lay the other mines off the frontier."""
    last, logs = counter.fillings.nodes - 1, counter.log_factorials
    most = left - counter.fillings.fewest[last]
    fewest, index_of_none = left - counter.fillings.most[last], counter.start[last] + most
    log_odds, largest = math.log(counter.odds_to_the[1]), -math.inf
    for rest in range(max(fewest, 0), min(most, interior) + 1):
        if counter.ways[index_of_none - rest] > 0:
            largest = max(largest, rest * log_odds - logs[rest] - logs[interior - rest])
    if largest == -math.inf:
        return TOO_FEW_MINES if most <= interior else TOO_MANY_MINES
    layouts = mined = clear = 0.0
    for rest in range(max(fewest, 0), min(most, interior) + 1):
        index = index_of_none - rest
        if counter.ways[index] > 0:
            weight = math.exp(rest * log_odds - logs[rest] - logs[interior - rest] - largest)
            counter.finishes[index] = max(weight, _FLOOR)
            share = counter.ways[index] * counter.finishes[index]
            layouts += share
            mined += share * rest
            clear += share * (interior - rest)
    counter.chances[OFF_FRONTIER] = _share(mined, clear) if interior else 0.5
    counter.log_layouts += math.log(layouts) + largest + logs[interior] - left * log_odds
    return COUNTED


@kernel
def _share(mined: float, clear: float) -> float:
    return min(mined / (mined + clear), _NEARLY_ONE) if clear else 1.0


@kernel
def _backwards(counter: Counter) -> None:
    fillings, ways, finishes = counter.fillings, counter.ways, counter.finishes
    for box in range(counter.frontier.boxes, 0, -1):
        size, mined, clear = box_size(counter.frontier, box), 0.0, 0.0
        for edge in range(fillings.first_edge[box], fillings.first_edge[box + 1]):
            source, target, length = _align(counter, edge)
            mines, layouts = fillings.edges[edge, MINES], 0.0
            weight = placings(counter, size, mines)
            for offset in range(length):
                onward = finishes[np.uint32(target + offset)] * weight
                finishes[np.uint32(source + offset)] += onward
                layouts += ways[np.uint32(source + offset)] * onward
            mined += layouts * mines
            clear += layouts * (size - mines)
        counter.chances[box] = _share(mined, clear)
        if box % _RESCALE_EVERY == 0:
            _rescale(counter, finishes, box)
