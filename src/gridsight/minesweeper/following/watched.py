"""One game that a person plays. Their clicks are not known, so each new picture is read whole."""

from typing import Any

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.screen import Image
from gridsight.core.table import Observation, Result
from gridsight.minesweeper.following.changes import signs_of
from gridsight.minesweeper.following.lessons import Lessons
from gridsight.minesweeper.following.memory import Memory
from gridsight.minesweeper.following.readings import (
    keeps_the_numbers,
    with_total_of,
    without_pressed_tiles,
)
from gridsight.minesweeper.position import COVERED, DIGITS, HIDDEN, Position
from gridsight.minesweeper.sight.masks import beside, joined_to
from gridsight.minesweeper.sight.naming import EMPTY, among
from gridsight.minesweeper.sight.profiles import template_of
from gridsight.minesweeper.sight.reader import Candidate, without_cut_edges
from gridsight.screens.following.follower import STALE, Scene, Stale, Unreadable
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.finder import board_share
from gridsight.vision.motion import differ
from gridsight.vision.shifts import are_alike
from gridsight.vision.similarity import cluster

_WHOLE_BOARD, _RESTLESS_SECONDS = 0.85, 0.5
_SAME_LOOK, _MOST_HELD_DOWN = 5, 9


class WatchedGame:
    def __init__(self, memory: Memory, scene: Scene[Candidate]) -> None:
        self._memory, self._position, self._read = memory, scene.board.position, scene.frame
        self._learn_the_hidden_tiles(scene)
        self._last = scene.frame
        self._unread_since: float | None = None
        self._flush_sides = scene.board.grid.flush_sides
        self._share = _WHOLE_BOARD * board_share(scene.frame, scene.lattice_in_frame)

    @property
    def observation(self) -> Observation[Position]:
        state = self._position.state
        return Observation(self._position, None if state == "playing" else Result(state))

    def see(self, frame: Image, now: float) -> Stale | None:
        """Waits for a new picture to hold for two frames, since the first may be half drawn."""
        last, self._last = self._last, frame
        if are_alike(frame, self._read):
            self._unread_since = None
            return None
        self._unread_since = now if self._unread_since is None else self._unread_since
        is_restless = now - self._unread_since > _RESTLESS_SECONDS
        return STALE if are_alike(frame, last) or is_restless else None

    def _learn_the_hidden_tiles(self, scene: Scene[Any]) -> None:
        """Learns a fresh board anew each time, but not the few tiles that a person holds down."""
        if self._position.count(DIGITS):
            return
        tiles = scene.lattice_in_frame.tiles(scene.frame, TILE_SIDE)
        looks = cluster(template_of(tiles), _SAME_LOOK)[0]
        usual = np.bincount(looks)[looks] > _MOST_HELD_DOWN
        self._memory.lessons = Lessons()
        self._memory.lessons.learn(tiles[usual], np.full(usual.sum(), HIDDEN))

    def _learn_the_zeros(self, scene: Scene[Any]) -> None:
        """Learns a flood's plain tiles, which one picture alone may take for hidden ones.

        They are unlike the hidden tile, and are walled in by numbers that came with them.
        """
        lessons, before = self._memory.lessons, self._position
        if not lessons.profile or "0" in lessons.profile.signs:
            return
        tiles, old = scene.lattice_in_frame.tiles(scene.frame, TILE_SIDE), signs_of(before)
        recalled = lessons.recall(tiles).reshape(old.shape)
        if not (recalled == HIDDEN).any():
            return
        names = self._memory.network.name(tiles).signs.reshape(old.shape)
        plain, numbers = (names == EMPTY) & (recalled == ""), among(names, DIGITS[1:])
        zeros = plain & ~joined_to(beside(~plain & ~numbers), plain)
        wall = beside(zeros) & numbers
        if wall.any() and among(old, COVERED)[wall].all():
            lessons.learn(tiles[zeros.ravel()], np.full(zeros.sum(), "0"))

    def _is_only_held_down(self, scene: Scene[Any]) -> bool:
        """Says whether all that has changed is a few hidden tiles that now look like zeros."""
        lattice, signs = scene.lattice_in_frame, signs_of(self._position)
        tiles = lattice.tiles(scene.frame, TILE_SIDE)
        looks = self._memory.lessons.recall(tiles).reshape(signs.shape)
        held = (signs == HIDDEN) & (looks == "0")
        changed = differ(tiles, lattice.tiles(self._read, TILE_SIDE)).reshape(signs.shape)
        return bool(0 < held.sum() <= _MOST_HELD_DOWN and not (changed & ~held).any())

    def study(self, scene: Scene[Any]) -> Observation[Position]:
        """Raises `Unreadable` while the board is hidden, and `NoBoard` once it is another game."""
        self._learn_the_zeros(scene)
        if self._is_only_held_down(scene):
            return self.observation
        before, reading = self._position, self._memory.read_afresh(scene)
        if board_share(scene.frame, scene.lattice_in_frame) < self._share:
            raise Unreadable("the board has moved, or something lies over it")
        if reading.state == "playing":
            if before.state != "playing" or not keeps_the_numbers(before, reading):
                raise NoBoard("a new game has begun")
            if reading.doubtful - before.doubtful:
                raise Unreadable("a tile cannot be read")
            reading = without_pressed_tiles(before, reading)
        reading = without_cut_edges(with_total_of(before, reading), self._flush_sides)
        self._position, self._read, self._unread_since = reading, scene.frame, None
        return self.observation
