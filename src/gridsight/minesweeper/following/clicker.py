"""Makes a game's clicks, and learns from their effect how it likes its input."""

from enum import StrEnum
from typing import NamedTuple

from gridsight.core.geometry import Point
from gridsight.core.screen import Button
from gridsight.screens.following.follower import Habits
from gridsight.screens.following.gestures import Gestures, Tap, Wait


class _Pace(NamedTuple):
    held: float
    gap: float


_PACES = {"quick": _Pace(0, 0), "steady": _Pace(0.06, 0.03), "slow": _Pace(0.2, 0.15)}
_ORDER = list(_PACES)
_LONG_PRESS, _TOGGLE_SECONDS = 0.8, 0.15
_FAILURES_BEFORE_SLOWING = 2


class Flagging(StrEnum):
    RIGHT_CLICK = "right-click"
    FLAG_MODE = "flag-mode"
    LONG_PRESS = "long-press"
    NONE = "none"


class Clicker:
    def __init__(self, habits: Habits) -> None:
        self._habits = habits
        self._pace: int | None = None
        self._worked = False
        self._failures = 0
        self.flagging: Flagging | None = None
        """The way that has been seen to flag in this run."""
        self.untried = [Flagging.RIGHT_CLICK, Flagging.FLAG_MODE, Flagging.LONG_PRESS]
        self.tried_twice: set[Flagging] = set()
        self.toggles: tuple[Point, Point] | None = None
        """The buttons that turn the flag mode on and off."""
        self.chords: bool | None = None
        """Whether a click on a number opens its neighbours, if that is known."""
        self.loses_clicks = self.flags_are_in_doubt = False
        self.wants_flags = False
        """Whether the game has been seen to wait, when it was cleared, for its flags."""

    @property
    def pace(self) -> int:
        if self._pace is None:
            remembered = self._habits.get("press")
            self._pace = _ORDER.index(remembered) if remembered in _ORDER else 0
        return self._pace

    def open(self, point: Point, attempt: int = 0) -> Gestures:
        """Gives a click. Each later `attempt` at the same one is longer and slower."""
        return self._tap(point, Button.PRIMARY, attempt)

    def mark(self, point: Point, attempt: int = 0, way: Flagging | None = None) -> Gestures:
        """Gives the gestures that put a flag on, or take one off. A right click is always safe."""
        match way or self.flagging:
            case Flagging.LONG_PRESS:
                return [Tap(point, seconds=_LONG_PRESS), Wait(_TOGGLE_SECONDS)]
            case Flagging.FLAG_MODE if self.toggles:
                on, off = (self.open(toggle, attempt=1) for toggle in self.toggles)
                rest = Wait(_TOGGLE_SECONDS)
                return [*on, rest, *self.open(point, attempt), rest, *off, rest]
            case _:
                return self._tap(point, Button.SECONDARY, attempt)

    def _tap(self, point: Point, button: Button, attempt: int) -> Gestures:
        pace = _PACES[_ORDER[min(self.pace + attempt, len(_ORDER) - 1)]]
        tap = Tap(point, button, pace.held)
        return [tap, Wait(pace.gap)] if pace.gap else [tap]

    def learn(self, attempt: int) -> None:
        """Learns from clicks that were all answered by that attempt.

        A pace that has never worked is given up for good. One that has is given up for this run if
        it keeps failing.
        """
        if not attempt:
            self._worked, self._failures = True, 0
            return
        self.loses_clicks, self._failures = True, self._failures + 1
        slower = min(self.pace + attempt, len(_ORDER) - 1)
        if not self._worked:
            self._pace, self._habits["press"] = slower, _ORDER[slower]
        elif self._failures >= _FAILURES_BEFORE_SLOWING:
            self._pace, self._failures = slower, 0

    @property
    def remembered_flagging(self) -> Flagging | None:
        remembered = self._habits.get("flags")
        return next((way for way in Flagging if way == remembered), None)

    def learn_flagging(self, way: Flagging) -> None:
        self.flagging = way
        if way in (Flagging.FLAG_MODE, Flagging.LONG_PRESS):
            self._habits["flags"] = way
        else:
            self._habits.pop("flags", None)
