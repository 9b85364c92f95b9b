"""Plays a record's clicks again, by the classic rules, to show what the player saw."""

from dataclasses import replace

from gridsight.core.geometry import Cell
from gridsight.minesweeper.coach.record import Click, Rows
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT, UNMARK
from gridsight.minesweeper.position import (
    BLUNDER,
    COVERED,
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    Position,
)

Changes = dict[Cell, str]


class Field:
    def __init__(self, start: Position, solution: Rows) -> None:
        self._start, self._solution = start, solution
        self._rows, self._doubtful = list(start.rows), start.doubtful
        self._safe_left = sum(solution[y][x] != MINE for x, y in start.cells(COVERED))
        self._lost = False

    def __getitem__(self, cell: Cell) -> str:
        return self._rows[cell[1]][cell[0]]

    @property
    def result(self) -> str | None:
        return "lost" if self._lost else None if self._safe_left else "won"

    def position(self) -> Position:
        return replace(self._start, rows=tuple(self._rows), doubtful=self._doubtful)

    def opened_by(self, click: Click) -> list[Cell]:
        """Gives the cells that a click would open, without those of any flood."""
        if click.action == OPEN:
            cells = [click.cell]
        elif click.action == CHORD:
            cells = self._start.neighbours(click.cell)
            if self[click.cell] != str(sum(self[cell] == FLAG for cell in cells)):
                return []
        else:
            return []
        return [c for c in cells if self[c] in HIDDEN + QUESTION and c not in self._doubtful]

    def apply(self, click: Click) -> Changes:
        changes: Changes = {}
        if click.action == PLANT and self[click.cell] in HIDDEN + QUESTION:
            self._show(click.cell, FLAG, changes)
        elif click.action == UNMARK and self[click.cell] in FLAG + QUESTION:
            self._show(click.cell, HIDDEN, changes)
        waiting = self.opened_by(click)
        # A cell that was opened, but whose number was never seen, can tell nothing.
        self._doubtful |= {(x, y) for x, y in waiting if self._solution[y][x] == HIDDEN}
        for x, y in waiting:
            sign = self._solution[y][x]
            if self[x, y] in HIDDEN + QUESTION and sign != HIDDEN:
                self._show((x, y), BLUNDER if sign == MINE else sign, changes)
                self._lost |= sign == MINE
                self._safe_left -= sign in DIGITS
                waiting += self._start.neighbours((x, y)) if sign == "0" else []
        return changes

    def _show(self, cell: Cell, sign: str, changes: Changes) -> None:
        x, y = cell
        self._rows[y] = self._rows[y][:x] + sign + self._rows[y][x + 1 :]
        changes[cell] = sign
