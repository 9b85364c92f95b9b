"""Looks for a board for as long as a person is watched, whatever the game."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, NoBoard, Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Screen
from gridsight.screens.targets import Target

Board = TypeVar("Board")
Position = TypeVar("Position")

_SEARCH_SECONDS = 0.7


def follow_boards(
    screen: Screen,
    target: Target,
    control: Control,
    find: Callable[[Image], Board],
    follow: Callable[[Board, Box], Iterator[Position]],
    key: Callable[[Position], object] = lambda position: position,
) -> Iterator[Position | GridsightError]:
    """Yields each position whose `key` is new, and each new cause for seeing none."""
    last: object = None
    for seen in _sightings(screen, target, control, find, follow):
        now = str(seen) if isinstance(seen, GridsightError) else key(seen)
        if now != last:
            yield seen
        last = now


def _sightings(
    screen: Screen,
    target: Target,
    control: Control,
    find: Callable[[Image], Board],
    follow: Callable[[Board, Box], Iterator[Position]],
) -> Iterator[Position | GridsightError]:
    while True:
        try:
            area = target.area_to_watch(screen)
            board = find(screen.frames.grab(area))
        except (NoBoard, Unavailable) as trouble:
            screen.windows.list_windows()  # Raises again if it is the display that has gone.
            yield trouble
            control.sleep(_SEARCH_SECONDS)
        else:
            yield from follow(board, area)
