"""Follows a board from reading to reading, and knows which of its gems are at rest."""

from gridsight.core.geometry import Cell
from gridsight.match3.position import UNKNOWN, Position, and_above
from gridsight.match3.sight.special_memory import SpecialMemory

_PASSING_SECONDS = 0.7
"""A cell that stays unknown for longer is covered, not moving, and so is a line that stays."""


class Motion:
    def __init__(self, position: Position, now: float) -> None:
        self.position, self._now = position, now
        self._cells = [(x, y) for y in range(position.height) for x in range(position.width)]
        self._since = dict.fromkeys(self._cells, now)
        self._specials = SpecialMemory(position, now)

    def take(self, reading: Position, now: float) -> None:
        self._now, position = now, self._specials.completed(reading, now)
        old, new = "".join(self.position.rows), "".join(position.rows)
        for cell, before, after in zip(self._cells, old, new, strict=True):
            if before != after:
                self._since[cell] = now
        self.position = position

    def covered(self) -> set[Cell]:
        """Gives unknown cells that have long been so.

        Gems that keep falling can be unknown for a while too, but then their column keeps changing.
        """
        busy = {x for x, y in self._cells if self._age((x, y)) <= _PASSING_SECONDS}
        return {
            cell
            for cell in self.position.cells(UNKNOWN)
            if self._age(cell) > _PASSING_SECONDS * (3 if cell[0] in busy else 1)
        }

    def moving(self, rest: float) -> set[Cell]:
        """Gives cells that have not held one gem for `rest` seconds, or will soon clear or fall."""
        going = self.position.cells(UNKNOWN) - self.covered()
        lines = self.position.lines()
        if any(self._age(cell) < 2 * _PASSING_SECONDS for cell in lines):
            going |= lines
        return and_above(going) | {cell for cell in self._cells if self._age(cell) <= rest}

    def _age(self, cell: Cell) -> float:
        return self._now - self._since[cell]
