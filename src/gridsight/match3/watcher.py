"""Follows a person's game on a screen. Nothing here can click or press a key."""

import time
from collections.abc import Iterator
from dataclasses import replace

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError
from gridsight.core.geometry import Box
from gridsight.core.screen import Screen
from gridsight.match3.answer import load_search
from gridsight.match3.position import Position
from gridsight.match3.rules import Rules, rules_for
from gridsight.match3.sight.reader import Candidate, has_specials, read_screenshot, why_not_a_board
from gridsight.match3.sight.tracker import Tracker
from gridsight.screens.targets import Target
from gridsight.screens.watching import follow_boards

_FRAME_SECONDS = 0.1
_GONE_SECONDS = 1.5


class Watcher:
    def __init__(
        self, screen: Screen, target: Target, rules: Rules | None, control: Control
    ) -> None:
        self._screen, self._target, self._rules, self._control = screen, target, rules, control
        load_search()

    def positions(self) -> Iterator[Position | GridsightError]:
        """Yields each position whose gems are new, or why none can be seen."""
        return follow_boards(
            self._screen,
            self._target,
            self._control,
            read_screenshot,
            self._follow,
            key=lambda position: position.rows,
        )

    def _follow(self, board: Candidate, area: Box) -> Iterator[Position]:
        """Yields the position whenever the board comes to rest, until it is lost from view."""
        screen, box = self._screen, board.lattice.box.moved(area.left, area.top).overlap(area)
        lattice = board.lattice.moved(area.left - box.left, area.top - box.top)
        owner = screen.windows.window_at(box.centre)
        title = next(
            (window.title for window in screen.windows.list_windows() if window.id == owner), ""
        )
        seen_at, specials = time.monotonic(), False
        tracker = Tracker(lattice, board.kinds, screen.frames.grab(box), seen_at)
        for _ in self._control.polls(float("inf"), _FRAME_SECONDS):
            tracker.update(screen.frames.grab(box), now := time.monotonic())
            if not why_not_a_board(position := tracker.position):
                seen_at = now
                if not tracker.moving(0):
                    specials = specials or has_specials(position)
                    yield replace(position, rules=(self._rules or rules_for(title, specials)).name)
            elif now - seen_at > _GONE_SECONDS:
                return
