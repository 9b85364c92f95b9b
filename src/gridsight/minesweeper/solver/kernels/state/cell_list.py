"""A list of cells that holds each at most once."""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import CELLS, Board, first_of


class CellList(Struct):
    count: int
    cells: Array = array(np.int32, CELLS)
    holds: Array = array(np.int8, CELLS)


@kernel
def push(cells: CellList, cell: int) -> None:
    if not cells.holds[cell]:
        cells.holds[cell], cells.cells[cells.count] = True, cell
        cells.count += 1


@kernel
def push_around(cells: CellList, board: Board, cell: int, mask: int) -> None:
    while mask:
        push(cells, first_of(board, cell, mask))
        mask &= mask - 1


@kernel
def pop(cells: CellList) -> int:
    cells.count -= 1
    cell = cells.cells[cells.count]
    cells.holds[cell] = False
    return int(cell)


@kernel
def empty(cells: CellList) -> None:
    while cells.count:
        pop(cells)
