"""Looks for a board for as long as a person is watched, whatever the game."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard, Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Screen
from gridsight.screens.targets import Target

Board = TypeVar("Board")
Position = TypeVar("Position")

_SEARCH_SECONDS = 0.7


def sightings(
    screen: Screen,
    target: Target,
    control: Control,
    find: Callable[[Image], Board],
    follow: Callable[[Board, Box], Iterator[Position]],
) -> Iterator[Position | str]:
    """What `follow` sees of each board that is found, or why none is."""
    while True:
        try:
            area = target.area_to_watch(screen)
            board = find(screen.grab(area))
        except (NoBoard, Unavailable) as trouble:
            screen.pointer()  # Raises again if it is the display that has gone.
            yield str(trouble)
            control.sleep(_SEARCH_SECONDS)
        else:
            yield from follow(board, area)
