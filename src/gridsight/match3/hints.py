"""Follows a person's game and works out hints. Nothing here can click or press a key."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import replace

from gridsight.core.control import Control
from gridsight.core.game import PlayOptions, Report
from gridsight.core.geometry import Box
from gridsight.core.screen import Screen
from gridsight.match3 import formats, terminal
from gridsight.match3.answer import load_search, solve
from gridsight.match3.position import Position
from gridsight.match3.rules import Rules, rules_for
from gridsight.match3.seating import page_for
from gridsight.match3.sight.reader import Candidate, has_specials, read_screenshot, why_not_a_board
from gridsight.match3.sight.tracker import Tracker
from gridsight.screens.desktop import open_desktop
from gridsight.screens.targets import Target
from gridsight.screens.watching import sightings

_FRAME_SECONDS = 0.1
_GONE_SECONDS = 1.5


def open_screen(options: PlayOptions) -> AbstractContextManager[Screen]:
    return closing(open_desktop()) if options.desktop else page_for(options)


class Onlooker:
    def __init__(
        self, screen: Screen, target: Target, rules: Rules | None, control: Control
    ) -> None:
        self._screen, self._target, self._rules, self._control = screen, target, rules, control
        target.check(screen)
        load_search()

    def reports(self) -> Iterator[Report]:
        """One for each change: a new hint, or why there is none."""
        last: object = None
        for seen in sightings(
            self._screen, self._target, self._control, read_screenshot, self._follow
        ):
            if (key := seen if isinstance(seen, str) else seen.rows) != last:
                yield Report.waiting(seen) if isinstance(seen, str) else hints_for(seen)
            last = key

    def _follow(self, board: Candidate, area: Box) -> Iterator[Position]:
        """Each time that the board comes to rest, until it is lost from view."""
        screen, box = self._screen, board.lattice.box.moved(area.left, area.top).overlap(area)
        lattice = board.lattice.moved(area.left - box.left, area.top - box.top)
        owner = screen.window_at(box.centre)
        title = next((window.title for window in screen.windows() if window.id == owner), "")
        seen_at, specials = time.monotonic(), False
        tracker = Tracker(lattice, board.kinds, screen.grab(box), seen_at)
        for _ in self._control.polls(float("inf"), _FRAME_SECONDS):
            tracker.update(screen.grab(box), now := time.monotonic())
            if not why_not_a_board(position := tracker.position):
                seen_at = now
                if not tracker.moving(0):
                    specials = specials or has_specials(position)
                    yield replace(position, rules=(self._rules or rules_for(title, specials)).name)
            elif now - seen_at > _GONE_SECONDS:
                return


def hints_for(position: Position) -> Report:
    answer = solve(position)
    data = {
        "position": formats.position_to_json(position),
        "answer": formats.answer_to_json(answer),
    }
    return Report(data, lambda: terminal.show_hint(answer))
