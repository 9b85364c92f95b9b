"""A drag, for a screen that can move its pointer and hold its button."""

import time
from collections.abc import Callable

from gridsight.core.geometry import Point

_STEPS, _STEP_SECONDS = 4, 0.03


def drag(
    move: Callable[[Point], None], hold: Callable[[bool], None], start: Point, end: Point
) -> None:
    move(start)
    try:
        hold(True)
        for step in range(1, _STEPS + 1):
            time.sleep(_STEP_SECONDS)
            move(
                Point(*(at + (to - at) * step // _STEPS for at, to in zip(start, end, strict=True)))
            )
        time.sleep(_STEP_SECONDS)
    finally:
        hold(False)
