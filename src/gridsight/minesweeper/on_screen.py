"""Minesweeper on a screen: by a page's markup if an adapter knows it, and else by pixels."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from gridsight.core.control import Control
from gridsight.core.errors import BadOption, GridsightError, NoBoard
from gridsight.core.places import (
    Bundled,
    DesktopArea,
    RunningBrowser,
    ScreenPlace,
    Url,
)
from gridsight.core.screen import Screen
from gridsight.core.table import Table
from gridsight.minesweeper.bundled import bundled_page, bundled_rules
from gridsight.minesweeper.following.follower import MinesweeperFollower
from gridsight.minesweeper.levels import Level, parse_level
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.sight.reader import examine
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.tables.adapter import Adapter, load_adapters
from gridsight.minesweeper.tables.dom import DomTable
from gridsight.minesweeper.tables.first_click import FirstClickLearner
from gridsight.screens.following.habits import HabitBook
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.following.trace import Trace
from gridsight.screens.following.watching import OnView, watch
from gridsight.screens.guard import Guard
from gridsight.screens.page import PageScreen, page_of
from gridsight.screens.scrolling import scroll_to_board
from gridsight.screens.targets import Target, names_a_window

__all__ = [
    "bundled_page",
    "check",
    "create_follower",
    "follow",
    "open_table",
    "shows_board",
    "site_warnings",
]

_NAME = "minesweeper"
_MARKUP_SECONDS = 1.5
_SHORTEST_SIDE_BY_PIXELS = 5


def check(place: ScreenPlace, options: Options) -> None:
    if options.read == "dom" and isinstance(place, DesktopArea):
        raise BadOption("read", "dom is for a page, not for the desktop; leave one out")
    if options.read == "dom" and options.skin == "meadow":
        raise BadOption("read", "dom cannot read the meadow skin, which is a canvas; leave it out")
    level = _level(place, options)
    if _by_pixels(options) and level and min(level.width, level.height) < _SHORTEST_SIDE_BY_PIXELS:
        raise BadOption(
            "level", f"is under {_SHORTEST_SIDE_BY_PIXELS} cells a side, too few to find by pixels"
        )


def shows_board(screen: Screen) -> bool:
    page = page_of(screen)
    if any(adapter.find(page) for adapter in load_adapters()):
        return True
    return any(not candidate.refusal for candidate in examine(page.grab(page.area())))


def open_table(
    screen: Screen, place: ScreenPlace, options: Options, control: Control
) -> Table[Position]:
    load_solver()
    first_click = bundled_rules(options)[1] if isinstance(place, Bundled) else options.first_click
    return FirstClickLearner(_table(Guard(screen, control), place, options), first_click)


def follow(
    screen: Screen,
    place: ScreenPlace,
    options: Options,
    control: Control,
    on_view: OnView | None = None,
) -> Iterator[Position | GridsightError]:
    load_solver()
    follower = MinesweeperFollower(options.mines, named=names_a_window(place), watching=True)
    return watch(screen, Target.of(place), control, follower, on_view)


def create_follower(options: Options) -> MinesweeperFollower:
    return MinesweeperFollower(options.mines, named=True)


def site_warnings() -> dict[str, str]:
    return {site: text for each in load_adapters() for site, text in each.warnings.items()}


def _by_pixels(options: Options) -> bool:
    return options.read == "pixels" or options.skin == "meadow"


def _level(place: ScreenPlace, options: Options) -> Level | None:
    if isinstance(place, Bundled):
        return bundled_rules(options)[0]
    return None if options.level is None else parse_level(options.level)


def _stated(
    screen: Screen, place: ScreenPlace, options: Options
) -> tuple[Level | None, int | None]:
    """Gives the level and the total that were asked for, unless the person has chosen others."""
    if isinstance(place, Bundled):
        opened_with = urlsplit(bundled_page(place, options).url).query
        if urlsplit(page_of(screen).url).query != opened_with:
            return None, None
    level = _level(place, options)
    return level, level.mines if level and options.mines is None else options.mines


def _table(guard: Guard, place: ScreenPlace, options: Options) -> Table[Position]:
    if not isinstance(place, DesktopArea):
        page = page_of(guard.screen)
        if not _by_pixels(options) and (adapter := _adapter_for(page, guard.control)):
            return DomTable(page, guard, adapter, _stated(guard.screen, place, options)[1])
        if options.read == "dom":
            raise NoBoard("no adapter knows this page's markup; use --read pixels, or add one")
        if isinstance(place, Url | RunningBrowser):
            scroll_to_board(page, guard.control, examine)
    level, mines = _stated(guard.screen, place, options)
    follower = MinesweeperFollower(mines, level, names_a_window(place))
    trace, habits = Trace(_NAME, {"mines": mines}), HabitBook(_NAME)
    return ScreenTable(guard, Target.of(place), follower, trace, habits)


def _adapter_for(page: PageScreen, control: Control) -> Adapter | None:
    """Chooses by markup and not by address, so that a copy or a mirror of a site is read too."""
    adapters = load_adapters()
    for _ in control.polls(_MARKUP_SECONDS, 0.2):
        page.wait_for_the_markup()
        if adapter := next((adapter for adapter in adapters if adapter.find(page)), None):
            return adapter
    return None
