"""Puts the solver's findings into sentences that a player can check on the board."""

from collections.abc import Sequence

import numpy as np

from gridsight.core.geometry import Cell, cell_name
from gridsight.minesweeper.solver import board as codes
from gridsight.minesweeper.solver import strategies
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.deduction import STEP
from gridsight.minesweeper.solver.guess_reasons import why_guess
from gridsight.minesweeper.solver.wording import counted, listed, sentence


def why_best(analysis: Analysis) -> str:
    if analysis.best is None:
        if analysis.position.doubtful:
            return "Every cell that may be safe is in doubt, so there is no move."
        return "Every hidden cell is a mine, so there is nothing left to open."
    if analysis.layer == strategies.FIRST_CLICK:
        if analysis.position.first_click == "opening":
            return "The first click opens an area, and a larger one away from the edge."
        return "Nothing is known yet, and a corner is the likeliest cell to open an area."
    if analysis.layer >= strategies.GUESS:
        return why_guess(analysis)
    return why_proved(analysis, analysis.best)


def why_proved(analysis: Analysis, cell: Cell) -> str:
    proof = analysis.proof(cell)
    mined = analysis.known(cell) == codes.MINED
    verdict = f"{cell_name(cell)} is {'a mine' if mined else 'safe'}"
    before = _Moment(analysis, proof.step)
    if proof.rule == strategies.BY_NUMBER:
        return f"{_from_number(before, analysis.cell(proof.first_number), mined)}, so {verdict}."
    if proof.rule == strategies.BY_PAIR:
        richer, poorer = analysis.cell(proof.first_number), analysis.cell(proof.second_number)
        return f"{_from_pair(before, richer, poorer, mined)}, so {verdict}."
    if proof.rule == strategies.BY_TOTAL:
        return f"{_from_total(before, mined)}, so {verdict}."
    numbers = before.numbers_around(cell)
    facts = f"{before.names(numbers)}, the numbers joined to them" if numbers else "the numbers"
    facts = facts.replace("them", "it") if len(numbers) == 1 else facts
    total = "" if analysis.position.mines is None else f", with {analysis.position.mines} in all,"
    return f"In every layout of mines that fits {facts}{total or ','} {verdict}."


class _Moment:
    """The board as it was known just before one step of the proof."""

    def __init__(self, analysis: Analysis, step: int) -> None:
        self.analysis, self.step, self.position = analysis, step, analysis.position

    def known(self, cell: Cell) -> int:
        known = self.analysis.known(cell)
        later = known != codes.OPEN and self.analysis.proof(cell).step >= self.step
        return codes.UNDECIDED if later else known

    def around(self, cell: Cell, known: int) -> list[Cell]:
        return [other for other in self.position.neighbours(cell) if self.known(other) == known]

    def numbers_around(self, cell: Cell) -> list[Cell]:
        return self.around(cell, codes.OPEN)

    def need(self, number: Cell) -> int:
        return int(self.position[number]) - len(self.around(number, codes.MINED))

    def name(self, number: Cell) -> str:
        return f"the {self.position[number]} at {cell_name(number)}"

    def names(self, numbers: Sequence[Cell]) -> str:
        return listed([self.name(number) for number in numbers])

    def needing(self, number: Cell) -> str:
        more = " more" if self.need(number) != int(self.position[number]) else ""
        return f"{self.name(number)} needs {self.need(number)}{more}"


def _cells(cells: Sequence[Cell]) -> str:
    return listed([cell_name(cell) for cell in cells])


def _from_number(before: _Moment, number: Cell, mined: bool) -> str:
    name, mines = sentence(before.name(number)), before.around(number, codes.MINED)
    if mined:
        room = len(mines) + len(before.around(number, codes.UNDECIDED))
        return f"{name} has only {counted(room, 'neighbour')} that can hold a mine"
    if not mines:
        return f"{name} touches no mine"
    return f"{name} has its {'mine' if len(mines) == 1 else 'mines'} at {_cells(mines)}"


def _from_pair(before: _Moment, richer: Cell, poorer: Cell, mined: bool) -> str:
    others = before.around(poorer, codes.UNDECIDED)
    shared = [cell for cell in before.around(richer, codes.UNDECIDED) if cell in others]
    own = [cell for cell in before.around(richer, codes.UNDECIDED) if cell not in others]
    wants, limit = sentence(before.needing(richer)), before.need(poorer)
    if mined:
        return f"{wants}, and {before.name(poorer)} allows at most {limit} in {_cells(shared)}"
    spare = f" and has room for only {len(own)} elsewhere" if own else ""
    return (
        f"{wants}{spare}, which puts {counted(limit, 'mine')} in {_cells(shared)}; "
        f"that is all {before.name(poorer)} still needs"
    )


def _from_total(before: _Moment, mined: bool) -> str:
    analysis, total = before.analysis, before.position.mines or 0
    proved = (analysis.knowledge == codes.MINED) & (analysis.proofs[:, STEP] < before.step)
    left = total - int(proved.sum())
    used = (analysis.in_total_proof == before.step) & (analysis.knowledge == codes.OPEN)
    numbers = [analysis.cell(index) for index in np.flatnonzero(used).tolist()]
    account = f"Of the {counted(total, 'mine')}, {left} {'is' if left == 1 else 'are'} left"
    if numbers:
        taken = sum(map(before.need, numbers))
        account += f", and {taken} must lie beside {before.names(numbers)}"
    rest = "the rest fill every other hidden cell" if mined else "none can be anywhere else"
    return f"{account}; {rest}"
