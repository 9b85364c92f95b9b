"""Lists the layouts of a few undecided cells, each as the bits of one integer."""

import numpy as np

from gridsight.core.compiled.bits import wide
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.fillings import MINES, SOURCE, TARGET
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, box_size
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, mines_left
from gridsight.minesweeper.solver.kernels.state.board import CELLS, UNDECIDED, Board, first_of

MOST_CELLS, MOST_LAYOUTS = 62, 1 << 16

_ANY_TOTAL = -(1 << 20)


class Layouts(Struct):
    count: int
    limit: int
    size: int
    first_box: int
    end_box: int
    left: int
    cells: Array = array(np.int32, MOST_CELLS)
    """The cell that each bit stands for."""
    around: Array = array(np.int64, MOST_CELLS)
    bit_of: Array = array(np.int8, CELLS)
    mines: Array = array(np.int64, MOST_LAYOUTS)


@kernel
def list_whole_board(board: Board, counter: Counter, layouts: Layouts, limit: int) -> bool:
    """Lists the layouts. Gives False if there are too many cells, or more layouts than `limit`."""
    if board.undecided > MOST_CELLS:
        return False
    _take_boxes(counter, layouts, 1, counter.frontier.boxes + 1, limit)
    for cell in range(board.end):
        if board.known[cell] == UNDECIDED and counter.frontier.box_of[cell] == OFF_FRONTIER:
            _take_cell(layouts, cell)
    _join_neighbours(board, layouts)
    layouts.left = mines_left(board)
    return _extend(counter, layouts, 1, 0, 0, 0)


@kernel
def list_enclosed(board: Board, counter: Counter, layouts: Layouts, part: int, limit: int) -> bool:
    """Lists a component if it is a game of its own: its mine count is fixed, and it touches no
    other undecided cell."""
    frontier, fillings = counter.frontier, counter.fillings
    first, end = frontier.first_box[part], frontier.first_box[part + 1]
    before, after = fillings.first_node[first], fillings.first_node[end]
    fewest = fillings.fewest[after] - fillings.fewest[before]
    size = frontier.first_cell[end] - frontier.first_cell[first]
    if fewest != fillings.most[after] - fillings.most[before] or size > MOST_CELLS:
        return False
    for index in range(frontier.first_cell[first], frontier.first_cell[end]):
        cell = frontier.cells[index]
        around = board.unknown[cell]
        while around:
            if not first <= frontier.box_of[first_of(board, cell, around)] < end:
                return False
            around &= around - 1
    _take_boxes(counter, layouts, first, end, limit)
    _join_neighbours(board, layouts)
    return _extend(counter, layouts, first, before, _ANY_TOTAL, 0)


@kernel
def _take_boxes(counter: Counter, layouts: Layouts, first: int, end: int, limit: int) -> None:
    layouts.count = layouts.size = 0
    layouts.first_box, layouts.end_box, layouts.limit = first, end, min(limit, MOST_LAYOUTS)
    for index in range(counter.frontier.first_cell[first], counter.frontier.first_cell[end]):
        _take_cell(layouts, counter.frontier.cells[index])


@kernel
def _take_cell(layouts: Layouts, cell: int) -> None:
    layouts.cells[layouts.size], layouts.bit_of[cell] = cell, layouts.size
    layouts.size += 1


@kernel
def _join_neighbours(board: Board, layouts: Layouts) -> None:
    for bit in range(layouts.size):
        cell, joined = layouts.cells[bit], 0
        around = board.unknown[cell]
        while around:
            joined |= 1 << int(layouts.bit_of[first_of(board, cell, around)])
            around &= around - 1
        layouts.around[bit] = joined


@kernel
def _next_subset(subset: int) -> int:
    """Gives the next integer with as many bits set; past any limit if there are none."""
    if subset == 0:
        return 1 << MOST_CELLS
    lowest = subset & -subset
    return (((subset + lowest) ^ subset) >> 2) // lowest | (subset + lowest)


@kernel
def _leads_on(counter: Counter, node: int, placed: int) -> bool:
    first, end = counter.start[node], counter.start[node + 1]
    if placed >= 0:
        return bool(counter.finishes[first + placed - counter.fillings.fewest[node]] > 0)
    weight = 0.0
    for index in range(first, end):
        weight += counter.finishes[index]
    return weight > 0


@kernel
def _fill_interior(layouts: Layouts, shift: int, mines: int, so_far: int) -> bool:
    subset = (1 << mines) - 1
    while subset < 1 << (layouts.size - shift):
        if layouts.count == layouts.limit:
            return False
        layouts.mines[layouts.count] = so_far | subset << shift
        layouts.count += 1
        subset = _next_subset(subset)
    return True


@kernel
def _extend(
    counter: Counter, layouts: Layouts, box: int, node: int, placed: int, so_far: int
) -> bool:
    """Follows every path on from `node`, which `placed` mines have led to."""
    frontier, fillings = counter.frontier, counter.fillings
    shift = frontier.first_cell[box] - frontier.first_cell[layouts.first_box]
    if box == layouts.end_box:
        return _fill_interior(layouts, shift, layouts.left - placed if placed >= 0 else 0, so_far)
    for edge in range(fillings.first_edge[box], fillings.first_edge[box + 1]):
        target, mines = wide(fillings.edges[edge, TARGET]), fillings.edges[edge, MINES]
        if fillings.edges[edge, SOURCE] == node and _leads_on(counter, target, placed + mines):
            subset = (1 << mines) - 1
            while subset < 1 << box_size(frontier, box):
                extended = so_far | subset << shift
                if not _extend(counter, layouts, box + 1, target, placed + mines, extended):
                    return False
                subset = _next_subset(subset)
    return True
