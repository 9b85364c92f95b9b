"""The texts and controls that a game shows, from a page's markup or spelled from pixels."""

from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from gridsight.core.geometry import Box
from gridsight.core.screen import Image, Screen
from gridsight.screens.page import PageScreen
from gridsight.screens.units import LogicalBox
from gridsight.vision.buttons import find_plates, is_on_a_plate
from gridsight.vision.images import cropped, whole
from gridsight.vision.phrases import find_phrases, spell, spell_plate

_REACH = 350
"""Pixels from the board within which words are spelled."""
_REACH_AMONG_OTHERS = 60
"""Where windows are not named, words further off may be another program's."""
_MOST_PHRASES, _MOST_REMEMBERED = 120, 2000


class Role(StrEnum):
    TEXT = "text"
    """Words that a click cannot reach."""
    CONTROL = "control"
    FOREIGN = "foreign"
    """A link, an advert or another site's frame, which is never pressed."""
    CANVAS = "canvas"
    SPELLED = "spelled"
    """Words that were read from pixels, and may have a letter wrong."""
    PLATE = "plate"
    """All the letters on a button's plate, read likewise."""

    @property
    def is_spelled(self) -> bool:
        return self in (Role.SPELLED, Role.PLATE)


class Caption(NamedTuple):
    text: str
    box: Box
    role: Role
    name: str = ""
    """What the page calls it: its id, classes, title and the like."""


@runtime_checkable
class Markup(Protocol):
    """What a page can say that its pixels cannot."""

    attended: bool
    """Whether a person can see the page, and could act on it."""
    address: str
    title: str

    def captions(self) -> list[Caption]:
        """Gives only what a person could see."""

    def take_alerts(self) -> list[str]: ...


class _PageMarkup:
    def __init__(self, page: PageScreen) -> None:
        self._page, self.attended, self.address = page, page.attended, page.url
        self.title = page.title()

    def captions(self) -> list[Caption]:
        return [
            Caption(text, self._page.scale.physical_box(LogicalBox(*box)), Role(role), name)
            for text, box, role, name in self._page.evaluate(_script())
        ]

    def take_alerts(self) -> list[str]:
        return self._page.take_alerts()


@cache
def _script() -> str:
    return Path(__file__).with_name("captions.js").read_text(encoding="utf-8")


def markup_of(screen: Screen) -> Markup | None:
    if isinstance(screen.input, PageScreen):
        return _PageMarkup(screen.input)
    return screen.input if isinstance(screen.input, Markup) else None


class Speller:
    """Spells the phrases near a board. Each picture of one goes through the network once."""

    def __init__(self, among_others: bool = False) -> None:
        self._reach = _REACH_AMONG_OTHERS if among_others else _REACH
        self._spelled: dict[bytes, str] = {}

    def captions(self, picture: Image, board: Box, known: list[Caption]) -> list[Caption]:
        """Gives the phrases that are not among those `known` from the markup, the widest first."""
        if len(self._spelled) > _MOST_REMEMBERED:
            self._spelled.clear()
        near = board.grown(self._reach).overlap(whole(picture))
        found = [box.moved(near.left, near.top) for box in find_phrases(cropped(picture, near))]
        taken = [
            caption.box
            for caption in known
            if caption.role is not Role.CANVAS
            and (caption.text or not caption.box.holds(board.centre))
        ]
        unknown = [box for box in found if not any(other.holds(box.centre) for other in taken)]
        widest = sorted(unknown, key=lambda box: -box.width)[:_MOST_PHRASES]
        return [Caption(self._spell(picture, box), box, Role.SPELLED) for box in widest]

    def plates(self, picture: Image, board: Box, known: list[Caption]) -> list[Caption]:
        """Gives each plate's label, read whole. It is for those that make no single phrase."""
        near = board.grown(self._reach).overlap(whole(picture))
        plates = [box.moved(near.left, near.top) for box in find_plates(cropped(picture, near))]
        marked_up = [each.box for each in known if each.text or each.role is Role.FOREIGN]
        return [
            Caption(spell_plate(picture, plate), plate, Role.PLATE)
            for plate in plates[:_MOST_PHRASES]
            if all(plate.overlap(box).empty for box in marked_up)
        ]

    def _spell(self, picture: Image, box: Box) -> str:
        key = cropped(picture, box).tobytes()
        if key not in self._spelled:
            self._spelled[key] = spell(picture, box)
        return self._spelled[key]


def can_be_pressed(caption: Caption, captions: list[Caption], picture: Image) -> bool:
    """Says whether it is a control. Spelled words are one only on a canvas or a button's plate."""
    if caption.role is not Role.SPELLED:
        return caption.role in (Role.CONTROL, Role.PLATE)
    canvases = (each.box for each in captions if each.role is Role.CANVAS)
    return any(box.holds(caption.box.centre) for box in canvases) or is_on_a_plate(
        picture, caption.box
    )
