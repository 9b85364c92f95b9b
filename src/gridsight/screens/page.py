"""A browser page as `Frames` and `Input`. It has no windows, and the pointer is the bot's own."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, HotKeys, Image, Screen, SingleWindow
from gridsight.screens.units import Scale

if TYPE_CHECKING:
    from playwright.async_api import Page

    from gridsight.screens.driver import Driver
    from gridsight.screens.page_documents import Document

# Scrolls the innermost thing around a point that can move, out to the page itself.
_SCROLL = """([dx, dy, x, y]) => {
  for (let element = document.elementFromPoint(x, y); element; element = element.parentElement) {
    const before = [element.scrollLeft, element.scrollTop];
    element.scrollBy({ left: dx, top: dy, behavior: "instant" });
    const moved = Math.hypot(element.scrollLeft - before[0], element.scrollTop - before[1]);
    if (moved) return moved;
  }
  return 0;
}"""

_log = logging.getLogger(__name__)


class PageScreen(HotKeys):
    streams = True

    def __init__(self, driver: "Driver", page: "Page") -> None:
        # Imported here, so that desktop play does not wait for Playwright to load.
        from gridsight.screens.page_documents import Documents
        from gridsight.screens.page_events import PageEvents
        from gridsight.screens.page_pictures import PagePictures
        from gridsight.screens.page_pointer import PagePointer

        self._driver, self._page = driver, page
        self.attended = driver.attended
        """Whether a person can see the page, and could act on it."""
        self._events = PageEvents(driver, page)
        self._pictures = PagePictures(driver, page)
        self._pointer = PagePointer(driver, page)
        self._documents = Documents(driver, page)
        self._approve: Callable[[str], None] = lambda url: None
        self._approved = ""

    def as_screen(self) -> Screen:
        return Screen(self, self, SingleWindow(self, program="chromium"), self)

    def prepare_for_play(self, headless: bool) -> None:
        """Says how to stop, listens for the pause key, and answers the page's dialogs."""
        self._events.answer_dialogs()
        self.listen_for_the_pause_key()
        in_window = "" if headless else f" or close the page. {PAUSE_KEY} in it pauses and resumes"
        _log.info("To stop: press Ctrl-C%s.", in_window)

    def listen_for_the_pause_key(self) -> None:
        self._events.listen_for(PAUSE_KEY)
        self.pause_key = PAUSE_KEY

    def submit_addresses_to(self, approve: Callable[[str], None]) -> None:
        """Has `approve` pass this address, and each later one, before the page is read there."""
        self._approve, self._approved = approve, ""
        self._check_the_address()

    def _check_the_address(self) -> None:
        if (url := self.url) != self._approved:
            self._approve(url)
            self._approved = url

    def take_alerts(self) -> list[str]:
        """Gives the texts of the page's alerts, questions and prompts since this was last asked."""
        return self._events.take_alerts()

    def pause_key_pressed(self) -> bool:
        return self._events.take_key_press()

    @property
    def url(self) -> str:
        return self._page.url

    @property
    def scale(self) -> Scale:
        return self._pictures.scale

    def title(self) -> str:
        return self._driver.ask(self._page, self._page.title)

    def evaluate(self, script: str, argument: object = None) -> Any:
        """Runs a JavaScript function in the page. `argument` reaches it as data, never as code."""
        self._pointer.wait_for_clicks()
        return self._driver.ask(self._page, lambda: self._page.evaluate(script, argument))

    def wait_for_the_markup(self) -> None:
        """Returns at once, unless the page has just been reloaded or left for another."""
        self._documents.wait_for_the_markup()

    def search(self, script: str, argument: object) -> "tuple[Any, Document] | None":
        """Gives a function's first answer that is not null, from the page or any frame in it."""
        self._check_the_address()
        return self._documents.search(script, argument)

    def shows(self, document: "Document", selector: str, point: Point) -> bool:
        """Says whether a click at `point` would reach such an element, and not a banner over it."""
        return self._documents.shows(document, selector, self.scale.logical(point))

    def centre_on(self, document: "Document", selector: str) -> None:
        self._documents.centre_on(document, selector)

    def scroll(self, x: int, y: int, at: Point, ignore_under: int = 1) -> bool:
        """Says whether the page moved by `ignore_under` or more."""
        distance, place = self.scale.logical(Point(x, y)), self.scale.logical(at)
        return bool(self.evaluate(_SCROLL, [*distance, *place]) >= ignore_under)

    def area(self) -> Box:
        return self._pictures.area()

    def grab(self, box: Box) -> Image:
        self._check_the_address()
        self._pointer.wait_for_clicks()
        return self._pictures.grab(box)

    def latest(self, box: Box) -> Image:
        self._check_the_address()
        return self._pictures.latest(box)

    def latest_png(self) -> bytes | None:
        return self._pictures.latest_png()

    def move(self, point: Point) -> None:
        self._pointer.move(self.scale.logical(point))

    def click(self, point: Point, button: Button) -> None:
        click = self._pointer.send_click if self._pictures.is_followed else self._pointer.click
        click(self.scale.logical(point), button)

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        self._pointer.hold(down, button)

    def press(self, chord: str) -> None:
        self._pointer.wait_for_clicks()
        if chord == "Control+r":
            # A key sent to the page never reaches the browser's own shortcuts.
            self._documents.reload()
        else:
            self._driver.act(self._page, lambda: self._page.keyboard.press(chord))

    def pointer(self) -> None:
        return None


def page_of(screen: Screen) -> PageScreen:
    """Gives the page behind a screen that was opened in a browser."""
    # An overlay stands between a page and its frames, but not its input.
    assert isinstance(screen.input, PageScreen)
    return screen.input
