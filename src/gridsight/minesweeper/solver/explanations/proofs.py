"""Gives the reason for a proved cell, with the facts that let a player check it on the board."""

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Cells, Reason
from gridsight.minesweeper.solver import strategies
from gridsight.minesweeper.solver.analysis import Analysis, without_total
from gridsight.minesweeper.solver.kernels.deduction import STEP
from gridsight.minesweeper.solver.kernels.state import board as codes


def why_proved(analysis: Analysis, cell: Cell) -> Reason:
    proof = analysis.proof(cell)
    is_mine = analysis.known(cell) == codes.MINED
    before = _Knowledge(analysis, proof.step)
    if proof.rule == strategies.BY_NUMBER:
        return _by_number(before, cell, is_mine, analysis.cell(proof.first_number))
    if proof.rule == strategies.BY_PAIR:
        richer, poorer = analysis.cell(proof.first_number), analysis.cell(proof.second_number)
        return _by_pair(before, cell, is_mine, richer, poorer)
    if proof.rule == strategies.BY_TOTAL:
        return _by_total(before, cell, is_mine)
    numbers = before.around(cell, codes.OPEN)
    needs_total = without_total(analysis).known(cell) == codes.UNDECIDED
    total = before.position.mines if needs_total else None
    return Reason(
        "counting",
        {"cell": cell, "numbers": numbers},
        {"is_mine": is_mine, "digits": before.digits(numbers), "total": total},
    )


class _Knowledge:
    """The board as it was known just before one step of the proof."""

    def __init__(self, analysis: Analysis, step: int) -> None:
        self.analysis, self.step, self.position = analysis, step, analysis.position

    def known(self, cell: Cell) -> int:
        known = self.analysis.known(cell)
        later = known != codes.OPEN and self.analysis.proof(cell).step >= self.step
        return codes.UNDECIDED if later else known

    def around(self, cell: Cell, known: int) -> Cells:
        return tuple(each for each in self.position.neighbours(cell) if self.known(each) == known)

    def digit(self, number: Cell) -> int:
        return int(self.position[number])

    def digits(self, numbers: Cells) -> tuple[int, ...]:
        return tuple(map(self.digit, numbers))

    def need(self, number: Cell) -> int:
        return self.digit(number) - len(self.around(number, codes.MINED))


def _by_number(before: _Knowledge, cell: Cell, is_mine: bool, number: Cell) -> Reason:
    mines, digit = before.around(number, codes.MINED), before.digit(number)
    if is_mine:
        room = len(mines) + len(before.around(number, codes.UNDECIDED))
        return Reason(
            "number-full", {"cell": cell, "number": number}, {"digit": digit, "room": room}
        )
    return Reason("number-met", {"cell": cell, "number": number, "mines": mines}, {"digit": digit})


def _by_pair(before: _Knowledge, cell: Cell, is_mine: bool, richer: Cell, poorer: Cell) -> Reason:
    beside_richer = before.around(richer, codes.UNDECIDED)
    beside_poorer = before.around(poorer, codes.UNDECIDED)
    shared = tuple(each for each in beside_richer if each in beside_poorer)
    return Reason(
        "pair",
        {"cell": cell, "richer": richer, "poorer": poorer, "shared": shared},
        {
            "is_mine": is_mine,
            "digits": before.digits((richer, poorer)),
            "needs": (before.need(richer), before.need(poorer)),
            "room_elsewhere": len(beside_richer) - len(shared),
        },
    )


def _by_total(before: _Knowledge, cell: Cell, is_mine: bool) -> Reason:
    analysis, total = before.analysis, before.position.mines or 0
    proved = (analysis.knowledge == codes.MINED) & (analysis.proofs[:, STEP] < before.step)
    used = (analysis.in_total_proof == before.step) & (analysis.knowledge == codes.OPEN)
    numbers = tuple(analysis.cell(index) for index in np.flatnonzero(used).tolist())
    return Reason(
        "total",
        {"cell": cell, "numbers": numbers},
        {
            "is_mine": is_mine,
            "digits": before.digits(numbers),
            "total": total,
            "left": total - int(proved.sum()),
            "needed": sum(map(before.need, numbers)),
        },
    )
