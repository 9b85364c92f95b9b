"""The desktop on X11: XTEST for input."""

import logging
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from Xlib import XK, X, display, error
from Xlib.ext import xtest

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, Frames, Image, Window
from gridsight.screens.capture import Capture
from gridsight.screens.releaser import Releaser
from gridsight.screens.x11_windows import X11Windows

_log = logging.getLogger(__name__)

_KEY_NAMES = {"Control": "Control_L", "Enter": "Return"}
_BUTTONS_DOWN = X.Button1Mask | X.Button3Mask
_RELEASE_SECONDS = 2.0
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)


class X11Screen(Frames):
    def __init__(self, stop_key: str | None) -> None:
        self._display = connect()
        self._root = self._display.screen().root
        self._capture = Capture(pixels_per_unit=1)
        self._windows = X11Windows(self._display)
        self.stop_key = stop_key if stop_key and self._grab_key(stop_key, "stop") else None
        self.pause_key = PAUSE_KEY if stop_key and self._grab_key(PAUSE_KEY, "pause") else None
        self._pressed: set[int] = set()
        self._releaser = Releaser()

    def _keycode(self, name: str) -> int:
        return int(self._display.keysym_to_keycode(XK.string_to_keysym(_KEY_NAMES.get(name, name))))

    def _grab_key(self, key: str, verb: str) -> bool:
        taken = error.CatchError(error.BadAccess)
        for locks in _LOCKS:
            modes = (X.GrabModeAsync, X.GrabModeAsync)
            self._root.grab_key(self._keycode(key), locks, False, *modes, onerror=taken)
        self._display.sync()
        if taken.get_error():
            _log.warning("Another program holds %s, so that key cannot %s the bot.", key, verb)
        return not taken.get_error()

    def scaling(self) -> str:
        return f"{self._capture.scale}, as always on X11"

    def area(self) -> Box:
        return self._capture.area()

    def grab(self, box: Box) -> Image:
        return self._capture.grab(box)

    def move(self, point: Point) -> None:
        with connected():
            xtest.fake_input(self._display, X.MotionNotify, x=point.x, y=point.y)
            self._display.sync()

    def click(self, point: Point, button: Button) -> None:
        with connected():
            physical = self._physical(button)
            xtest.fake_input(self._display, X.MotionNotify, x=point.x, y=point.y)
            xtest.fake_input(self._display, X.ButtonPress, physical)
            xtest.fake_input(self._display, X.ButtonRelease, physical)
            # A window manager freezes input while it looks at a press. A move sent before the
            # release has got through would carry the release along to the next cell.
            deadline = time.monotonic() + _RELEASE_SECONDS
            while self._root.query_pointer().mask & _BUTTONS_DOWN and time.monotonic() < deadline:
                time.sleep(0.0001)

    def _physical(self, button: Button) -> int:
        """Gives the button's number. A left-handed mapping turns 1 into 3, for XTEST too."""
        wanted = 1 if button is Button.PRIMARY else 3
        return list(self._display.get_pointer_mapping()).index(wanted) + 1

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        with connected(), self._releaser.tracking(down, button):
            kind = X.ButtonPress if down else X.ButtonRelease
            xtest.fake_input(self._display, kind, self._physical(button))
            self._display.sync()

    def press(self, chord: str) -> None:
        with connected():
            keycodes = [self._keycode(name) for name in chord.split("+")]
            for keycode in keycodes:
                xtest.fake_input(self._display, X.KeyPress, keycode)
            for keycode in reversed(keycodes):
                xtest.fake_input(self._display, X.KeyRelease, keycode)
            self._display.sync()

    def pointer(self) -> Point:
        with connected():
            reply = self._root.query_pointer()
        return Point(reply.root_x, reply.root_y)

    def stop_key_pressed(self) -> bool:
        return self._was_pressed(self.stop_key)

    def pause_key_pressed(self) -> bool:
        return self._was_pressed(self.pause_key)

    def _was_pressed(self, key: str | None) -> bool:
        with connected():
            events = [self._display.next_event() for _ in range(self._display.pending_events())]
        self._pressed |= {event.detail for event in events if event.type == X.KeyPress}
        pressed = self._pressed & {self._keycode(key) if key else 0}
        self._pressed -= pressed
        return bool(pressed)

    def list_windows(self) -> list[Window]:
        with connected():
            return self._windows.all()

    def window_at(self, point: Point) -> int | None:
        with connected():
            return self._windows.at(point)

    def box_of(self, window: int) -> Box | None:
        with connected():
            return self._windows.box_of(window)

    def focused(self) -> int | None:
        with connected():
            return self._windows.focused()

    def bring_to_front(self, window: Window) -> None:
        with connected():
            self._windows.activate(window.id)

    def close(self) -> None:
        self._releaser.close()
        with suppress(Exception):  # The server may be gone already.
            self._capture.close()
            self._display.close()


def connect() -> Any:
    try:
        connection = display.Display()
    except (error.DisplayError, error.XauthError, OSError, OverflowError):
        raise Unavailable(
            f"the display {os.environ.get('DISPLAY')} cannot be opened; correct DISPLAY"
        ) from None
    if not connection.has_extension("XTEST"):
        raise Unavailable("this X server lacks XTEST, so the mouse cannot be moved; enable it")
    # Windows close at any moment; requests that then fail have nothing to report.
    connection.set_error_handler(lambda *_: None)
    return connection


@contextmanager
def connected() -> Iterator[None]:
    try:
        yield
    except error.ConnectionClosedError:
        raise Unavailable("the display was closed; start it again") from None
