"""The documents in a page: its own, and that of each frame within it, from whatever site."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from playwright.async_api import Error, Frame, Page

from gridsight.screens.driver import Driver, within
from gridsight.screens.units import LogicalBox, LogicalPoint

_FRAME_SECONDS = 1.0
"""An advert's frame may never answer."""
_LOAD_SECONDS, _MARKUP_SECONDS = 4.0, 10.0

# Where a frame's document begins in the document around it, and how much it is magnified.
_PLACE = """(frame) => {
  const box = frame.getBoundingClientRect(), style = getComputedStyle(frame);
  const zoom = box.width / frame.offsetWidth || 1;
  return [box.left + zoom * (frame.clientLeft + parseFloat(style.paddingLeft)),
          box.top + zoom * (frame.clientTop + parseFloat(style.paddingTop)), zoom];
}"""
_SHOWS = "([selector, x, y]) => Boolean(document.elementFromPoint(x, y)?.closest(selector))"
_SHOWS_FRAME = "(frame, [x, y]) => frame.getRootNode().elementFromPoint(x, y) === frame"
_CENTRE = """(selector) => document.querySelector(selector)
  ?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" })"""


@dataclass(frozen=True)
class Document:
    """A document, and where it lay in the page's view when it was found."""

    frame: Frame
    corner: LogicalPoint
    zoom: float

    def in_view(self, box: LogicalBox) -> LogicalBox:
        """Turns a box in this document's view into one in the page's."""
        corners = zip((*self.corner, *self.corner), box, strict=True)
        return LogicalBox(*(start + edge * self.zoom for start, edge in corners))

    def inside(self, point: LogicalPoint) -> list[float]:
        return [(at - start) / self.zoom for at, start in zip(point, self.corner, strict=True)]


class Documents:
    def __init__(self, driver: Driver, page: Page) -> None:
        self._driver, self._page = driver, page

    def search(self, script: str, argument: object) -> tuple[Any, Document] | None:
        return self._driver.ask(self._page, lambda: _first_answer(self._page, script, argument))

    def shows(self, document: Document, selector: str, point: LogicalPoint) -> bool:
        return self._driver.ask(self._page, lambda: _shows(document.frame, selector, point))

    def centre_on(self, document: Document, selector: str) -> None:
        self._driver.act(self._page, lambda: document.frame.evaluate(_CENTRE, selector))

    def wait_for_the_markup(self) -> None:
        self._driver.run(_markup_of(self._page))

    def reload(self) -> None:
        async def reload() -> None:
            # If it fails, the browser's own page says why, and no board is found there.
            with suppress(Error):
                await self._page.reload(wait_until="commit")
            await let_it_load(self._page)

        self._driver.act(self._page, reload)


async def _markup_of(page: Page) -> None:
    await within(_MARKUP_SECONDS, page.wait_for_load_state("domcontentloaded"))


async def let_it_load(page: Page) -> None:
    """Waits for the page's markup, but only a little for its pictures and adverts."""
    await _markup_of(page)
    await within(_LOAD_SECONDS, page.wait_for_load_state("load"))


async def _first_answer(page: Page, script: str, argument: object) -> tuple[Any, Document] | None:
    if (answer := await page.evaluate(script, argument)) is not None:
        return answer, await _placed(page.main_frame)

    async def answer_in(frame: Frame) -> tuple[Any, Document] | None:
        answer = await frame.evaluate(script, argument)
        return None if answer is None else (answer, await _placed(frame))

    frames = [frame for frame in page.frames if frame.parent_frame]
    tries = [asyncio.ensure_future(within(_FRAME_SECONDS, answer_in(frame))) for frame in frames]
    for each in asyncio.as_completed(tries):
        if found := await each:
            return found
    return None


async def _shows(frame: Frame, selector: str, point: LogicalPoint) -> bool:
    if frame.is_detached():
        return False
    if not await frame.evaluate(_SHOWS, [selector, *(await _placed(frame)).inside(point)]):
        return False
    while parent := frame.parent_frame:
        if not await _on_its_element(frame, _SHOWS_FRAME, (await _placed(parent)).inside(point)):
            return False
        frame = parent
    return True


async def _placed(frame: Frame) -> Document:
    if not frame.parent_frame:
        return Document(frame, LogicalPoint(0, 0), 1)
    around = await _placed(frame.parent_frame)
    x, y, zoom = await _on_its_element(frame, _PLACE)
    left, top, _, _ = around.in_view(LogicalBox(x, y, x, y))
    return Document(frame, LogicalPoint(left, top), around.zoom * zoom)


async def _on_its_element(frame: Frame, script: str, argument: object = None) -> Any:
    element = await frame.frame_element()
    try:
        return await element.evaluate(script, argument)
    finally:
        await element.dispose()
