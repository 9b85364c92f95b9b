"""Groups the undecided cells beside numbers into boxes, in an order that is cheap to count."""

import numpy as np

from gridsight.core.compiled.bits import count_bits, lowest_bit
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import CELLS, OPEN, Board, first_of
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList, empty, push

OFF_FRONTIER = 0
"""The box of all cells that touch no number. The others count from 1."""

SLOTS = 60
"""How many numbers may be unfinished at one time."""
NUMBER, SLOT, ROOM = 0, 1, 2


class Frontier(Struct):
    """A box is the cells that touch exactly the same numbers, so only its mine count matters."""

    live: CellList
    """The numbers to start from: at least one of each component."""
    boxes: int
    components: int
    members: int
    slots_used: int
    visit: int
    box_of: Array = array(np.int32, CELLS)
    cells: Array = array(np.int32, CELLS)
    first_cell: Array = array(np.int32, CELLS)
    """Where each box's cells begin, and then the end. `first_term` and `first_box` are alike."""
    first_term: Array = array(np.int32, CELLS)
    first_box: Array = array(np.int32, CELLS)
    terms: Array = array(np.int32, 8 * CELLS, 3)
    """For each number of each box: its slot, and its undecided neighbours in later boxes."""
    visited: Array = array(np.int64, CELLS)
    slot_of: Array = array(np.int8, CELLS)
    holder: Array = array(np.int32, SLOTS)
    unboxed: Array = array(np.int32, SLOTS)


@kernel
def list_live_numbers(board: Board, live: CellList) -> None:
    """Lists the numbers with undecided neighbours, in reading order, so that history cannot
    matter."""
    empty(live)
    for cell in range(board.end):
        if (board.known[cell] == OPEN) & (board.unknown[cell] != 0):
            push(live, cell)


@kernel
def box_size(frontier: Frontier, box: int) -> int:
    return frontier.first_cell[box + 1] - frontier.first_cell[box]


@kernel
def find_frontier(board: Board, frontier: Frontier) -> bool:
    """Finishes the number nearest to done first, to keep few unfinished. False if too many are."""
    for index in range(frontier.members):
        frontier.box_of[frontier.cells[index]] = OFF_FRONTIER
    frontier.boxes = frontier.components = frontier.members = frontier.slots_used = 0
    frontier.visit += 1
    frontier.first_box[0] = 1
    for index in range(frontier.live.count):
        start = frontier.live.cells[index]
        if not board.unknown[start] or frontier.visited[start] == frontier.visit:
            continue
        unfinished = _begin_number(board, frontier, start, 0)
        while unfinished > 0:
            number = frontier.holder[_nearest_to_done(frontier, unfinished)]
            unfinished = _enter_box(board, frontier, _fill_box(board, frontier, number), unfinished)
        if unfinished < 0:
            return False
        frontier.components += 1
        frontier.first_box[frontier.components] = frontier.boxes + 1
    return True


@kernel
def _begin_number(board: Board, frontier: Frontier, number: int, taken: int) -> int:
    slot = lowest_bit(~taken)
    frontier.visited[number], frontier.slot_of[number] = frontier.visit, slot
    frontier.holder[slot], frontier.unboxed[slot] = number, count_bits(board.unknown[number])
    frontier.slots_used = max(frontier.slots_used, slot + 1)
    return taken | 1 << slot


@kernel
def _nearest_to_done(frontier: Frontier, slots: int) -> int:
    nearest = lowest_bit(slots)
    while slots:
        if frontier.unboxed[lowest_bit(slots)] < frontier.unboxed[nearest]:
            nearest = lowest_bit(slots)
        slots &= slots - 1
    return nearest


@kernel
def _fill_box(board: Board, frontier: Frontier, number: int) -> int:
    """Makes a box of the number's first unboxed neighbour and its like. Gives one of its cells."""
    frontier.boxes += 1
    around, wanted = board.unknown[number], 0
    while around:
        cell = first_of(board, number, around)
        its_numbers = board.numbers[cell] << lowest_bit(around)
        around &= around - 1
        if frontier.box_of[cell] == OFF_FRONTIER and (wanted == 0 or its_numbers == wanted):
            wanted = its_numbers
            frontier.box_of[cell], frontier.cells[frontier.members] = frontier.boxes, cell
            frontier.members += 1
    frontier.first_cell[frontier.boxes + 1] = frontier.members
    return frontier.cells[frontier.members - 1]


@kernel
def _enter_box(board: Board, frontier: Frontier, member: int, unfinished: int) -> int:
    """Writes the newest box's terms. Gives the slots still unfinished, or -1 if they ran out."""
    box, numbers, finished = frontier.boxes, board.numbers[member], 0
    size, term = box_size(frontier, box), frontier.first_term[box]
    while numbers:
        number = first_of(board, member, numbers)
        numbers &= numbers - 1
        if frontier.visited[number] != frontier.visit:
            if count_bits(unfinished) == SLOTS:
                return -1
            unfinished = _begin_number(board, frontier, number, unfinished)
        slot = frontier.slot_of[number]
        frontier.unboxed[slot] -= size
        finished |= (frontier.unboxed[slot] == 0) << slot
        frontier.terms[term, NUMBER], frontier.terms[term, SLOT] = number, slot
        frontier.terms[term, ROOM] = frontier.unboxed[slot]
        term += 1
    frontier.first_term[box + 1] = term
    return unfinished & ~finished
