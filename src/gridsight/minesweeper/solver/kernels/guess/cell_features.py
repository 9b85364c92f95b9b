"""Describes a cell that might be guessed, in numbers that the models take."""

import math

import numpy as np

from gridsight.core.compiled.bits import count_bits, lowest_bit
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import OFF_FRONTIER, box_size
from gridsight.minesweeper.solver.kernels.counting.probability import Counter
from gridsight.minesweeper.solver.kernels.guess.risks import Risks, weigh_risks
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    LAST_BIT,
    OWN_BIT,
    UNDECIDED,
    Board,
    far_cell,
    first_of,
    numbers_sharing,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import CellList, empty, push, push_around

LAYOUTS, UNDECIDED_CELLS, DENSITY, BEST_SAFETY, FRONTIER_SHARE, OPENED = range(6)
SAFETY, SHORTFALL, INTERIOR, BOX, AREA, NEAR_EDGE, FAR_EDGE, ON_EDGE = range(6, 14)
RISK_INSIDE, RISK_IN_THE_WALL, NUMBERS, MINED_AROUND = range(14, 18)
HIDDEN_AROUND, INTERIOR_AROUND, BLANK, EXPECTED, SAFEST_AROUND, RISKIEST_AROUND = range(18, 24)
ROOM_BEYOND, RISK_AROUND, FORCES, FREE_CELLS, FREE_CLEAR, FREE_SPREAD = range(24, 30)
PAIR_CHANCE, PAIR_SUM, PAIR_CELLS, LOOSEST_NUMBER = range(30, 34)
CELL_FEATURES = 34

_OWN_CELL = 1 << (LAST_BIT + OWN_BIT)


class Survey(Struct):
    """What the descriptions of all cells in one position share."""

    risks: Risks
    best_safety: float
    area: Array = array(np.int32, CELLS)
    """How many undecided cells are joined to each."""
    reached: CellList


@kernel
def survey_position(board: Board, chances: Array, survey: Survey) -> None:
    weigh_risks(board, chances, survey.risks)
    reached = survey.reached
    empty(reached)
    for seed in range(board.end):
        if board.known[seed] == UNDECIDED and not reached.holds[seed]:
            first = index = reached.count
            push(reached, seed)
            while index < reached.count:
                push_around(
                    reached, board, reached.cells[index], board.unknown[reached.cells[index]]
                )
                index += 1
            for member in range(first, index):
                survey.area[reached.cells[member]] = index - first


@kernel
def unexplained(board: Board, cell: int) -> int:
    """Gives the undecided neighbours, less each group whose mines a number has already counted.

    With none left the cell is dead: it can show only one number.
    """
    rest, others = board.unknown[cell] << LAST_BIT, numbers_sharing(board, cell)
    while others:
        bit = lowest_bit(others)
        others &= others - 1
        theirs = board.unknown[far_cell(board, cell, bit)] << bit & ~_OWN_CELL
        if not theirs & ~rest:
            rest &= ~theirs
    return rest >> LAST_BIT


@kernel
def describe_position(board: Board, counter: Counter, survey: Survey, out: Array) -> None:
    out[LAYOUTS] = math.log1p(min(counter.log_layouts, 300.0))
    out[UNDECIDED_CELLS] = math.sqrt(min(board.undecided, 500))
    out[DENSITY] = min((board.total - board.mined) / board.undecided, 0.5)
    out[BEST_SAFETY] = survey.best_safety
    out[FRONTIER_SHARE] = counter.frontier.members / board.undecided
    out[OPENED] = math.log(min(board.opened, 400))


@kernel
def describe_cell(
    board: Board, counter: Counter, chances: Array, survey: Survey, cell: int, out: Array
) -> None:
    box, safety = counter.frontier.box_of[cell], 1 - chances[cell]
    out[SAFETY], out[SHORTFALL] = safety, survey.best_safety - safety
    out[INTERIOR] = box == OFF_FRONTIER
    out[BOX] = 0 if box == OFF_FRONTIER else 1 / box_size(counter.frontier, box)
    out[AREA] = 1 / math.sqrt(survey.area[cell])
    x, y = cell % board.stride - 1, cell // board.stride - 1
    across, down = min(x, board.width - 1 - x), min(y, board.height - 1 - y)
    out[NEAR_EDGE], out[FAR_EDGE] = min(across, down, 3), min(max(across, down), 4)
    out[ON_EDGE] = (across == 0) + (down == 0)
    out[RISK_INSIDE] = min(survey.risks.inside[cell], chances[cell]) / safety
    out[RISK_IN_THE_WALL] = min(survey.risks.in_the_wall[cell], chances[cell]) / safety
    out[NUMBERS], out[MINED_AROUND] = count_bits(board.numbers[cell]), -board.need[cell]
    _describe_neighbours(board, chances, survey, cell, out)
    _describe_overlaps(board, chances, cell, out)


@kernel
def _describe_neighbours(
    board: Board, chances: Array, survey: Survey, cell: int, out: Array
) -> None:
    around, free = board.unknown[cell], unexplained(board, cell)
    interior = beyond = 0
    blank = free_clear = safest = 1.0
    expected = riskiest = spread = risk = 0.0
    while around:
        other = first_of(board, cell, around)
        chance = chances[other]
        interior += not board.numbers[other]
        beyond |= board.unknown[other] << lowest_bit(around)
        blank, expected = blank * (1 - chance), expected + chance
        safest, riskiest = min(safest, chance), max(riskiest, chance)
        risk += survey.risks.inside[other]
        if free & around & -around:
            free_clear, spread = free_clear * (1 - chance), spread + chance * (1 - chance)
        around &= around - 1
    out[HIDDEN_AROUND], out[INTERIOR_AROUND] = count_bits(board.unknown[cell]), interior
    out[BLANK], out[EXPECTED] = blank * (free == board.unknown[cell]), expected
    out[SAFEST_AROUND], out[RISKIEST_AROUND] = safest, riskiest
    out[ROOM_BEYOND] = count_bits(beyond & ~(board.unknown[cell] << OWN_BIT))
    out[RISK_AROUND] = min(risk, 0.5)
    out[FREE_CELLS], out[FREE_CLEAR], out[FREE_SPREAD] = count_bits(free), free_clear, spread


@kernel
def _all_alike(board: Board, chances: Array, cell: int, mask: int) -> tuple[float, float]:
    """Estimates the chance that those neighbours are all safe, and that they are all mines."""
    clear = full = 1.0
    while mask:
        chance = chances[first_of(board, cell, mask)]
        clear, full = clear * (1 - chance), full * chance
        mask &= mask - 1
    return clear, full


@kernel
def _describe_overlaps(board: Board, chances: Array, cell: int, out: Array) -> None:
    """Describes how likely the cell's number is to prove a safe cell, beside one other number."""
    ours, others = board.unknown[cell] << LAST_BIT, numbers_sharing(board, cell)
    best = total = freed = loosest = 0.0
    forces = 0
    while others:
        bit = lowest_bit(others)
        others &= others - 1
        number = far_cell(board, cell, bit)
        theirs, need = board.unknown[number] << bit & ~_OWN_CELL, board.need[number]
        forces += need == count_bits(theirs)
        only_ours, only_theirs = (ours & ~theirs) >> LAST_BIT, (theirs & ~ours) >> bit
        ours_clear, ours_full = _all_alike(board, chances, cell, only_ours)
        theirs_clear, theirs_full = _all_alike(board, chances, number, only_theirs)
        frees_ours = ours_clear * theirs_full * (only_ours > 0 and count_bits(only_theirs) <= need)
        frees_theirs = (
            ours_full * theirs_clear * (only_theirs > 0 and count_bits(ours & theirs) >= need)
        )
        best, total = max(best, frees_ours + frees_theirs), total + frees_ours + frees_theirs
        gain = frees_ours * count_bits(only_ours) + frees_theirs * count_bits(only_theirs)
        freed = max(freed, gain)
        loosest = max(loosest, count_bits(ours & theirs) / count_bits(theirs))
    out[FORCES], out[LOOSEST_NUMBER] = min(forces, 2), loosest
    out[PAIR_CHANCE], out[PAIR_SUM], out[PAIR_CELLS] = best, min(total, 2.0), freed
