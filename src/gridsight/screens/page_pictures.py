"""A page's pixels: screenshots, a stream of frames, and the size and scale that they come in."""

import asyncio
import base64
import queue
import time
from contextlib import suppress
from typing import Any, cast

import cv2
import numpy as np
from playwright.async_api import CDPSession, Page

from gridsight.core.geometry import Box
from gridsight.core.screen import Frames, Image
from gridsight.screens.driver import Driver, within
from gridsight.screens.units import Scale

_FRAME_SECONDS, _IDLE_SECONDS = 0.03, 0.1
_SHOT_SECONDS, _FOLLOWED_SECONDS = 1.5, 0.5


class PagePictures(Frames):
    """Follows the page's size, which changes with its window, its zoom and its monitor."""

    streams = True

    def __init__(self, driver: Driver, page: Page) -> None:
        self._driver, self._page = driver, page
        self._area, self._scale, self._measured = Box(0, 0, 0, 0), Scale(), False
        self._frames: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
        self._streaming = False
        self._last_frame: bytes | None = None
        self._followed_at = 0.0
        self._devtools = driver.ask(page, self._connect)

    async def _connect(self) -> CDPSession:
        devtools = await self._page.context.new_cdp_session(self._page)
        devtools.on("Page.screencastFrame", lambda frame: self._frames.put(frame))
        for event in ("Page.frameResized", "Page.frameNavigated"):
            devtools.on(event, self._forget_the_size)
        await devtools.send("Page.enable")
        return devtools

    def _forget_the_size(self, event: dict[str, Any]) -> None:
        if not event.get("frame", {}).get("parentId"):
            self._measured = False

    def _send(self, method: str, **parameters: object) -> Any:
        return self._driver.ask(self._page, lambda: self._devtools.send(method, parameters))

    @property
    def scale(self) -> Scale:
        self._measure()
        return self._scale

    def area(self) -> Box:
        self._measure()
        return self._area

    def _measure(self) -> None:
        if self._measured:
            return
        self._measured = True
        height, width = self._screenshot().shape[:2]
        units, ratio = self._driver.ask(
            self._page, lambda: self._page.evaluate("[innerWidth, devicePixelRatio]")
        )
        # A page whose screen is emulated may report a ratio that its picture does not have.
        agrees = not units or abs(units * ratio - width) <= ratio + 1
        self._area, self._scale = (
            Box(0, 0, width, height),
            Scale(ratio if agrees else width / units),
        )

    def _screenshot(self) -> Image:
        shot = self._driver.ask(self._page, self._capture)
        self._take_frames()
        self._last_frame = base64.b64decode(shot)
        return _decoded(self._last_frame)

    async def _capture(self) -> str:
        """Asks again after a while, since a request that meets a navigation gets no answer."""
        seconds = _SHOT_SECONDS
        while True:
            # Much faster than Playwright's screenshot; a clip would make the window flicker.
            shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
            with suppress(TimeoutError):
                return str((await asyncio.wait_for(shot, seconds))["data"])
            seconds *= 2

    def _has_the_known_size(self, whole: Image) -> bool:
        return whole.shape[:2] == (self._area.height, self._area.width)

    def grab(self, box: Box) -> Image:
        whole = self._screenshot()
        if not self._has_the_known_size(whole):
            self._measured = False
        return _part(whole, box)

    def latest(self, box: Box) -> Image:
        self._start_streaming()
        self._followed_at = time.monotonic()
        frame = self._take_frames(_FRAME_SECONDS)
        # A still page sends no frames, and a zoomed one may send them at another scale.
        if frame and self._has_the_known_size(whole := _decoded(frame)):
            return _part(whole, box)
        return self.grab(box)

    @property
    def is_followed(self) -> bool:
        """Says whether the bot is following the stream of frames, as it does a moving game."""
        return time.monotonic() - self._followed_at < _FOLLOWED_SECONDS

    def latest_png(self) -> bytes | None:
        self._start_streaming()
        # While the bot follows the stream itself, its frames are not taken from it.
        if time.monotonic() - self._followed_at > _IDLE_SECONDS:
            self._take_frames()
        return self._last_frame

    def _start_streaming(self) -> None:
        if not self._streaming:
            self._streaming = True
            self._send("Page.startScreencast", format="png")

    def _take_frames(self, seconds: float = 0) -> bytes | None:
        """Gives the newest streamed frame, waiting that long for one.

        The browser sends only a few until they are acknowledged. Acknowledging just that one leaves
        one on its way at a time, so that encoding does not hold up clicks.
        """
        try:
            frame = self._frames.get(timeout=seconds)
        except queue.Empty:
            return None
        while not self._frames.empty():
            frame = self._frames.get()
        receipt = self._devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
        self._driver.start(within(_SHOT_SECONDS, receipt))
        self._last_frame = base64.b64decode(frame["data"])
        return self._last_frame


def _decoded(png: bytes) -> Image:
    return cast(Image, cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


def _part(whole: Image, box: Box) -> Image:
    """Cuts out the box. What a window that has just shrunk no longer shows is black."""
    part = whole[box.top : box.bottom, box.left : box.right]
    below, beside = box.height - part.shape[0], box.width - part.shape[1]
    return np.pad(part, ((0, below), (0, beside), (0, 0))) if below > 0 or beside > 0 else part
