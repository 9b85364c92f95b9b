"""Where a game is. The edges parse a `Place` once, and the rest of the code matches on its type."""

import re
from dataclasses import dataclass
from typing import ClassVar

from gridsight.core.errors import BadInput, BadOption
from gridsight.core.files import File, read_named_file
from gridsight.core.geometry import Box


@dataclass(frozen=True)
class Bundled:
    """The game's own web page, in a browser that we start."""

    description: ClassVar[str] = "the bundled game"
    seed: int | None = None
    headless: bool = False
    board: File | None = None
    """A board or a position for it to deal, in a game that has `board_files`."""


@dataclass(frozen=True)
class DesktopArea:
    """The whole desktop, the window with `title` in its title, or a region."""

    description: ClassVar[str] = "the desktop"
    title: str | None = None
    region: Box | None = None


@dataclass(frozen=True)
class Url:
    """Someone else's page, in a browser that we start."""

    description: ClassVar[str] = "a web page"
    address: str
    headless: bool = False


@dataclass(frozen=True)
class RunningBrowser:
    """A tab of the browser that listens at a debugging address."""

    description: ClassVar[str] = "a running browser"
    address: str


@dataclass(frozen=True)
class Simulated:
    """The games that `bench` plays."""

    description: ClassVar[str] = "the simulator"
    seed: int | None = None


@dataclass(frozen=True)
class SavedBoard:
    """A board or a position from a file, played in the simulator."""

    description: ClassVar[str] = "a board file"
    file: File
    seed: int | None = None


ScreenPlace = Bundled | DesktopArea | Url | RunningBrowser
Place = ScreenPlace | Simulated | SavedBoard

PLACES: dict[str, type[Place]] = {
    "bundled": Bundled,
    "simulator": Simulated,
    "screen": DesktopArea,
    "window": DesktopArea,
    "region": DesktopArea,
    "url": Url,
    "cdp": RunningBrowser,
    "board": SavedBoard,
}
"""The names that flags and forms give to places."""
ON_A_SCREEN = (Bundled, DesktopArea, Url, RunningBrowser)
DEALT_BY_US = (Bundled, Simulated)
SEEDED = (Bundled, Simulated, SavedBoard)
IN_OUR_BROWSER = (Bundled, Url)


def parse_place(
    name: str, where: str = "", seed: int | None = None, headless: bool = False
) -> Place:
    """Builds the place of that name. `where` is its title, region, address or path."""
    if seed is not None:
        require_place("seed", PLACES[name], SEEDED)
    if headless:
        require_place("headless", PLACES[name], IN_OUR_BROWSER)
    match name:
        case "bundled":
            return Bundled(seed, headless)
        case "simulator":
            return Simulated(seed)
        case "screen":
            return DesktopArea()
        case _ if not where.strip():
            raise BadOption(name, "is empty; give it a value")
        case "window":
            return DesktopArea(title=where)
        case "region":
            return DesktopArea(region=parse_region(where))
        case "url":
            return Url(where, headless)
        case "cdp":
            return RunningBrowser(where)
        case _:
            return SavedBoard(read_named_file(where), seed)


def require_place(option: str, place: type[Place], allowed: tuple[type[Place], ...]) -> None:
    """Refuses an option that means nothing in this kind of place."""
    if place not in allowed:
        raise BadOption(
            option, f"is for {allowed[0].description}, not for {place.description}; leave one out"
        )


def parse_region(text: str) -> Box:
    numbers = re.split(r"\s*,\s*|\s+", text.strip().strip("[]()"))
    if len(numbers) != 4 or not all(re.fullmatch(r"-?\d{1,9}", number) for number in numbers):
        raise BadInput(
            f"the region {text!r} is not four whole numbers; write LEFT,TOP,RIGHT,BOTTOM"
        )
    region = Box(*map(int, numbers))
    if region.empty:
        raise BadInput(
            f"the region {text} is empty; write LEFT,TOP,RIGHT,BOTTOM, not a width and a height"
        )
    return region
