"""Brings the board on a page into view."""

import logging
from collections.abc import Callable, Sequence

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.screen import Image
from gridsight.screens.page import PageScreen
from gridsight.vision.candidates import Candidate

_MOST_SCROLLS = 24
_PERSON_SECONDS = 30

_log = logging.getLogger(__name__)


def scroll_to_board(
    page: PageScreen, control: Control, examine: Callable[[Image], Sequence[Candidate]]
) -> None:
    """Pages down to the first grid that reads as a board once it is in the middle of the view.

    If it is larger than the view, a person who can see the window is asked to make room.
    """
    while _is_too_large(page, control, examine):
        if not (page.attended and _room_is_made(page, control)):
            raise NoBoard("the board is larger than the browser's window; zoom the page out")


def _room_is_made(page: PageScreen, control: Control) -> bool:
    _log.info(
        "The board is larger than the window: enlarge that, or zoom out. Waiting %d s.",
        _PERSON_SECONDS,
    )
    view = (page.area(), page.scale)
    return any((page.area(), page.scale) != view for _ in control.polls(_PERSON_SECONDS, 0.5))


def _is_too_large(
    page: PageScreen, control: Control, examine: Callable[[Image], Sequence[Candidate]]
) -> bool:
    area, centred, from_top = page.area(), 0, False
    for _ in range(_MOST_SCROLLS):
        control.check()
        candidates = examine(page.grab(area))
        if candidates and centred < 4:
            # Part of a fresh board can pass for a smaller one, so centre it until it stays put.
            centre = candidates[0].lattice.box.centre
            centred += 1
            if page.scroll(
                centre.x - area.centre.x, centre.y - area.centre.y, centre, ignore_under=8
            ):
                continue
        if candidates and not candidates[0].refusal:
            return False
        centred = 0
        if not page.scroll(0, round(0.7 * area.height), area.centre):
            if from_top or not page.scroll(0, -(10**6), area.centre):
                break
            from_top = True
    return bool(candidates and candidates[0].grid.cut_side)
