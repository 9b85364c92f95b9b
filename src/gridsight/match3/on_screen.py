"""Match-3 on a screen, which is always read by pixels."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from gridsight.core.control import Control
from gridsight.core.errors import BadOption, GridsightError
from gridsight.core.game import BundledPage
from gridsight.core.places import Bundled, RunningBrowser, ScreenPlace, Url
from gridsight.core.screen import Screen
from gridsight.core.table import Table
from gridsight.match3.answer import load_search
from gridsight.match3.following.follower import Match3Follower
from gridsight.match3.levels import parse_level
from gridsight.match3.options import Options
from gridsight.match3.position import Position
from gridsight.match3.rules import SWEETS, Rules, rules_named
from gridsight.match3.sight.reader import examine
from gridsight.screens.following.habits import HabitBook
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.following.trace import Trace
from gridsight.screens.following.watching import OnView, watch
from gridsight.screens.guard import Guard
from gridsight.screens.page import page_of
from gridsight.screens.scrolling import scroll_to_board
from gridsight.screens.targets import Target

PAGE = Path(__file__).with_name("web") / "index.html"
_NAME = "match3"
_BUNDLED_SIZE = (720, 520)
_BUNDLED_KINDS = 7


def check(place: ScreenPlace, options: Options) -> None:
    if parse_level(options.level).kinds > _BUNDLED_KINDS:
        raise BadOption(
            "level", f"is too rich: the bundled game has at most {_BUNDLED_KINDS} kinds of gem"
        )


def bundled_page(place: Bundled, options: Options) -> BundledPage:
    seed = "" if place.seed is None else place.seed
    level, stated = parse_level(options.level), _stated_rules(options)
    query = {"width": level.width, "height": level.height, "kinds": level.kinds, "seed": seed}
    if level.layout or (stated and stated.sweets):
        query |= {"rules": SWEETS, "layout": "/".join(level.layout)}
    return BundledPage(f"{PAGE.as_uri()}?{urlencode(query)}", _BUNDLED_SIZE)


def shows_board(screen: Screen) -> bool:
    picture = screen.frames.grab(screen.frames.area())
    return any(not candidate.refusal for candidate in examine(picture))


def open_table(
    screen: Screen, place: ScreenPlace, options: Options, control: Control
) -> Table[Position]:
    load_search()
    if isinstance(place, Url | RunningBrowser):
        scroll_to_board(page_of(screen), control, examine)
    trace, habits = Trace(_NAME, {"rules": options.rules}), HabitBook(_NAME)
    guard = Guard(screen, control)
    return ScreenTable(guard, Target.of(place), create_follower(options), trace, habits)


def follow(
    screen: Screen,
    place: ScreenPlace,
    options: Options,
    control: Control,
    on_view: OnView | None = None,
) -> Iterator[Position | GridsightError]:
    load_search()
    follower = Match3Follower(_stated_rules(options), watching=True)
    return watch(screen, Target.of(place), control, follower, on_view, key=lambda seen: seen.rows)


def create_follower(options: Options) -> Match3Follower:
    return Match3Follower(_stated_rules(options))


def site_warnings() -> dict[str, str]:
    return {}


def _stated_rules(options: Options) -> Rules | None:
    return None if options.rules is None else rules_named(options.rules)
