"""Sizes the window of a visible browser, which stays the person's to resize."""

import asyncio
from contextlib import suppress

from playwright.async_api import Error, Page

_SMALLEST_ZOOM = 0.5
_RESIZE_SECONDS = 0.5

_ROOM = """() => ({
  view: [innerWidth, innerHeight],
  screen: [screen.availLeft, screen.availTop, screen.availWidth, screen.availHeight],
})"""
_CONTENTS = """() => {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement;
  return [scrollWidth > clientWidth ? scrollWidth + 16 : innerWidth,
          scrollHeight > clientHeight ? scrollHeight : innerHeight];
}"""
_SHRINK = """([width, height, least]) => {
  const zoom = Math.max(least, Math.min(1, innerWidth / width, innerHeight / height));
  // In eighths, which leave a tile of 24 a whole number of pixels.
  document.documentElement.style.zoom = Math.floor(8 * zoom + 0.05) / 8;
}"""


async def resize(page: Page, size: tuple[int, int]) -> None:
    """Gives the page a view of that size, or as much of it as the screen has room for."""
    devtools = await page.context.new_cdp_session(page)
    window, room = await devtools.send("Browser.getWindowForTarget"), await page.evaluate(_ROOM)
    bounds, wanted = window["bounds"], {}
    for axis, (edge, side) in enumerate((("left", "width"), ("top", "height"))):
        start, length = room["screen"][axis], room["screen"][axis + 2]
        wanted[side] = min(bounds[side] + size[axis] - room["view"][axis], length)
        wanted[edge] = max(start, min(bounds[edge], start + length - wanted[side]))
    changes = (wanted["width"], wanted["height"]) != (bounds["width"], bounds["height"])
    if changes and bounds["windowState"] == "normal":
        await devtools.send("Browser.setWindowBounds", window | {"bounds": wanted})
        await _wait_for_another_view(page, room["view"])
    await devtools.detach()


async def keep_whole(page: Page) -> None:
    """Grows the window around each page that loads; if the screen is too small, shrinks the page.

    It is for our own pages only, since other people's clicks may not allow for the shrinking.
    """

    async def on_load(_: Page) -> None:
        # The person may already have gone on to the next page.
        with suppress(Error):
            await _fit(page)

    await on_load(page)
    page.on("load", on_load)


async def _fit(page: Page) -> None:
    if not page.url.startswith("file:"):
        return
    width, height = await page.evaluate(_CONTENTS)
    await resize(page, (width, height))
    await page.evaluate(_SHRINK, [*await page.evaluate(_CONTENTS), _SMALLEST_ZOOM])


async def _wait_for_another_view(page: Page, view: list[int]) -> None:
    """A tiling window manager may leave the window as it is."""
    for _ in range(10):
        if (await page.evaluate(_ROOM))["view"] != view:
            return
        await asyncio.sleep(_RESIZE_SECONDS / 10)
