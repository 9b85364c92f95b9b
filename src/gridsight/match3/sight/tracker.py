"""Reads a board in play from its frames, and learns new kinds of gem as they come."""

import cv2
import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.match3.position import UNKNOWN, WALLS, Position
from gridsight.match3.sight.gem_classes import PLAIN
from gridsight.match3.sight.kinds import Kinds, Reading, learn_kinds
from gridsight.match3.sight.motion import Motion
from gridsight.match3.sight.reader import why_not_a_board
from gridsight.match3.sight.sighting import Sighting, sight
from gridsight.vision.lattice import Lattice

_RELEARN_SECONDS = 1.0
_SURE = 0.9


class Tracker(Motion):
    def __init__(
        self, lattice: Lattice, kinds: Kinds, frame: Image, now: float, has_specials: bool = False
    ) -> None:
        self._lattice, self._kinds, self._has_specials = lattice, kinds, has_specials
        self._frame, self._seen = frame, sight(frame, lattice)
        self._may_be_wall = np.ones(lattice.rows * lattice.columns, np.bool_)
        self._walls: set[Cell] = set()
        self._reading = self._read(kinds)
        super().__init__(self._reading, now)
        self._learned_at = now

    def update(self, frame: Image, now: float) -> None:
        if cv2.norm(frame, self._frame, cv2.NORM_INF):
            self._frame, self._seen = frame, sight(frame, self._lattice)
            self._reading = self._read(self._kinds)
        self.take(self._reading, now)
        if now - self._learned_at > _RELEARN_SECONDS and self._has_strangers(self._seen):
            self._relearn()

    def _read(self, kinds: Kinds) -> Position:
        """Reads the cells.

        A gap between falling gems looks like a hole, so a cell that has held a gem is none.
        The last blockers of a level are rare, but are not doubted where they have been seen.
        """
        likeliest, doubtful = kinds.read(self._seen, self._may_be_wall, self._has_specials)
        reading = Reading(likeliest, doubtful - (self._walls & likeliest.cells(WALLS)))
        self._walls |= reading.position.cells(WALLS)
        self._may_be_wall &= np.isin(list("".join(reading.position.rows)), list(WALLS + UNKNOWN))
        return reading.position

    def _has_strangers(self, seen: Sighting) -> bool:
        """Says whether there are plain gems of no known kind, as when a new level adds one."""
        return any(seen.chances[y * seen.width + x, PLAIN] > _SURE for x, y in self.covered())

    def _relearn(self) -> None:
        self._learned_at = self._now
        if kinds := learn_kinds(self._seen):
            position = self._read(kinds)
            fewer = len(position.cells(UNKNOWN)) < len(self.position.cells(UNKNOWN))
            if fewer and not why_not_a_board(position):
                self._kinds, self._reading = kinds, position
                self.take(position, self._now)
