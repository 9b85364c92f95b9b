"""The Screen seam: pixels out, pointer and keys in. It knows no game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box, Point

Image = NDArray[np.uint8]
"""Rows, columns and the channels blue, green, red."""

Frame = Image | bytes
"""A picture, perhaps still as the PNG that it came in."""

PAUSE_KEY = "F9"


class Button(StrEnum):
    """By their effect, whichever hand the mouse is set up for."""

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


class Screen(Protocol):
    stop_key: str | None
    """The key that stops play from any window, if this screen has one."""
    pause_key: str | None

    def area(self) -> Box:
        """All that can be seen. Its corner may be negative on a desktop of several monitors."""

    def grab(self, box: Box) -> Image:
        """The pixels of `box`, which must lie inside `area()`."""

    def move(self, point: Point) -> None: ...

    def click(self, point: Point, button: Button) -> None:
        """Moves, presses and releases; no button is left down."""

    def hold(self, down: bool) -> None:
        """Presses or releases the primary button, where the pointer is."""

    def press(self, chord: str) -> None:
        """Presses a key such as `F2`, `Escape`, `Enter` or `Control+r` in the focused window."""

    def pointer(self) -> Point | None:
        """Where the person's pointer is; None if the bot does not share it."""

    def stop_key_pressed(self) -> bool: ...

    def pause_key_pressed(self) -> bool:
        """Since this was last asked."""

    def windows(self) -> list[Window]:
        """The open windows, the front one first."""

    def window_at(self, point: Point) -> int | None:
        """The id of the window that a click at `point` would reach."""

    def box_of(self, window: int) -> Box | None:
        """Where the window's contents are now; None once it has closed."""

    def focused(self) -> int | None:
        """The id of the window that a key would reach."""

    def bring_to_front(self, window: Window) -> None: ...

    def close(self) -> None: ...


class Desktop(Screen, Protocol):
    def scaling(self) -> str:
        """How its pixels and the pointer's units relate. Raises `Unavailable` if they cannot."""


@runtime_checkable
class Streaming(Protocol):
    """A screen whose `grab` is slow, but which can send each frame as it is drawn."""

    def glance(self, box: Box) -> Image:
        """As `grab`, but perhaps a frame or two old. It never shows a time before a `grab`."""

    def last_frame(self) -> bytes | None:
        """All of the screen, without waiting or decoding."""
