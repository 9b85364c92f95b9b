"""What a follower asks the table to do with the pointer. Points are within the game's window."""

from typing import NamedTuple

from gridsight.core.geometry import Point
from gridsight.core.screen import Button


class Tap(NamedTuple):
    point: Point
    button: Button = Button.PRIMARY
    seconds: float = 0.0
    """How long the button stays down."""


class Drag(NamedTuple):
    start: Point
    end: Point


class Wait(NamedTuple):
    seconds: float


Gestures = list[Tap | Drag | Wait]
