"""The guard that every click and key passes, so that input reaches the game and nothing else."""

import logging
from collections import deque
from itertools import takewhile

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button, Frame, Screen, Window
from gridsight.screens.aim import is_near, pointer_error

_ECHOES = 16
"""A busy desktop may report the pointer at any of that many places that it was last sent to."""
_ARRIVAL_SECONDS = 2.0
_FOCUS_SECONDS = 1.0
_SETTLING_SECONDS = 0.25
_DRAG_STEPS, _DRAG_STEP_SECONDS = 4, 0.03

_log = logging.getLogger(__name__)


class Guard:
    """Watches for the stop key from the start, and for the person's hand from the first click."""

    def __init__(self, screen: Screen, control: Control) -> None:
        self.screen, self.control = screen, control
        self._window: Window | None = None
        self._pointer: Point | None = None
        self._sent_to: deque[Point] = deque(maxlen=_ECHOES)
        self._had_focus = False
        self._pauses = control.pauses_sat_out
        control.watch(self._interruption)

    def _interruption(self) -> str | None:
        control = self.control
        if self.screen.hot_keys.stop_key_pressed():
            return f"{self.screen.hot_keys.stop_key} was pressed"
        if self.screen.hot_keys.pause_key_pressed():
            (control.resume if control.paused else control.pause)()
            _log.info(
                f"Paused; {self.screen.hot_keys.pause_key} resumes."
                if control.paused
                else "Resumed."
            )
        if control.held:
            self.release_mouse()
        if self._mouse_was_taken():
            if not control.mouse_pauses:
                return "the mouse was moved"
            control.pause()
        return None

    def _mouse_was_taken(self) -> bool:
        if not (self._pointer and (now := self.screen.input.pointer())):
            return False
        return not any(is_near(now, place) for place in (self._pointer, *self._sent_to))

    def window_box(self) -> Box:
        """Gives the part of the game's window that is on the screen."""
        return self.window.box.overlap(self.screen.frames.area())

    def preview(self) -> Frame | None:
        """Gives a cheap picture of the game for onlookers, or None while it is out of place."""
        if self.screen.frames.streams:
            return self.screen.frames.latest_png()
        shown = self._window and self.in_place() and not self.window_box().empty
        return self.screen.frames.grab(self.window_box()) if shown else None

    def sit_out_a_pause(self) -> bool:
        """Waits while the person plays. Says whether they have, since it was last asked."""
        self.control.sit_out_a_pause()
        if self._pauses == self.control.pauses_sat_out:
            return False
        self._pauses = self.control.pauses_sat_out
        self._let_the_mouse_settle()
        if self._had_focus and not self.dialogs():
            self.focus(self.window)
        return True

    def _let_the_mouse_settle(self) -> None:
        """Waits for the pointer to rest, since the hand that resumed play may still be on it."""
        last = None
        for _ in self.control.polls(_ARRIVAL_SECONDS, _SETTLING_SECONDS):
            if (now := self.screen.input.pointer()) == last:
                return
            last = now

    @property
    def window(self) -> Window:
        assert self._window, "no game has been seen yet"
        return self._window

    @property
    def pointer(self) -> Point | None:
        """Gives the place where the bot last put the pointer."""
        return self._pointer

    def release_mouse(self) -> None:
        """Lets the person move the mouse until the next click, since they have been asked to
        act."""
        self._pointer = None

    def trust(self, window: Window) -> None:
        """Confines input to `window`, where it is now, because a board has just been seen in it."""
        self._window = window
        self._had_focus |= self.screen.windows.focused() == window.id

    def has_focus(self) -> bool:
        """Says whether the game has the focus, or is one of those that never take it."""
        return not self._had_focus or self.screen.windows.focused() == self.window.id

    def in_place(self) -> bool:
        box = self.screen.windows.box_of(self.window.id)
        if box is None:
            raise NoBoard("the game's window was closed; start the game again")
        return box == self.window.box

    def reaches(self, point: Point) -> bool:
        return self.screen.windows.window_at(point) == self.window.id

    def covered(self, box: Box, step: int) -> bool:
        """Says whether another window lies over any of `box`, sampled every `step` pixels."""
        box = box.overlap(self.window.box).overlap(self.screen.frames.area())
        for other in self.screen.windows.list_windows():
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
        above = takewhile(lambda other: other.id != window.id, self.screen.windows.list_windows())
        return any(not other.box.overlap(window.box).empty for other in above)

    def dialogs(self) -> list[Window]:
        """Gives the game's own dialogs, the front one first."""
        family, found = {self.window.id}, []
        for window in reversed(self.screen.windows.list_windows()):
            if window.parent in family and not window.box.empty:
                family.add(window.id)
                found.append(window)
        return found[::-1]

    def click(self, point: Point, button: Button = Button.PRIMARY, seconds: float = 0) -> bool:
        """Clicks on the game, with the button down for `seconds`, and says whether it did.

        It does not if the game has moved, has lost the focus or is covered there, or if the person
        has had a turn since it was seen.
        """
        if not self._approach(point):
            return False
        if seconds:
            return self._press_slowly(point, button, seconds)
        self.screen.input.click(point, button)
        self._pointer = point
        return True

    def _press_slowly(self, point: Point, button: Button, seconds: float) -> bool:
        """Rests on the point first, for a game that looks at the mouse only once a frame."""
        self.screen.input.move(point)
        self._pointer = point
        self.control.sleep(min(seconds, _DRAG_STEP_SECONDS))
        if self.control.held or not self._may_touch(point):
            return False
        try:
            self.screen.input.hold(True, button)
            self.control.sleep(seconds)
        finally:
            self.screen.input.hold(False, button)
        return True

    def drag(self, start: Point, end: Point) -> bool:
        """Drags, with the checks of `click`. However it ends, the button is let go."""
        if not (self.reaches(end) and self._approach(start)):
            return False
        self.screen.input.move(start)
        self._pointer = start
        try:
            self.screen.input.hold(True)
            for step in range(1, _DRAG_STEPS + 1):
                self.control.sleep(_DRAG_STEP_SECONDS)
                pairs = zip(start, end, strict=True)
                point = Point(*(at + (to - at) * step // _DRAG_STEPS for at, to in pairs))
                if self.control.held or not self._may_touch(point):
                    return False
                self.move(point)
            self.control.sleep(_DRAG_STEP_SECONDS)
        finally:
            self.screen.input.hold(False)
        return True

    def _approach(self, point: Point) -> bool:
        if self.sit_out_a_pause() or not self.has_focus():
            return False
        if self.screen.input.pointer():
            self.move(point)
        # The window is checked last, to leave it the least time in which to change.
        return not self.sit_out_a_pause() and self._may_touch(point)

    def _may_touch(self, point: Point) -> bool:
        return self.in_place() and self.reaches(point)

    def move(self, point: Point) -> None:
        """Returns once the pointer is there. A window manager may hold input back for a moment,
        and a press sent before the move has landed can land in the old place."""
        if self.screen.input.pointer() is None:
            self.screen.input.move(point)
            self._pointer = self._pointer and point
            return
        self._sent_to.append(point)
        for _ in self.control.polls(_ARRIVAL_SECONDS, 0.0002):
            self.screen.input.move(point)
            if is_near(point, self.screen.input.pointer()):
                self._pointer = self._pointer and point
                return
        raise pointer_error(point, self.screen.input.pointer())

    def press(self, chord: str, dialog: Window | None = None) -> bool:
        """Presses a key if the game, or that dialog of it, has the keyboard, and says whether it
        did."""
        target = dialog or self.window
        if self.sit_out_a_pause() or not self.focus(target):
            return False
        self.control.check()
        self.screen.input.press(chord)
        return True

    def focus(self, window: Window) -> bool:
        if self.screen.windows.focused() != window.id:
            self.screen.windows.bring_to_front(window)
        return any(
            self.screen.windows.focused() == window.id for _ in self.control.polls(_FOCUS_SECONDS)
        )
