"""A browser page as a `Screen`: one window, and a pointer that is the bot's own."""

import base64
from typing import Any, cast

import cv2
import numpy as np
from playwright.sync_api import Page

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button, Image, Window
from gridsight.screens.units import LogicalBox, Scale

_THE_WINDOW = 1


class PageScreen:
    stop_key: str | None = None

    def __init__(self, page: Page) -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        width, height, ratio = page.evaluate("[innerWidth, innerHeight, devicePixelRatio]")
        self.scale = Scale(ratio)
        self._area = self.scale.physical_box(LogicalBox(0, 0, width, height))

    def evaluate(self, script: str, argument: object = None) -> Any:
        """Runs a JavaScript function in the page. `argument` reaches it as data, never as code."""
        return self._page.evaluate(script, argument)

    def area(self) -> Box:
        return self._area

    def grab(self, box: Box) -> Image:
        # Several times faster than Playwright's screenshot; a clip would make the window flicker.
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        whole = cv2.imdecode(
            np.frombuffer(base64.b64decode(shot["data"]), np.uint8), cv2.IMREAD_COLOR
        )
        return cast(Image, whole)[box.top : box.bottom, box.left : box.right]

    def move(self, point: Point) -> None:
        self._page.mouse.move(*self.scale.logical(point))

    def click(self, point: Point, button: Button) -> None:
        primary = button is Button.PRIMARY
        self._page.mouse.click(*self.scale.logical(point), button="left" if primary else "right")

    def press(self, chord: str) -> None:
        self._page.keyboard.press(chord)

    def pointer(self) -> None:
        return None

    def stop_key_pressed(self) -> bool:
        return False

    def windows(self) -> list[Window]:
        return [Window(_THE_WINDOW, "", self._area, "chromium")]

    def window_at(self, point: Point) -> int | None:
        return _THE_WINDOW if self._area.holds(point) else None

    def box_of(self, window: int) -> Box:
        return self._area

    def focused(self) -> int:
        return _THE_WINDOW

    def bring_to_front(self, window: Window) -> None:
        self._page.bring_to_front()

    def close(self) -> None:
        self._page.close()
