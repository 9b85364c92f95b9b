"""Follows a person's game on a screen. Nothing here can click or press a key."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import cv2

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, NoBoard
from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Screen
from gridsight.minesweeper.position import DIGITS, Position
from gridsight.minesweeper.sight.reader import Candidate, read_screenshot, reread, without_cut_edges
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.screens.targets import Target
from gridsight.screens.watching import follow_boards
from gridsight.vision.finder import board_share

_FRAME_SECONDS = 0.1
_FRAMES_BEFORE_SEARCHING = 8
"""An animation may hide the board for this many frames before it counts as gone."""


class Watcher:
    def __init__(self, screen: Screen, target: Target, mines: int | None, control: Control) -> None:
        self._screen, self._target, self._mines, self._control = screen, target, mines, control
        load_solver()

    def positions(self) -> Iterator[Position | GridsightError]:
        """Yields each new position, or why none can be seen."""
        find = partial(read_screenshot, mines=self._mines)
        return follow_boards(self._screen, self._target, self._control, find, self._follow)

    def _follow(self, board: Candidate, area: Box) -> Iterator[Position]:
        """Yields positions until the board is lost from view, or a new game must be read afresh."""
        yield board.position
        box = board.lattice.box.moved(area.left, area.top).overlap(area)
        lattice = board.lattice.moved(area.left - box.left, area.top - box.top)
        position, misses, read = board.position, 0, self._screen.frames.grab(box)[:0]
        for _ in self._control.polls(float("inf"), _FRAME_SECONDS):
            frame = self._screen.frames.grab(box)
            if not misses and _same(frame, read):
                continue
            read, misses = frame, misses + 1
            with suppress(NoBoard):
                now = reread(frame, lattice, board.namer, position.mines, position.mines_assumed)
                if not now.doubtful - position.doubtful and board_share(frame, lattice) > 0.85:
                    now = without_cut_edges(now, board.grid.flush_sides)
                    if now.count(DIGITS) < position.count(DIGITS) and now.state == "playing":
                        return
                    position, misses = now, 0
                    yield position
            if misses > _FRAMES_BEFORE_SEARCHING:
                return


def _same(frame: Image, other: Image) -> bool:
    return frame.shape == other.shape and cv2.norm(frame, other, cv2.NORM_INF) == 0
