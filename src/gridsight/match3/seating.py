"""Opens the screen and the table that `play` or `watch` was asked for."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.game import PlayOptions, refuse_options
from gridsight.core.table import Table
from gridsight.match3.answer import load_search
from gridsight.match3.levels import parse_level
from gridsight.match3.position import Position
from gridsight.match3.rules import Rules, rules_named
from gridsight.match3.sight.reader import examine
from gridsight.match3.tables.pixels import PixelTable
from gridsight.screens.desktop import desktop_for_play
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target

if TYPE_CHECKING:
    from gridsight.screens.page import PageScreen

PAGE = Path(__file__).with_name("web") / "index.html"

_BUNDLED_SIZE = (720, 520)
_BUNDLED_KINDS = 7


def stated_rules(options: PlayOptions) -> Rules | None:
    """Also refuses the options that mean nothing here."""
    refuse_options(options, "match-3", "board", "skin", "mines", "first_click", "flags", "no_guess")
    if options.read == "dom":
        raise BadInput("match-3 is read by pixels alone; leave out --read")
    if options.desktop or options.url or options.cdp:
        refuse_options(options, "a match-3 board that is seen on screen", "level")
    if parse_level(options.level).kinds > _BUNDLED_KINDS:
        raise BadInput(
            f"the bundled game has at most {_BUNDLED_KINDS} kinds of gem; change --level"
        )
    return None if options.rules is None else rules_named(options.rules)


@contextmanager
def open_table(options: PlayOptions, control: Control) -> Iterator[Table[Position]]:
    rules = stated_rules(options)
    if options.desktop:
        target = Target(options.window, options.region)
        with desktop_for_play(target) as screen:
            load_search()
            yield PixelTable(Guard(screen, control), target, rules)
        return
    from gridsight.vision.scrolling import scroll_to_board

    with page_for(options) as page:
        page.prepare_for_play(options.headless)
        load_search()
        if options.url or options.cdp:
            scroll_to_board(page, control, examine)
        yield PixelTable(Guard(page, control), Target(), rules, page.title())


def page_for(options: PlayOptions) -> AbstractContextManager["PageScreen"]:
    # Imported here, so that desktop play does not wait for Playwright to load.
    from gridsight.screens.browser import open_page, other_peoples_page

    if options.url or options.cdp:
        return other_peoples_page(options, _has_board)
    seed = "" if options.seed is None else options.seed
    query = urlencode({**parse_level(options.level)._asdict(), "seed": seed})
    return open_page(f"{PAGE.as_uri()}?{query}", options.headless, _BUNDLED_SIZE)


def _has_board(page: "PageScreen") -> bool:
    return any(not candidate.refusal for candidate in examine(page.grab(page.area())))
