"""Groups the undecided cells beside numbers into boxes, in an order that is cheap to count."""

from typing import NamedTuple

import numpy as np

from gridsight.core.kernels import kernel
from gridsight.minesweeper.solver.board import (
    NO_CELL,
    OPEN,
    UNDECIDED,
    Board,
    Ints,
    is_live_number,
    touches,
)

NO_BOX = -1


class Frontier(NamedTuple):
    """A box is the cells that touch exactly the same numbers, so only its mine count matters."""

    box_of: Ints
    """By cell; NO_BOX off the frontier."""
    size: Ints
    member: Ints
    """One cell of each box. Its open neighbours are the box's numbers."""


@kernel
def find_frontier(board: Board) -> Frontier:
    """Finishes the number nearest to done first, so that few are unfinished at any one time."""
    cells = len(board.tiles)
    box_of = np.full(cells, NO_BOX, np.int32)
    size, member = np.zeros(cells, np.int32), np.zeros(cells, np.int32)
    unboxed = board.room.copy()
    begun = np.zeros(cells, np.int32)
    boxes = 0
    for start in range(cells):
        if not is_live_number(board, start):
            continue
        begun[0], waiting = start, 1
        while waiting:
            nearest = 0
            for index in range(waiting):
                if unboxed[begun[index]] < unboxed[begun[nearest]]:
                    nearest = index
            number = begun[nearest]
            waiting -= 1
            for index in range(nearest, waiting):
                begun[index] = begun[index + 1]
            for cell in board.around[number]:
                if cell == NO_CELL or board.known[cell] != UNDECIDED or box_of[cell] != NO_BOX:
                    continue
                member[boxes], size[boxes] = cell, _fill_box(board, number, cell, box_of, boxes)
                for other in board.around[cell]:
                    if other != NO_CELL and board.known[other] == OPEN:
                        if other != number and unboxed[other] == board.room[other]:
                            begun[waiting] = other
                            waiting += 1
                        unboxed[other] -= size[boxes]
                boxes += 1
    return Frontier(box_of, size[:boxes], member[:boxes])


@kernel
def _fill_box(board: Board, number: int, first: int, box_of: Ints, box: int) -> int:
    size = 0
    for cell in board.around[number]:
        if cell == NO_CELL or board.known[cell] != UNDECIDED:
            continue
        if _has_numbers_of(board, cell, first) and _has_numbers_of(board, first, cell):
            box_of[cell] = box
            size += 1
    return size


@kernel
def _has_numbers_of(board: Board, cell: int, other: int) -> bool:
    for number in board.around[other]:
        if number != NO_CELL and board.known[number] == OPEN and not touches(board, cell, number):
            return False
    return True
