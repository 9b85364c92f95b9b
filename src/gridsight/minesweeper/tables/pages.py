"""Sits down at a web page: minds the site's rules, then picks the DOM or the pixels."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from urllib.parse import urlsplit

from gridsight.core.control import Control
from gridsight.core.errors import Stopped
from gridsight.core.game import PlayOptions
from gridsight.core.questions import confirm
from gridsight.minesweeper import bundled
from gridsight.minesweeper.sight.reader import examine
from gridsight.minesweeper.tables.adapter import Adapter, load_adapters
from gridsight.screens.browser import USUAL_PAGE, attach_to_tab, open_page, page_address
from gridsight.screens.page import PageScreen

_MARKUP_SECONDS = 1.5


def page_for(options: PlayOptions) -> AbstractContextManager[PageScreen]:
    if options.url or options.cdp:
        return _other_peoples_page(options)
    return open_page(bundled.page_url(options), options.headless, bundled.page_size(options))


@contextmanager
def _other_peoples_page(options: PlayOptions) -> Iterator[PageScreen]:
    """Asks first if the site forbids bots: before it is opened, and again if it redirects there."""
    adapters, asked = load_adapters(), set[str]()
    if options.url:
        url = page_address(options.url)
        _mind_the_rules(url, adapters, asked)
        opening = open_page(url, options.headless, USUAL_PAGE)
    else:
        opening = attach_to_tab(str(options.cdp), lambda page: _has_board(page, adapters))
    with opening as page:
        _mind_the_rules(page.url, adapters, asked)
        yield page


def _mind_the_rules(url: str, adapters: list[Adapter], asked: set[str]) -> None:
    host = (urlsplit(url).hostname or "").rstrip(".")
    for site, warning in {
        s: w for adapter in adapters for s, w in adapter.warnings.items()
    }.items():
        if f".{host}".endswith(f".{site}") and site not in asked:
            asked.add(site)
            if not confirm(f"{warning} Go on all the same?"):
                raise Stopped(f"{site} forbids bots, and the answer was not yes")


def _has_board(page: PageScreen, adapters: list[Adapter]) -> bool:
    if any(adapter.find(page) for adapter in adapters):
        return True
    return any(not candidate.refusal for candidate in examine(page.grab(page.area())))


def adapter_for(page: PageScreen, control: Control) -> Adapter | None:
    """By markup, not by address, so that a copy or a mirror of a site is read too."""
    adapters = load_adapters()
    for _ in control.polls(_MARKUP_SECONDS, 0.2):
        if adapter := next((adapter for adapter in adapters if adapter.find(page)), None):
            return adapter
    return None
