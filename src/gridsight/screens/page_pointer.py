"""The bot's own pointer in a page."""

import asyncio
from collections import deque
from concurrent.futures import Future
from typing import Literal

from playwright.async_api import Page

from gridsight.core.screen import Button
from gridsight.screens.driver import Driver
from gridsight.screens.units import LogicalPoint

_BUTTONS: dict[Button, Literal["left", "right"]] = {
    Button.PRIMARY: "left",
    Button.SECONDARY: "right",
}
_BITS = {Button.PRIMARY: 1, Button.SECONDARY: 2}
_MOST_ON_THEIR_WAY = 8


class PagePointer:
    def __init__(self, driver: Driver, page: Page) -> None:
        self._driver, self._page = driver, page
        self._devtools = driver.ask(page, lambda: page.context.new_cdp_session(page))
        self._on_their_way: deque[Future[object]] = deque()

    def move(self, point: LogicalPoint) -> None:
        self.wait_for_clicks()
        self._driver.act(self._page, lambda: self._page.mouse.move(*point))

    def click(self, point: LogicalPoint, button: Button) -> None:
        self.wait_for_clicks()
        self._driver.act(
            self._page, lambda: self._page.mouse.click(*point, button=_BUTTONS[button])
        )

    def hold(self, down: bool, button: Button) -> None:
        self.wait_for_clicks()
        change = self._page.mouse.down if down else self._page.mouse.up
        self._driver.act(self._page, lambda: change(button=_BUTTONS[button]))

    def send_click(self, point: LogicalPoint, button: Button) -> None:
        """Clicks without waiting for the page, which while it animates answers once a frame."""
        self.wait_for_clicks(but=_MOST_ON_THEIR_WAY - 1)
        place = {"x": point.x, "y": point.y}
        press = place | {"button": _BUTTONS[button], "clickCount": 1}
        events = (
            place | {"type": "mouseMoved"},
            press | {"type": "mousePressed", "buttons": _BITS[button]},
            press | {"type": "mouseReleased", "buttons": 0},
        )

        async def send() -> object:
            sent = (self._devtools.send("Input.dispatchMouseEvent", event) for event in events)
            # A page that has gone is noticed at the next picture.
            return await asyncio.gather(*sent, return_exceptions=True)

        self._on_their_way.append(self._driver.start(send()))

    def wait_for_clicks(self, but: int = 0) -> None:
        while len(self._on_their_way) > but:
            self._driver.wait_for(self._on_their_way.popleft())
