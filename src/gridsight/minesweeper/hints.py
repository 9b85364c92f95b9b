"""Follows a person's game and works out hints. Nothing here can click or press a key."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from typing import Any

import cv2

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.game import PlayOptions, Report
from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Screen
from gridsight.minesweeper import formats, terminal
from gridsight.minesweeper.position import DIGITS, FLAG, Position
from gridsight.minesweeper.sight.reader import Candidate, read_screenshot, reread, without_cut_edges
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.solver.answer import solve
from gridsight.screens.desktop import open_desktop
from gridsight.screens.targets import Target
from gridsight.screens.watching import sightings
from gridsight.vision.finder import board_share

_FRAME_SECONDS = 0.1
_FRAMES_BEFORE_SEARCHING = 8
"""An animation may hide the board for this many frames before it counts as gone."""


def open_screen(options: PlayOptions) -> AbstractContextManager[Screen]:
    if options.desktop:
        return closing(open_desktop())
    from gridsight.minesweeper.tables.pages import page_for

    return page_for(options)


class Onlooker:
    def __init__(self, screen: Screen, options: PlayOptions, control: Control) -> None:
        self._screen, self._control, self._mines = screen, control, options.mines
        self._target = Target(options.window, options.region)
        self._target.check(screen)
        load_solver()

    def reports(self) -> Iterator[Report]:
        """One for each change: new hints, or why there are none."""
        last: Position | str | None = None
        find = partial(read_screenshot, mines=self._mines)
        for seen in sightings(self._screen, self._target, self._control, find, self._follow):
            if seen != last:
                yield Report.waiting(seen) if isinstance(seen, str) else hints_for(seen)
            last = seen

    def _follow(self, board: Candidate, area: Box) -> Iterator[Position]:
        """Until the board is lost from view, or a new game needs its size and total read."""
        yield board.position
        box = board.lattice.box.moved(area.left, area.top).overlap(area)
        lattice = board.lattice.moved(area.left - box.left, area.top - box.top)
        position, misses, read = board.position, 0, self._screen.grab(box)[:0]
        for _ in self._control.polls(float("inf"), _FRAME_SECONDS):
            frame = self._screen.grab(box)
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


def hints_for(position: Position) -> Report:
    answer = solve(position)
    data: dict[str, Any] = {
        "position": formats.position_to_json(position),
        "answer": formats.answer_to_json(answer, probabilities=True),
        "wrong_flags": [cell for cell in answer.safe if position[cell] == FLAG],
    }
    return Report(data, lambda: terminal.show_hint(position, answer))
