"""The guard that every click and key passes, so that input reaches the game and nothing else."""

import logging
from itertools import takewhile

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard, Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button, Screen, Window

_TREMBLE = 3
"""Pixels that a resting mouse may drift."""
_ARRIVAL_SECONDS = 2.0
_FOCUS_SECONDS = 1.0

_log = logging.getLogger(__name__)


class Guard:
    """Watches for the stop key from the start, and for the person's hand from the first click."""

    def __init__(self, screen: Screen, control: Control) -> None:
        self.screen, self.control = screen, control
        self._window: Window | None = None
        self._pointer: Point | None = None
        self._heading_for: Point | None = None
        self._paused = False
        control.watch(self._interruption)

    def _interruption(self) -> str | None:
        if self.screen.stop_key_pressed():
            return f"{self.screen.stop_key} was pressed"
        if self.screen.pause_key_pressed():
            self._toggle_pause()
        if self._pointer and (now := self.screen.pointer()):
            ours = _near(now, self._pointer) or _near(now, self._heading_for)
            return None if ours else "the mouse was moved"
        return None

    def _toggle_pause(self) -> None:
        self._paused = not self._paused
        self.release_mouse()
        _log.info(f"Paused; {self.screen.pause_key} resumes." if self._paused else "Resumed.")

    def window_box(self) -> Box:
        """The part of the game's window that is on the screen."""
        return self.window.box.overlap(self.screen.area())

    def sit_out_a_pause(self) -> bool:
        """Waits while the person plays. Says whether they did."""
        self.control.check()
        waited = self._paused
        while self._paused:
            # A page hears its keys only while it is being asked for something.
            self.screen.grab(self.window_box())
            self.control.sleep(0.05)
        return waited

    @property
    def window(self) -> Window:
        assert self._window, "no game has been seen yet"
        return self._window

    @property
    def pointer(self) -> Point | None:
        """Where the bot last put the pointer."""
        return self._pointer

    def release_mouse(self) -> None:
        """The person has been asked to act, so until the next click they may move the mouse."""
        self._pointer = None

    def trust(self, window: Window) -> None:
        """Confines input to `window`, where it is now, because a board has just been seen in it."""
        self._window = window

    def in_place(self) -> bool:
        box = self.screen.box_of(self.window.id)
        if box is None:
            raise NoBoard("the game's window was closed; start the game again")
        return box == self.window.box

    def reaches(self, point: Point) -> bool:
        return self.screen.window_at(point) == self.window.id

    def covered(self, box: Box, step: int) -> bool:
        """Whether another window lies over any of `box`, sampled every `step` pixels."""
        box = box.overlap(self.window.box).overlap(self.screen.area())
        for other in self.screen.windows():
            if other.id == self.window.id:
                break
            # Its box may be mostly shadow, so ask where a click would really go.
            shared = other.box.overlap(box)
            xs = {*range(shared.left, shared.right, step), shared.centre.x, shared.right - 1}
            ys = {*range(shared.top, shared.bottom, step), shared.centre.y, shared.bottom - 1}
            if not shared.empty and not all(self.reaches(Point(x, y)) for x in xs for y in ys):
                return True
        return False

    def under_another(self, window: Window) -> bool:
        above = takewhile(lambda other: other.id != window.id, self.screen.windows())
        return any(not other.box.overlap(window.box).empty for other in above)

    def dialogs(self) -> list[Window]:
        """The game's own dialogs, the front one first."""
        family, found = {self.window.id}, []
        for window in reversed(self.screen.windows()):
            if window.parent in family and not window.box.empty:
                family.add(window.id)
                found.append(window)
        return found[::-1]

    def click(self, point: Point, button: Button = Button.PRIMARY) -> bool:
        """False, with no button pressed, if the game has moved or is covered there, or if the
        person has had a turn since it was seen."""
        if allowed := self._approach(point):
            self.screen.click(point, button)
            self._pointer = point
        return allowed

    def drag(self, start: Point, end: Point) -> bool:
        """As `click`."""
        if allowed := self.reaches(end) and self._approach(start):
            self.screen.drag(start, end)
            self._pointer = end
            self.move(end)
        return allowed

    def _approach(self, point: Point) -> bool:
        if self.sit_out_a_pause():
            return False
        if self.screen.pointer():
            self.move(point)
        return self.in_place() and self.reaches(point) and not self.sit_out_a_pause()

    def move(self, point: Point) -> None:
        """Returns once the pointer is there. A window manager may hold input back for a moment,
        and a press sent before the move has landed can land in the old place."""
        if self.screen.pointer() is None:
            self.screen.move(point)
            return
        self._heading_for = point
        for _ in self.control.polls(_ARRIVAL_SECONDS, 0.0002):
            self.screen.move(point)
            if _near(point, self.screen.pointer()):
                self._pointer = self._pointer and point
                return
        raise Unavailable("the pointer does not go where it is sent; let go of the mouse and retry")

    def press(self, chord: str, dialog: Window | None = None) -> bool:
        """False, with nothing sent, unless the game (or that dialog of it) has the keyboard."""
        target = dialog or self.window
        if self.sit_out_a_pause() or not self.focus(target):
            return False
        self.control.check()
        self.screen.press(chord)
        return True

    def focus(self, window: Window) -> bool:
        if self.screen.focused() != window.id:
            self.screen.bring_to_front(window)
        return any(self.screen.focused() == window.id for _ in self.control.polls(_FOCUS_SECONDS))


def _near(point: Point, other: Point | None) -> bool:
    return other is not None and max(abs(point.x - other.x), abs(point.y - other.y)) <= _TREMBLE
