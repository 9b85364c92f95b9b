"""Hears the stop and pause keys by asking the system whether they are down.

A keyboard hook would be worse. Windows removes one without a word if it is ever late, and on macOS
pynput's reads the layout off the main thread, which can crash the program.
"""

import threading
from collections.abc import Callable

_POLL_SECONDS = 0.005


class PolledKeys:
    def __init__(self, is_down: Callable[[str], bool], names: list[str]) -> None:
        self._is_down, self._closing = is_down, threading.Event()
        self._pressed = {name: threading.Event() for name in names}
        # What was pressed before now is no order to this run.
        self._down = {name: is_down(name) for name in names}
        self._thread = threading.Thread(target=self._poll, daemon=True)
        if names:
            self._thread.start()

    def _poll(self) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            for name, was_down in self._down.items():
                self._down[name] = self._is_down(name)
                if self._down[name] and not was_down:
                    self._pressed[name].set()

    def was_pressed(self, name: str | None) -> bool:
        return name in self._pressed and self._pressed[name].is_set()

    def take_press(self, name: str | None) -> bool:
        """Says whether it was pressed since this was last asked."""
        if name and self.was_pressed(name):
            self._pressed[name].clear()
            return True
        return False

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()
