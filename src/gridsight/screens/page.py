"""A browser page as `Frames` and `Input`. It has no windows, and the pointer is the bot's own."""

import base64
import logging
import time
from typing import TYPE_CHECKING, Any, cast

import cv2
import numpy as np

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import PAUSE_KEY, Button, HotKeys, Image, Screen, SingleWindow
from gridsight.screens.units import LogicalBox, Scale

if TYPE_CHECKING:
    from playwright.sync_api import Dialog, Page

_FRAME_SECONDS, _IDLE_SECONDS = 0.03, 0.1

# Scrolls the innermost thing around an element that can move, out to the page itself.
_SCROLL = """([dx, dy, x, y, selector]) => {
  let element = selector ? document.querySelector(selector) : document.elementFromPoint(x, y);
  for (; element; element = element.parentElement) {
    const before = [element.scrollLeft, element.scrollTop];
    element.scrollBy({ left: dx, top: dy, behavior: "instant" });
    const moved = Math.hypot(element.scrollLeft - before[0], element.scrollTop - before[1]);
    if (moved) return moved;
  }
  return 0;
}"""
_ON_KEY = "([key, name]) => addEventListener('keydown', (e) => e.key === key && window[name]())"
_SHOWS = "([selector, x, y]) => Boolean(document.elementFromPoint(x, y)?.closest(selector))"

_log = logging.getLogger(__name__)


def _decoded(png: bytes) -> Image:
    return cast(Image, cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))


class PageScreen(HotKeys):
    streams = True

    def __init__(self, page: "Page") -> None:
        self._page = page
        self._devtools = page.context.new_cdp_session(page)
        width, height, ratio = page.evaluate("[innerWidth, innerHeight, devicePixelRatio]")
        self.scale = Scale(ratio)
        self._area = self.scale.physical_box(LogicalBox(0, 0, width, height))
        self._shape: tuple[int, ...] = ()
        self._frames: list[dict[str, Any]] | None = None
        self._last_frame: bytes | None = None
        self._followed_at = self._listened_at = 0.0
        self._pause_pressed = False
        self._alerts: list[str] = []
        self.attended = "Headless" not in self._devtools.send("Browser.getVersion")["userAgent"]
        """Whether a person can see the page, and could act on it."""
        self._answers_dialogs = not self.attended
        page.on("dialog", self._on_dialog)

    def _on_dialog(self, dialog: "Dialog") -> None:
        if dialog.type != "beforeunload":
            self._alerts.append(dialog.message)
        if self._answers_dialogs:
            (dialog.dismiss if dialog.type in ("confirm", "prompt") else dialog.accept)()

    def take_alerts(self) -> list[str]:
        """Gives the texts of the page's alerts, questions and prompts since this was last asked."""
        self._listen()
        alerts, self._alerts = self._alerts, []
        return alerts

    def as_screen(self) -> Screen:
        return Screen(self, self, SingleWindow(self, program="chromium"), self)

    def prepare_for_play(self, headless: bool) -> None:
        """Says how to stop, listens for the pause key, and answers the page's dialogs."""
        self._answers_dialogs = True

        def on_pause_key() -> None:
            self._pause_pressed = True

        # A name of its own, since a tab keeps those of earlier runs.
        name, self.pause_key = f"gridsightPause{time.time_ns()}", PAUSE_KEY
        self._page.expose_function(name, on_pause_key)
        self.evaluate(_ON_KEY, [PAUSE_KEY, name])
        in_window = "" if headless else f" or close the page. {PAUSE_KEY} in it pauses and resumes"
        _log.info("To stop: press Ctrl-C%s.", in_window)

    @property
    def url(self) -> str:
        return self._page.url

    def evaluate(self, script: str, argument: object = None) -> Any:
        """Runs a JavaScript function in the page. `argument` reaches it as data, never as code."""
        return self._page.evaluate(script, argument)

    def shows(self, selector: str, point: Point) -> bool:
        """Says whether a click at `point` would reach such an element, and not a banner over it."""
        return bool(self.evaluate(_SHOWS, [selector, *self.scale.logical(point)]))

    def scroll(self, x: int, y: int, at: Point, ignore_under: int = 1) -> bool:
        """Says whether the page moved by `ignore_under` or more."""
        distance, place = self.scale.logical(Point(x, y)), self.scale.logical(at)
        return bool(self.evaluate(_SCROLL, [*distance, *place, None]) >= ignore_under)

    def centre_on(self, point: Point, selector: str) -> None:
        middle = self._area.centre
        distance = self.scale.logical(Point(point.x - middle.x, point.y - middle.y))
        self.evaluate(_SCROLL, [*distance, 0, 0, selector])

    def area(self) -> Box:
        return self._area

    def grab(self, box: Box) -> Image:
        # Several times faster than Playwright's screenshot; a clip would make the window flicker.
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        self._take_frames()
        self._last_frame = base64.b64decode(shot["data"])
        whole = _decoded(self._last_frame)
        self._shape = whole.shape
        return whole[box.top : box.bottom, box.left : box.right]

    def latest(self, box: Box) -> Image:
        self._start_streaming()
        self._followed_at = time.monotonic()
        deadline = time.monotonic() + _FRAME_SECONDS
        while not self._frames and time.monotonic() < deadline:
            self._page.wait_for_timeout(1)
        frame = self._take_frames()
        # A still page sends no frames, and a zoomed one may send them at another scale.
        if frame and (whole := _decoded(frame)).shape == self._shape:
            return whole[box.top : box.bottom, box.left : box.right]
        return self.grab(box)

    def latest_png(self) -> bytes | None:
        self._start_streaming()
        # While the bot follows the stream itself, its frames are not taken from it.
        if time.monotonic() - self._followed_at > _IDLE_SECONDS:
            self._listen()
            self._take_frames()
        return self._last_frame

    def _listen(self) -> None:
        """Lets the browser's events in, which arrive only while it is being asked for something."""
        if (now := time.monotonic()) - max(self._listened_at, self._followed_at) > _IDLE_SECONDS:
            self._listened_at = now
            self._page.wait_for_timeout(0)

    def _start_streaming(self) -> None:
        if self._frames is None:
            self._frames = []
            self._devtools.on("Page.screencastFrame", self._keep_frame)
            self._devtools.send("Page.startScreencast", {"format": "png"})

    def _keep_frame(self, frame: dict[str, Any]) -> None:
        self._frames = [*(self._frames or []), frame]

    def _take_frames(self) -> bytes | None:
        """Gives the newest streamed frame.

        The browser sends only a few until they are acknowledged. Acknowledging just that one leaves
        one on its way at a time, so that encoding does not hold up clicks.
        """
        frames, self._frames = self._frames or [], None if self._frames is None else []
        for frame in frames[-1:]:
            self._devtools.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})
            self._last_frame = base64.b64decode(frame["data"])
        return self._last_frame if frames else None

    def move(self, point: Point) -> None:
        self._page.mouse.move(*self.scale.logical(point))

    def click(self, point: Point, button: Button) -> None:
        primary = button is Button.PRIMARY
        self._page.mouse.click(*self.scale.logical(point), button="left" if primary else "right")

    def hold(self, down: bool, button: Button = Button.PRIMARY) -> None:
        change = self._page.mouse.down if down else self._page.mouse.up
        change(button="left" if button is Button.PRIMARY else "right")

    def press(self, chord: str) -> None:
        if chord == "Control+r":
            # A key sent to the page never reaches the browser's own shortcuts.
            self._page.reload()
        else:
            self._page.keyboard.press(chord)

    def pointer(self) -> None:
        return None

    def pause_key_pressed(self) -> bool:
        if self.pause_key:
            self._listen()
        pressed, self._pause_pressed = self._pause_pressed, False
        return pressed

    def title(self) -> str:
        return self._page.title()


def page_of(screen: Screen) -> PageScreen:
    """Gives the page behind a screen that was opened in a browser."""
    assert isinstance(screen.frames, PageScreen)
    return screen.frames
