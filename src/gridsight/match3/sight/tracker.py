"""Follows a board in play, and knows which of its gems are at rest."""

from dataclasses import replace

import cv2
import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.match3.position import MULTIPLIER, UNKNOWN, WALLS, Position, and_above
from gridsight.match3.sight.gem_classes import PLAIN
from gridsight.match3.sight.kinds import Kinds, Reading, learn_kinds
from gridsight.match3.sight.reader import why_not_a_board
from gridsight.match3.sight.sighting import Sighting, sight
from gridsight.vision.lattice import Lattice

_PASSING_SECONDS = 0.7
"""A cell that stays unknown for longer is covered, not moving, and so is a line that stays."""
_RELEARN_SECONDS = 1.0
_SURE = 0.9


class Tracker:
    def __init__(self, lattice: Lattice, kinds: Kinds, frame: Image, now: float) -> None:
        self._lattice, self._kinds = lattice, kinds
        self._frame, self._seen = frame, sight(frame, lattice)
        self._may_be_wall = np.ones(lattice.rows * lattice.columns, np.bool_)
        self._walls: set[Cell] = set()
        self.position = self._read(kinds)
        self._cells = [(x, y) for y in range(lattice.rows) for x in range(lattice.columns)]
        self._since = dict.fromkeys(self._cells, now)
        self._now = self._learned_at = now
        self._multiplier, self._offered = 1, 0

    def update(self, frame: Image, now: float) -> None:
        self._now = now
        if cv2.norm(frame, self._frame, cv2.NORM_INF):
            self._frame, self._seen = frame, sight(frame, self._lattice)
            self._take(self._read(self._kinds))
        if now - self._learned_at > _RELEARN_SECONDS and self._has_strangers(self._seen):
            self._relearn()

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

    def _read(self, kinds: Kinds) -> Position:
        """Reads the cells.

        A gap between falling gems looks like a hole, so a cell that has held a gem is none.
        The last blockers of a level are rare, but are not doubted where they have been seen.
        """
        likeliest, doubtful = kinds.read(self._seen, self._may_be_wall)
        reading = Reading(likeliest, doubtful - (self._walls & likeliest.cells(WALLS)))
        self._walls |= reading.position.cells(WALLS)
        self._may_be_wall &= np.isin(list("".join(reading.position.rows)), list(WALLS + UNKNOWN))
        return reading.position

    def _age(self, cell: Cell) -> float:
        return self._now - self._since[cell]

    def _take(self, position: Position) -> None:
        old, new = "".join(self.position.rows), "".join(position.rows)
        for cell, before, after in zip(self._cells, old, new, strict=True):
            if before != after:
                self._since[cell] = self._now
        # A multiplier gem shows the next value; once none is left, it has been collected.
        if any(gem.kind == MULTIPLIER for gem in position.specials):
            self._multiplier, self._offered = position.multiplier, position.multiplier + 1
        elif self._offered:
            self._multiplier = self._offered
        self.position = replace(position, multiplier=self._multiplier)

    def _has_strangers(self, seen: Sighting) -> bool:
        """Says whether there are plain gems of no known kind, as when a new level adds one."""
        return any(seen.chances[y * seen.width + x, PLAIN] > _SURE for x, y in self.covered())

    def _relearn(self) -> None:
        self._learned_at = self._now
        if kinds := learn_kinds(self._seen):
            position = self._read(kinds)
            fewer = len(position.cells(UNKNOWN)) < len(self.position.cells(UNKNOWN))
            if fewer and not why_not_a_board(position):
                self._kinds = kinds
                self._take(position)
