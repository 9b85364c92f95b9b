"""Runs Playwright on a thread of its own, so that a page that does not answer never holds up a
stop, and its events arrive while the bot thinks."""

import asyncio
import logging
import re
import threading
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent import futures
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from playwright.async_api import Browser, Error, Page, Playwright, async_playwright

from gridsight.core.control import Control
from gridsight.core.errors import Stopped, Unavailable

Answer = TypeVar("Answer")

PATIENCE = 45.0
"""The seconds for which a page that nobody attends may give no answer."""

_GRACE_SECONDS = 1.0
"""A call has this long to end by itself after a stop, so that a button is let go."""
_NOTICE_SECONDS, _CLOSING_SECONDS, _RETRY_SECONDS, _POLL_SECONDS = 5.0, 5.0, 0.05, 0.02
_BETWEEN_PAGES = re.compile(
    r"context was destroyed|cannot find context|navigat|not attached|detached|closed"
    r"|unable to capture|unable to adopt|internal error",
    re.IGNORECASE,
)
"""What the browser says while one document gives way to the next."""

_log = logging.getLogger(__name__)


class Driver:
    playwright: Playwright

    def __init__(self, loop: asyncio.AbstractEventLoop, control: Control) -> None:
        self._loop, self._control = loop, control
        self.attended = False
        """Whether a person can see the browser, and so may keep it waiting for any time."""

    def start(self, work: Coroutine[Any, Any, Answer]) -> futures.Future[Answer]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, Answer]) -> Answer:
        """Waits for the work, but not past a stop. Playwright's errors are passed on."""
        return self.wait_for(self.start(work))

    def wait_for(self, future: futures.Future[Answer]) -> Answer:
        began, told = time.monotonic(), False
        while not futures.wait([future], _POLL_SECONDS).done:
            waited = time.monotonic() - began
            if waited > _GRACE_SECONDS:
                self._control.check()
            if waited > PATIENCE and not self.attended:
                raise Unavailable(f"the browser gave no answer in {PATIENCE:g} s; try again")
            if waited > _NOTICE_SECONDS and self.attended and not told:
                _log.info("Waiting for the browser: keep the game in view, and answer any dialog.")
                told = True
        return future.result()

    def ask(self, page: Page, question: Callable[[], Awaitable[Answer]]) -> Answer:
        """Gives the page's answer, and asks again for as long as it is between two documents."""

        async def insist() -> Answer:
            deadline = time.monotonic() + PATIENCE
            while True:
                try:
                    return await question()
                except Error as error:
                    if not _will_pass(page, error) or time.monotonic() > deadline:
                        raise _worded(page, error) from None
                await asyncio.sleep(_RETRY_SECONDS)

        return self.run(insist())

    def act(self, page: Page, action: Callable[[], Awaitable[object]]) -> None:
        """Acts once. What is lost between two documents is not repeated on the new one."""

        async def once() -> None:
            try:
                await action()
            except Error as error:
                if not _will_pass(page, error):
                    raise _worded(page, error) from None

        self.run(once())

    @contextmanager
    def closing(self, browser: Browser) -> Iterator[None]:
        """Closes a browser that was launched, and only disconnects from one that was joined."""
        try:
            yield
        except Error as error:
            if "closed" in error.message:
                raise Stopped("the page was closed") from None
            raise _failure(error) from None
        finally:
            self.tidy(browser.close())

    def tidy(self, work: Coroutine[Any, Any, None]) -> None:
        """Does what need not succeed, and waits only a little for it."""
        futures.wait([self.start(work)], _CLOSING_SECONDS)


@contextmanager
def open_driver(control: Control | None) -> Iterator[Driver]:
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda _, trouble: _log.debug("In the browser: %s", trouble))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    driver = Driver(loop, control or Control())
    try:
        driver.playwright = driver.start(async_playwright().start()).result()
        try:
            yield driver
        finally:
            driver.tidy(driver.playwright.stop())
    finally:
        driver.tidy(_cancel_the_rest())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def within(seconds: float, work: Awaitable[Answer]) -> Answer | None:
    """Gives None if the work fails, or takes longer than that."""
    with suppress(Error, TimeoutError):
        return await asyncio.wait_for(work, seconds)
    return None


async def _cancel_the_rest() -> None:
    rest = asyncio.all_tasks() - {asyncio.current_task()}
    for task in rest:
        task.cancel()
    await asyncio.gather(*rest, return_exceptions=True)


def _is_gone(page: Page) -> bool:
    browser = page.context.browser
    return page.is_closed() or not (browser and browser.is_connected())


def _will_pass(page: Page, error: Error) -> bool:
    return not _is_gone(page) and bool(_BETWEEN_PAGES.search(error.message))


def _worded(page: Page, error: Error) -> Exception:
    return Stopped("the page was closed") if _is_gone(page) else _failure(error)


def _failure(error: Error) -> Unavailable:
    if "crashed" in error.message:
        return Unavailable("the page crashed, perhaps for want of memory; try again")
    return Unavailable(f"the browser failed ({error.message.splitlines()[0]}); try again")
