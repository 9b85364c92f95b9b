"""Splits the frontier into parts that share no number, for when it is too wide to count whole."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.probability import Counter, count
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    first_of,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList, empty, push, push_around


class Components(Struct):
    count: int
    members: CellList
    first_member: Array = array(np.int32, CELLS)
    """Where each component's members begin, and then where the last one's end."""
    unknown: Array = array(np.int32, CELLS)
    """The board's masks as they were, since sampling settles every member."""


@kernel
def list_components(board: Board, parts: Components) -> None:
    empty(parts.members)
    parts.count = 0
    for cell in range(board.end):
        parts.unknown[cell] = board.unknown[cell]
    for cell in range(board.end):
        if board.known[cell] == UNDECIDED and board.numbers[cell] and not parts.members.holds[cell]:
            gather(board, parts, parts.members, cell, CELLS)
            parts.count += 1
            parts.first_member[parts.count] = parts.members.count


@kernel
def gather(board: Board, parts: Components, cells: CellList, seed: int, limit: int) -> None:
    """Adds the nearest cells that numbers join to `seed`, until `limit` are listed."""
    index = cells.count
    push(cells, seed)
    while index < cells.count < limit:
        cell = cells.cells[index]
        numbers = board.numbers[cell]
        while numbers:
            number = first_of(board, cell, numbers)
            push_around(cells, board, number, parts.unknown[number])
            numbers &= numbers - 1
        index += 1


@kernel
def count_alone(board: Board, counter: Counter, parts: Components, component: int) -> int:
    member = parts.members.cells[parts.first_member[component]]
    empty(counter.frontier.live)
    push_around(counter.frontier.live, board, member, board.numbers[member])
    return count(board, counter, UNKNOWN_TOTAL)
