"""What each hidden cell is worth to open, and what a chord on each cell might come to save.

All arrays are indexed on the solver's grid, which has a border of one cell.
"""

import numpy as np

from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import CELLS, MINED, OPEN, SAFE, UNDECIDED

BARE, FLAGGED, BLOCKED = 0, 1, 2
"""A hidden cell's mark. No chord is made beside a blocked one."""

FLAG_COST, DOUBTFUL_FLAG_COST, DOUBTFUL_WORTH, ENTRY_COST, CHORD_COST, FLOOD_SCALE = range(6)
SETTINGS = 6


class Prospects(Struct):
    stride: int
    end: int
    settings: Array = array(np.float64, SETTINGS)
    step: Array = array(np.int32, 8)
    known: Array = array(np.int8, CELLS)
    need: Array = array(np.int8, CELLS)
    marks: Array = array(np.int8, CELLS)
    chances: Array = array(np.float64, CELLS)
    blank: Array = array(np.float64, CELLS)
    """A hidden cell's rough chance of being a blank."""
    worth: Array = array(np.float64, CELLS)
    """The chance that a hidden cell is safe, and that no flood will open it for nothing."""
    saving: Array = array(np.float64, CELLS)
    """The clicks that a chord here is expected to save, once the cells around it are settled."""


@kernel
def is_hidden(view: Prospects, cell: int) -> bool:
    return bool(UNDECIDED <= view.known[cell] <= MINED)


@kernel
def undecided_around(view: Prospects, cell: int) -> int:
    count = 0
    for way in range(8):
        count += view.known[cell + view.step[way]] == UNDECIDED
    return count


@kernel
def _room_apart(view: Prospects, number: int, cell: int) -> int:
    """Counts the number's undecided neighbours that do not touch the cell."""
    room, x, y = 0, cell % view.stride, cell // view.stride
    for way in range(8):
        other = number + view.step[way]
        if view.known[other] == UNDECIDED:
            room += max(abs(other % view.stride - x), abs(other // view.stride - y)) > 1
    return room


@kernel
def _chance_of_a_blank(view: Prospects, cell: int) -> float:
    chance = 1 - view.chances[cell]
    for way in range(8):
        if is_hidden(view, cell + view.step[way]):
            chance *= 1 - view.chances[cell + view.step[way]]
    for way in range(8 if chance else 0):
        number = cell + view.step[way]
        need = view.need[number] if view.known[number] == OPEN else 0
        if need and _room_apart(view, number, cell) < need:
            return 0.0
    return float(chance)


@kernel
def _worth(view: Prospects, cell: int) -> float:
    worth = 1 - view.chances[cell]
    for way in range(8):
        worth *= 1 - min(view.settings[FLOOD_SCALE] * view.blank[cell + view.step[way]], 1.0)
    return float(worth)


@kernel
def _saving(view: Prospects, centre: int) -> float:
    settings = view.settings
    saving = -settings[CHORD_COST]
    if view.known[centre] != OPEN:
        saving -= settings[ENTRY_COST]
    for way in range(8):
        cell = centre + view.step[way]
        if view.known[cell] == SAFE:
            saving += view.worth[cell]
        elif view.known[cell] == UNDECIDED:
            saving += settings[DOUBTFUL_WORTH] * view.worth[cell]
            saving -= settings[DOUBTFUL_FLAG_COST] * view.chances[cell]
        elif view.known[cell] == MINED and view.marks[cell] != FLAGGED:
            saving -= settings[FLAG_COST]
    return float(saving)


@kernel
def survey(view: Prospects) -> None:
    """Fills in `blank`, `worth` and `saving` from the position."""
    for way in range(8):
        place = way + (way > 3)
        view.step[way] = (place // 3 - 1) * view.stride + place % 3 - 1
    for cell in range(view.end):
        may_be_safe = view.known[cell] == UNDECIDED or view.known[cell] == SAFE
        view.blank[cell] = _chance_of_a_blank(view, cell) if may_be_safe else 0.0
    for cell in range(view.end):
        may_be_safe = view.known[cell] == UNDECIDED or view.known[cell] == SAFE
        view.worth[cell] = _worth(view, cell) if may_be_safe else 0.0
    for cell in range(view.end):
        view.saving[cell] = _saving(view, cell) if view.known[cell] < MINED else 0.0
