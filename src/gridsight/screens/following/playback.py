"""Replays a trace through the real table and follower, with no screen and no waiting."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridsight.core.clock import FakeClock
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.geometry import Box, Point
from gridsight.core.player import Move
from gridsight.core.screen import Button, Frames, Image, Screen
from gridsight.core.table import Observation
from gridsight.screens.following.captions import Caption
from gridsight.screens.following.follower import Follower
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.following.trace_file import Asked, Moved, Patch, Shown, TraceFile
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from gridsight.vision.images import cropped, whole


class _Playback(Frames):
    """Shows what the table saw after each call, at the same pace. Its input goes nowhere."""

    attended, address = False, ""

    def __init__(self, file: TraceFile, clock: FakeClock) -> None:
        first, *rest = file.index.events
        assert isinstance(first, Patch)
        self._file, self._clock, self._events = file, clock, deque(rest)
        self._window, self._lead = file.picture(first).copy(), first.at
        self.title = file.index.title
        self._captions: list[Caption] = []
        self._alerts: list[str] = []

    def next_call(self) -> Asked | Moved | None:
        """Skips to the next call on the table."""
        self._catch_up(float("inf"))
        if not self._events:
            return None
        call = self._events.popleft()
        assert isinstance(call, Asked | Moved)
        self._lead = call.at - self._clock.now()
        return call

    def _catch_up(self, until: float | None = None) -> None:
        # A picture is stamped once it has been taken, a moment after it was there to be seen.
        until = until or self._clock.now() + self._lead
        while self._events and isinstance(event := self._events[0], Patch | Shown):
            # A page's words are asked for just after its picture, and belong to it.
            if isinstance(event, Patch) and event.at > until:
                return
            self._show(event)
            self._events.popleft()

    def _show(self, event: Patch | Shown) -> None:
        if isinstance(event, Shown):
            self._captions = self._captions if event.captions is None else event.captions
            self._alerts += event.alerts
            return
        patch = self._file.picture(event)
        place = whole(patch).moved(event.left, event.top)
        if place.overlap(self.area()) != place:
            raise BadInput(
                f"the trace's {event.picture} lies outside its window; give a whole trace"
            )
        self._window[place.top : place.bottom, place.left : place.right] = patch

    def area(self) -> Box:
        return whole(self._window)

    def grab(self, box: Box) -> Image:
        self._catch_up()
        return cropped(self._window, box).copy()

    def captions(self) -> list[Caption]:
        return self._captions

    def take_alerts(self) -> list[str]:
        alerts, self._alerts = self._alerts, []
        return alerts

    def move(self, point: Point) -> None:
        """Does nothing, as the other members of `Input` do."""

    def click(self, point: Point, button: Button) -> None: ...

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None: ...

    def press(self, chord: str) -> None: ...

    def pointer(self) -> None:
        return None


@dataclass(frozen=True)
class Replayed:
    """One call on the table, made again."""

    call: Asked | Moved
    seen: Observation[Any] | None = None

    @property
    def differs(self) -> bool:
        """Says whether the board is now read otherwise than it was, where both were at rest."""
        if not isinstance(self.call, Asked) or not self.seen or not self.call.rows:
            return False
        rows_differ = list(self.seen.position.rows) != self.call.rows and not self.seen.moving
        return rows_differ or self.seen.result != self.call.result


def replay(file: TraceFile, follower: Follower[Any, Any]) -> Iterator[Replayed]:
    """Makes the traced calls again. Raises `NoBoard` if the table fails, as it may have then."""
    playback = _Playback(file, clock := FakeClock())
    screen = Screen(playback, playback)
    follower.habits.update(file.index.habits)
    table = ScreenTable(Guard(screen, Control(clock=clock)), Target(), follower)
    seen = table.observe()
    while call := playback.next_call():
        if isinstance(call, Moved):
            if not all(map(seen.position.holds, call.cells)):
                raise BadInput(
                    "the trace has a move off the board that is read; give a whole trace"
                )
            table.perform(Move(call.action, tuple(call.cells), guess=call.guess))
            yield Replayed(call)
        elif call.kind == "restart":
            table.restart()
            yield Replayed(call)
        else:
            seen = table.observe()
            # Frames are not met at quite the same moments, so a moving board may show sooner.
            while seen.moving and (call.result or not call.rows):
                seen = table.observe()
            yield Replayed(call, seen)
