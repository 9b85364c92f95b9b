"""Sits down at a web page: by its DOM if an adapter knows that, else by its pixels."""

from contextlib import AbstractContextManager

from gridsight.core.control import Control
from gridsight.core.game import PlayOptions
from gridsight.minesweeper import bundled
from gridsight.minesweeper.sight.reader import examine
from gridsight.minesweeper.tables.adapter import Adapter, load_adapters
from gridsight.screens.browser import open_page, other_peoples_page
from gridsight.screens.page import PageScreen

_MARKUP_SECONDS = 1.5


def page_for(options: PlayOptions) -> AbstractContextManager[PageScreen]:
    if options.url or options.cdp:
        return other_peoples_page(options, _has_board)
    return open_page(bundled.page_url(options), options.headless, bundled.page_size(options))


def _has_board(page: PageScreen) -> bool:
    if any(adapter.find(page) for adapter in load_adapters()):
        return True
    return any(not candidate.refusal for candidate in examine(page.grab(page.area())))


def adapter_for(page: PageScreen, control: Control) -> Adapter | None:
    """By markup, not by address, so that a copy or a mirror of a site is read too."""
    adapters = load_adapters()
    for _ in control.polls(_MARKUP_SECONDS, 0.2):
        if adapter := next((adapter for adapter in adapters if adapter.find(page)), None):
            return adapter
    return None
