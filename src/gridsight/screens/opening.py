"""Opens the screen of any place, for any game."""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from gridsight.core.control import Control
from gridsight.core.game import OnScreen
from gridsight.core.options import GameOptions
from gridsight.core.places import Bundled, DesktopArea, RunningBrowser, ScreenPlace, Url
from gridsight.core.screen import Screen
from gridsight.screens.desktop import announce_stop_keys, open_desktop
from gridsight.screens.targets import Target

_USUAL_PAGE = (1280, 900)
"""The size at which other people's pages are opened."""

_log = logging.getLogger(__name__)


@contextmanager
def open_screen(
    place: ScreenPlace,
    game: OnScreen[Any, Any],
    options: GameOptions,
    approve_site: Callable[[str], None],
    playing: bool,
    control: Control | None = None,
) -> Iterator[Screen]:
    """Opens a desktop or a page. If the bot is `playing`, the person is told how to stop it.

    `approve_site` is given the address of anyone else's page, and raises if it must not be used.
    A stop that `control` is given ends any wait for a browser, or for consent.
    """
    game.check(place, options)
    if isinstance(place, DesktopArea):
        with closing(open_desktop(titles=place.title is not None, control=control)) as desktop:
            screen = Screen.of_desktop(desktop)
            Target.of(place).check(screen)
            if playing:
                announce_stop_keys(desktop)
            yield screen
        return

    # Imported here, so that desktop play does not wait for Playwright to load.
    from gridsight.screens.browser import is_root, open_page, page_address
    from gridsight.screens.tabs import attach_to_tab

    match place:
        case Bundled():
            url, size = game.bundled_page(place, options)
            opening = open_page(url, place.headless, size, control, ours=True)
        case Url():
            approve_site(url := page_address(place.address))
            if is_root():
                _log.warning("Run as root, the browser has no sandbox: open only pages you trust.")
            opening = open_page(url, place.headless, _USUAL_PAGE, control)
        case RunningBrowser():
            opening = attach_to_tab(
                place.address, lambda tab: game.shows_board(tab.as_screen()), control
            )
    with opening as page:
        # The address is only now known for a tab, and a redirect or the person may change it.
        page.submit_addresses_to(approve_site)
        if playing:
            page.prepare_for_play(not page.attended)
        yield page.as_screen()
