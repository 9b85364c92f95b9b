"""The seams to a display: frames out, input in, and optionally windows and hot keys."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box, Point

Image = NDArray[np.uint8]
"""Rows, columns and the channels blue, green, red."""

Frame = Image | bytes
"""A picture, perhaps still as the PNG that it came in."""

PAUSE_KEY = "F9"


class Button(StrEnum):
    """The mouse buttons are named by their effect, whichever hand the mouse is set up for."""

    PRIMARY = "primary"
    SECONDARY = "secondary"


@dataclass(frozen=True)
class Window:
    id: int
    title: str
    box: Box
    """Its contents, without the frame where the platform tells them apart; empty if hidden."""
    program: str = ""
    parent: int | None = None
    """The window that this one is a dialog of."""


class Frames(Protocol):
    """Gives pictures. A source whose `grab` is quick inherits the last three members."""

    streams: bool = False
    """Whether `grab` is slow, and `latest` instead waits for the next frame that is drawn."""

    def area(self) -> Box:
        """Gives all that can be seen. Its corner may be negative with several monitors."""

    def grab(self, box: Box) -> Image:
        """Gives the pixels of `box` as they are now. It must lie inside `area()`."""

    def latest(self, box: Box) -> Image:
        """Gives those pixels cheaply: perhaps a frame or two old, but never older than a `grab`."""
        return self.grab(box)

    def latest_png(self) -> bytes | None:
        """Gives a stream's last frame of the whole area, without waiting or decoding."""
        return None


class Input(Protocol):
    """Works the pointer and the keys."""

    def move(self, point: Point) -> None: ...

    def click(self, point: Point, button: Button) -> None:
        """Moves, presses and releases; no button is left down."""

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        """Presses or releases a button, where the pointer is."""

    def press(self, chord: str) -> None:
        """Presses a key such as `F2`, `Escape`, `Enter` or `Control+r` in the focused window."""

    def pointer(self) -> Point | None:
        """Gives the place of the person's pointer, or None if the bot does not share it."""


class Windows(Protocol):
    """Knows the stacking and the focus."""

    def list_windows(self) -> list[Window]:
        """Gives the open windows, the front one first."""

    def window_at(self, point: Point) -> int | None:
        """Gives the id of the window that a click at `point` would reach."""

    def box_of(self, window: int) -> Box | None:
        """Gives the box of the window's contents, or None once it has closed."""

    def focused(self) -> int | None:
        """Gives the id of the window that a key would reach."""

    def bring_to_front(self, window: Window) -> None: ...


class HotKeys(Protocol):
    """Hears the keys that stop and pause play. Either may be missing."""

    stop_key: str | None = None
    pause_key: str | None = None

    def stop_key_pressed(self) -> bool:
        return False

    def pause_key_pressed(self) -> bool:
        """Says whether it was pressed since this was last asked."""
        return False


class Desktop(Frames, Input, Windows, HotKeys, Protocol):
    """One connection to a desktop, which serves all four seams."""

    def scaling(self) -> str:
        """Says how its pixels and the pointer's units relate, or raises `Unavailable`."""

    def close(self) -> None: ...


class SingleWindow:
    """Stands in for `Windows` where there are none: the whole area is one, always in front."""

    def __init__(self, frames: Frames, program: str = "") -> None:
        self._frames, self._program = frames, program

    @property
    def _window(self) -> Window:
        return Window(1, "", self._frames.area(), self._program)

    def list_windows(self) -> list[Window]:
        return [self._window]

    def window_at(self, point: Point) -> int | None:
        return self._window.id if self._window.box.holds(point) else None

    def box_of(self, window: int) -> Box:
        return self._window.box

    def focused(self) -> int:
        return self._window.id

    def bring_to_front(self, window: Window) -> None:
        """Does nothing, since nothing can cover it."""


class WholeMonitor(SingleWindow):
    """Stands in for `Windows` on a desktop that has windows, but names none."""


class _NoHotKeys(HotKeys):
    """Hears no key."""


class Screen:
    """Holds the seams of one display. Only frames and input are required."""

    def __init__(
        self,
        frames: Frames,
        input: Input,
        windows: Windows | None = None,
        hot_keys: HotKeys | None = None,
    ) -> None:
        self.frames, self.input = frames, input
        self.windows = windows or SingleWindow(frames)
        self.hot_keys = hot_keys or _NoHotKeys()

    @classmethod
    def of_desktop(cls, desktop: Desktop) -> "Screen":
        return cls(desktop, desktop, desktop, desktop)

    @property
    def mixes_programs(self) -> bool:
        """Says whether its one "window" is a whole monitor, with the game among other programs."""
        return isinstance(self.windows, WholeMonitor)
