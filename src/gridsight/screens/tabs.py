"""Joins a browser that is already running, and leaves all but the game's tab alone."""

import asyncio
import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import httpx2
from playwright.async_api import Browser, Error, Page, Playwright
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from gridsight.core.control import Control
from gridsight.core.errors import Unavailable
from gridsight.screens.driver import open_driver
from gridsight.screens.page import PageScreen

_CONNECT_SECONDS, _CONSENT_SECONDS, _TAB_SECONDS = 10, 40, 5
_PROMINENCE = "document.hidden ? 0 : document.hasFocus() ? 2 : 1"
_NO_ANSWER = (Error, OSError, WebSocketException, httpx2.HTTPError, httpx2.InvalidURL)
_STRANGE_ANSWER = (ValueError, LookupError, TypeError)

_log = logging.getLogger(__name__)


@contextmanager
def attach_to_tab(
    address: str, wanted: Callable[[PageScreen], bool], control: Control | None = None
) -> Iterator[PageScreen]:
    """Gives a tab in view: the first that is `wanted`, else the first. The focused one leads.

    Leaving only disconnects; the browser stays open.
    """
    address = address if "://" in address else f"http://{address}"
    with open_driver(control) as driver:
        try:
            socket = _socket_of(address)
            targets = driver.run(_targets_in_view(socket))
            browser = driver.run(_join(driver.playwright, socket))
        except (*_NO_ANSWER, *_STRANGE_ANSWER):
            raise Unavailable(
                f"no browser answers at {address}; allow remote debugging in chrome://inspect, or "
                "start one with --remote-debugging-port=9222 and its own --user-data-dir, then use "
                "--cdp http://127.0.0.1:9222"
            ) from None
        with driver.closing(browser):
            driver.attended = driver.run(_has_windows(browser))
            screens = [PageScreen(driver, page) for page in driver.run(_pages(browser, targets))]
            if not screens:
                raise Unavailable("that browser has no tab in view; open the game in one")
            yield next(filter(wanted, screens if len(screens) > 1 else []), screens[0])


def _socket_of(address: str) -> str:
    if address.startswith("ws"):
        return address
    listing = f"{address.rstrip('/')}/json/version"
    answer = httpx2.get(listing, timeout=_CONNECT_SECONDS, trust_env=False)
    if answer.status_code != 404:
        return str(answer.json()["webSocketDebuggerUrl"])
    # A browser that was opened to us in chrome://inspect lists nothing, and asks its user first.
    _log.info("If the browser asks, allow remote debugging. It asks twice.")
    return urlsplit(address)._replace(path="/devtools/browser").geturl().replace("http", "ws", 1)


async def _targets_in_view(socket: str) -> list[str]:
    """Asks without Playwright, whose arrival makes every tab say that it is in view."""
    async with connect(socket, proxy=None, open_timeout=_CONSENT_SECONDS, max_size=None) as line:
        devtools = _Devtools(line)
        listed = (await devtools.send("Target.getTargets"))["targetInfos"]
        tabs = [target["targetId"] for target in listed if target["type"] == "page"]
        ranks = await asyncio.gather(*(_prominence(devtools, tab) for tab in tabs))
    in_view = {tab: rank for tab, rank in zip(tabs, ranks, strict=True) if rank}
    return sorted(in_view, key=lambda tab: -in_view[tab])


class _Devtools:
    """Sends commands of the DevTools protocol, any number at a time, and ignores its events."""

    def __init__(self, line: ClientConnection) -> None:
        self._line = line
        self._answers: list[asyncio.Future[Any]] = []
        self._reader = asyncio.create_task(self._read())

    async def send(self, method: str, session: str | None = None, **parameters: object) -> Any:
        command = {"id": len(self._answers), "method": method, "params": parameters}
        self._answers.append(answer := asyncio.get_running_loop().create_future())
        await self._line.send(json.dumps(command | ({"sessionId": session} if session else {})))
        return (await asyncio.wait_for(answer, _TAB_SECONDS))["result"]

    async def _read(self) -> None:
        async for text in self._line:
            message = json.loads(text)
            if "id" in message and not (answer := self._answers[message["id"]]).done():
                answer.set_result(message)


async def _prominence(devtools: _Devtools, tab: str) -> int:
    """Gives 0 too for a tab that is asleep, and gives no answer."""
    with suppress(TimeoutError, KeyError):
        joined = await devtools.send("Target.attachToTarget", targetId=tab, flatten=True)
        said = await devtools.send("Runtime.evaluate", joined["sessionId"], expression=_PROMINENCE)
        return int(said["result"]["value"])
    return 0


async def _join(playwright: Playwright, socket: str) -> Browser:
    # Playwright's defaults would change the person's downloads and colour scheme.
    browser = await playwright.chromium.connect_over_cdp(
        socket, timeout=1000 * _CONSENT_SECONDS, no_defaults=True
    )
    for context in browser.contexts:
        # Playwright dismisses any dialog that nobody listens for.
        context.on("dialog", lambda _: None)
    return browser


async def _has_windows(browser: Browser) -> bool:
    devtools = await browser.new_browser_cdp_session()
    return "Headless" not in (await devtools.send("Browser.getVersion"))["userAgent"]


async def _pages(browser: Browser, targets: list[str]) -> list[Page]:
    by_target = {}
    for page in [page for context in browser.contexts for page in context.pages]:
        with suppress(Error):
            devtools = await page.context.new_cdp_session(page)
            about = await devtools.send("Target.getTargetInfo")
            by_target[about["targetInfo"]["targetId"]] = page
    return [by_target[target] for target in targets if target in by_target]
