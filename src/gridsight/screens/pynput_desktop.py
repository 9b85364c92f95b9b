"""What Windows and macOS share: capture through mss, and a paced pointer through pynput."""

from contextlib import ExitStack
from typing import Any, Protocol

from gridsight.core.clock import Clock
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, Frames, Image
from gridsight.screens.capture import Capture
from gridsight.screens.polled_keys import PolledKeys
from gridsight.screens.releaser import Releaser
from gridsight.screens.units import LogicalPoint

# A button's event carries no place of its own, so a game that looks at the pointer once a frame
# must be given time to see it at each step.
_AFTER_A_MOVE, _WHILE_DOWN, _AFTER_A_RELEASE = 0.01, 0.012, 0.025
_KEY_SECONDS = 0.03


class Keyboard(Protocol):
    """Works keys by the names of `Input.press`."""

    def set(self, name: str, down: bool) -> None: ...

    def is_down(self, name: str) -> bool: ...


class PynputDesktop(Frames):
    """Works a desktop through pynput's `mouse`. A subclass adds the keyboard and the windows."""

    def __init__(
        self,
        stop_key: str | None,
        capture: Capture,
        mouse: Any,
        keyboard: Keyboard,
        clock: Clock | None = None,
    ) -> None:
        self.stop_key: str | None = stop_key
        self.pause_key: str | None = PAUSE_KEY if stop_key else None
        self._capture, self._scale = capture, capture.scale
        self._buttons, self._mouse, self._keyboard = mouse.Button, mouse.Controller(), keyboard
        self._clock, self._ready_at = clock or Clock(), float("-inf")
        self._sent_to: Point | None = None
        self._releaser = Releaser()
        self._hot_keys = PolledKeys(keyboard.is_down, [stop_key, PAUSE_KEY] if stop_key else [])

    def buttons_are_swapped(self) -> bool:
        return False

    def scaling(self) -> str:
        return str(self._scale)

    def area(self) -> Box:
        return self._capture.area()

    def grab(self, box: Box) -> Image:
        return self._capture.grab(box)

    def _wait_until_ready(self) -> None:
        if (seconds := self._ready_at - self._clock.now()) > 0:
            self._clock.sleep(seconds)

    def move(self, point: Point) -> None:
        # The guard repeats a move until the pointer has arrived, and that needs no pause.
        if is_new := point != self._sent_to:
            self._wait_until_ready()
        self._mouse.position = tuple(round(unit) for unit in self._scale.logical(point))
        if is_new:
            self._sent_to, self._ready_at = point, self._clock.now() + _AFTER_A_MOVE

    def _physical(self, button: Button) -> Any:
        left = (button is Button.PRIMARY) != self.buttons_are_swapped()
        return self._buttons.left if left else self._buttons.right

    def _set_button(self, button: Button, down: bool) -> None:
        (self._mouse.press if down else self._mouse.release)(self._physical(button))
        self._ready_at = self._clock.now() + (_WHILE_DOWN if down else _AFTER_A_RELEASE)

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        with self._releaser.tracking(down, button):
            self._wait_until_ready()
            self._set_button(button, down)

    def click(self, point: Point, button: Button) -> None:
        self.move(point)
        self._wait_until_ready()
        try:
            self._set_button(button, True)
            self._wait_until_ready()
        finally:
            self._set_button(button, False)

    def press(self, chord: str) -> None:
        with ExitStack() as held:
            for name in chord.split("+"):
                self._keyboard.set(name, True)
                held.callback(self._keyboard.set, name, False)
            self._clock.sleep(_KEY_SECONDS)

    def pointer(self) -> Point | None:
        position = self._mouse.position
        return self._scale.physical(LogicalPoint(*position)) if position else None

    def stop_key_pressed(self) -> bool:
        return self._hot_keys.was_pressed(self.stop_key)

    def pause_key_pressed(self) -> bool:
        return self._hot_keys.take_press(self.pause_key)

    def close(self) -> None:
        self._releaser.close()
        self._hot_keys.close()
        self._capture.close()
