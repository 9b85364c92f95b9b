"""What Windows and macOS share: capture through mss, pointer and keys through pynput."""

import logging
import threading
from contextlib import ExitStack
from typing import Any

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, Frames, Image
from gridsight.screens.capture import Capture
from gridsight.screens.releaser import Releaser
from gridsight.screens.units import LogicalPoint

_LISTENER_SECONDS = 0.05

_log = logging.getLogger(__name__)


class PynputDesktop(Frames):
    """Works a desktop through pynput's `mouse` and `keyboard`. A subclass adds the windows."""

    shortcut_key = "ctrl"
    pause_key: str | None = PAUSE_KEY

    def __init__(self, stop_key: str | None, capture: Capture, mouse: Any, keyboard: Any) -> None:
        self.stop_key: str | None = stop_key
        self._capture, self._scale = capture, capture.scale
        self._buttons, self._keys = mouse.Button, keyboard.Key
        self._mouse, self._keyboard = mouse.Controller(), keyboard.Controller()
        self._stop, self._pause = threading.Event(), threading.Event()
        self._releaser = Releaser()
        self._listener = keyboard.Listener(on_press=self._on_key)
        self._listener.start()
        # Until then the stop key is not heard, and on macOS both threads would load Quartz at once.
        self._listener.wait()
        # Where macOS refuses it the keyboard, the listener ends without a word.
        self._listener.join(_LISTENER_SECONDS)
        if stop_key and not self._listener.is_alive():
            self.stop_key = self.pause_key = None
            _log.warning("%s cannot stop the bot; allow your terminal Input Monitoring.", stop_key)

    def _on_key(self, key: object) -> None:
        if self.stop_key and key == self._key(self.stop_key):
            self._stop.set()
        elif key == self._key(PAUSE_KEY):
            self._pause.set()

    def _key(self, name: str) -> Any:
        special = {"Control": self.shortcut_key, "Escape": "esc"}.get(name, name.lower())
        return name if len(name) == 1 else getattr(self._keys, special)

    def buttons_are_swapped(self) -> bool:
        return False

    def scaling(self) -> str:
        return str(self._scale)

    def area(self) -> Box:
        return self._capture.area()

    def grab(self, box: Box) -> Image:
        return self._capture.grab(box)

    def move(self, point: Point) -> None:
        self._mouse.position = tuple(round(unit) for unit in self._scale.logical(point))

    def _physical(self, button: Button) -> Any:
        left = (button is Button.PRIMARY) != self.buttons_are_swapped()
        return self._buttons.left if left else self._buttons.right

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        with self._releaser.tracking(down, button):
            (self._mouse.press if down else self._mouse.release)(self._physical(button))

    def click(self, point: Point, button: Button) -> None:
        physical = self._physical(button)
        self.move(point)
        try:
            self._mouse.press(physical)
        finally:
            self._mouse.release(physical)

    def press(self, chord: str) -> None:
        with ExitStack() as held:
            for key in map(self._key, chord.split("+")):
                self._keyboard.press(key)
                held.callback(self._keyboard.release, key)

    def pointer(self) -> Point | None:
        position = self._mouse.position
        return self._scale.physical(LogicalPoint(*position)) if position else None

    def stop_key_pressed(self) -> bool:
        return self._stop.is_set()

    def pause_key_pressed(self) -> bool:
        if pressed := self._pause.is_set():
            self._pause.clear()
        return pressed

    def close(self) -> None:
        self._releaser.close()
        self._listener.stop()
        self._capture.close()
