"""Proofs that a player can follow: from one number, from two, and from the mine total."""

import numpy as np

from gridsight.core.compiled.bits import count_bits, lowest_bit
from gridsight.core.compiled.kernels import kernel
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.state.board import (
    CELLS,
    LAST_BIT,
    NO_CELL,
    UNDECIDED,
    UNKNOWN_TOTAL,
    Board,
    far_cell,
    first_of,
    numbers_sharing,
    settle,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import (
    CellList,
    empty,
    pop,
    push,
    push_around,
)
from gridsight.minesweeper.solver.strategies import BY_NUMBER, BY_PAIR, BY_TOTAL, GROUPS

LAYER, RULE, STEP, FIRST_NUMBER, SECOND_NUMBER = range(5)
PROOF_COLUMNS = 5


class Proofs(Struct):
    steps: int
    argument: Array = array(np.int32, PROOF_COLUMNS)
    """The argument of the step being made."""
    of_cell: Array = array(np.int32, CELLS, PROOF_COLUMNS)
    in_total_proof: Array = array(np.int32, CELLS)
    """For a number that a proof from the mine total rests on: that proof's step."""
    safe: CellList
    changed: CellList
    """Numbers to be looked at alone."""
    uncompared: CellList
    """Numbers to be looked at beside their neighbours."""
    claimed: CellList


@kernel
def clear_proofs(proofs: Proofs) -> None:
    proofs.steps = 0
    empty(proofs.safe)
    empty(proofs.changed)
    empty(proofs.uncompared)


@kernel
def begin_step(proofs: Proofs, layer: int, rule: int, first: int, second: int) -> None:
    proofs.steps += 1
    argument = proofs.argument
    argument[LAYER], argument[RULE], argument[STEP] = layer, rule, proofs.steps
    argument[FIRST_NUMBER], argument[SECOND_NUMBER] = first, second


@kernel
def conclude(board: Board, proofs: Proofs, cell: int, mined: bool) -> None:
    """Settles a cell by the step being made."""
    settle(board, cell, mined)
    for column in range(PROOF_COLUMNS):
        proofs.of_cell[cell, column] = proofs.argument[column]
    push_around(proofs.changed, board, cell, board.numbers[cell])
    if not mined:
        push(proofs.safe, cell)


@kernel
def _conclude_around(board: Board, proofs: Proofs, number: int, mask: int, mined: bool) -> None:
    while mask:
        conclude(board, proofs, first_of(board, number, mask), mined)
        mask &= mask - 1


@kernel
def apply_single_numbers(board: Board, proofs: Proofs, layer: int) -> None:
    while proofs.changed.count:
        number = pop(proofs.changed)
        around, need = board.unknown[number], board.need[number]
        if around and (need == 0 or need == count_bits(around)):
            begin_step(proofs, layer, BY_NUMBER, number, NO_CELL)
            _conclude_around(board, proofs, number, around, need > 0)
        elif around:
            push(proofs.uncompared, number)


@kernel
def apply_a_pair(board: Board, proofs: Proofs) -> bool:
    """Looks for a proof from two overlapping numbers.

    If one number is met only by filling its own cells and taking every mine of another, its own
    cells are mines and those of the other are safe. This is 1-2-1, 1-1 and their kin.
    """
    while proofs.uncompared.count:
        number = pop(proofs.uncompared)
        ours, others = board.unknown[number] << LAST_BIT, numbers_sharing(board, number)
        while others:
            bit = lowest_bit(others)
            others &= others - 1
            other = far_cell(board, number, bit)
            theirs, excess = board.unknown[other] << bit, board.need[number] - board.need[other]
            only_ours, only_theirs = (ours & ~theirs) >> LAST_BIT, (theirs & ~ours) >> bit
            richer = excess == count_bits(only_ours)
            if ours != theirs and (richer or -excess == count_bits(only_theirs)):
                first, second = (number, other) if richer else (other, number)
                begin_step(proofs, GROUPS, BY_PAIR, first, second)
                _conclude_around(board, proofs, number, only_ours, richer)
                _conclude_around(board, proofs, other, only_theirs, not richer)
                push(proofs.uncompared, number)
                return True
    return False


@kernel
def apply_total(board: Board, proofs: Proofs, live: CellList) -> bool:
    """Takes numbers that share no cell. The mines that they leave may empty or fill the rest."""
    if board.total == UNKNOWN_TOTAL:
        return False
    left, rest, claimed = board.total - board.mined, board.undecided, proofs.claimed
    empty(claimed)
    for index in range(live.count):
        number = live.cells[index]
        if left != 0 and left != rest and _claim_neighbours(board, number, claimed):
            left -= board.need[number]
            rest -= count_bits(board.unknown[number])
    if rest == 0 or (left != 0 and left != rest):
        return False
    begin_step(proofs, GROUPS, BY_TOTAL, NO_CELL, NO_CELL)
    for cell in range(board.end):
        if claimed.holds[cell]:
            proofs.in_total_proof[cell] = proofs.steps
        elif board.known[cell] == UNDECIDED:
            conclude(board, proofs, cell, left > 0)
    return True


@kernel
def _claim_neighbours(board: Board, number: int, claimed: CellList) -> bool:
    around = board.unknown[number]
    while around:
        if claimed.holds[first_of(board, number, around)]:
            return False
        around &= around - 1
    push_around(claimed, board, number, board.unknown[number])
    push(claimed, number)
    return True
