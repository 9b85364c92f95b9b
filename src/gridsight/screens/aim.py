"""Tests that the pointer lands where it is sent. Nothing is clicked."""

import time
from typing import Protocol, runtime_checkable

import numpy as np

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Desktop, Image

_TREMBLE = 3
"""Pixels that a resting mouse may drift."""
_ORIGIN = Point(0, 0)
_STEP, _REACH = 150, 60
_TRIES, _TRY_SECONDS = 30, 0.05


@runtime_checkable
class _DrawsPointer(Protocol):
    def grab_with_pointer(self, box: Box) -> Image: ...


def is_near(point: Point, other: Point | None) -> bool:
    return other is not None and max(abs(point.x - other.x), abs(point.y - other.y)) <= _TREMBLE


def pointer_error(sent: Point, landed: Point | None) -> Unavailable:
    found = f"landed at {landed.x},{landed.y}" if landed else "did not arrive"
    return Unavailable(
        f"the pointer was sent to {sent.x},{sent.y} but {found}; let go of the mouse and retry, "
        "and if it happens again, set the display's scale to 100%"
    )


def check_aim(screen: Desktop) -> int:
    """Gives the number of places tried, and puts the pointer back where that is known."""
    # The main monitor mostly begins at the origin; the rest of the area may have gaps.
    area, start = screen.area(), screen.pointer()
    corner = _ORIGIN if area.holds(_ORIGIN) else Point(area.left, area.top)
    places = [Point(corner.x + _STEP * x, corner.y + _STEP * y) for x, y in ((1, 1), (3, 2))]
    try:
        for place in places:
            _aim_at(screen, place)
    finally:
        if start:
            screen.move(start)
    return len(places)


def _aim_at(screen: Desktop, place: Point) -> None:
    for _ in range(_TRIES):
        screen.move(place)
        time.sleep(_TRY_SECONDS)
        if is_near(place, landed := screen.pointer()) or _is_drawn_at(screen, place):
            return
    raise pointer_error(place, landed)


def _is_drawn_at(screen: Desktop, place: Point) -> bool:
    """Finds a pointer whose position is kept secret, by what it changes in a picture."""
    if not isinstance(screen, _DrawsPointer):
        return False
    box = Box(*place, *place).grown(_REACH).overlap(screen.area())
    drawn = screen.grab_with_pointer(box)
    screen.move(Point(place.x + 3 * _REACH, place.y))
    time.sleep(_TRY_SECONDS)
    changed = np.argwhere((drawn != screen.grab_with_pointer(box)).any(axis=2))
    if not len(changed):
        return False
    (top, left), (bottom, right) = changed.min(axis=0), changed.max(axis=0)
    return Box(left, top, right, bottom).moved(box.left, box.top).grown(_TREMBLE).holds(place)
