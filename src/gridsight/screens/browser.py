"""Opens pages in the browser that the person already has, or offers Playwright's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error, Page, Playwright

from gridsight.core.control import Control
from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.questions import confirm
from gridsight.screens.desktop import has_display
from gridsight.screens.driver import open_driver
from gridsight.screens.page import PageScreen
from gridsight.screens.page_documents import let_it_load
from gridsight.screens.page_window import keep_whole, resize

_COMMANDS = (
    "google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser",
)  # fmt: skip
_MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)
_NO_SANDBOX = re.compile(r"sandboxing failed|usable sandbox|SUID sandbox|new namespace")


def installed_browser() -> str | None:
    if chosen := os.environ.get("GRIDSIGHT_BROWSER"):
        if found := shutil.which(chosen):
            return found
        raise Unavailable(
            f"GRIDSIGHT_BROWSER is {chosen!r}, which is no program; correct or unset it"
        )
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    places = [Path(root, program) for root in roots for program in _WINDOWS_PROGRAMS]
    for folder in (Path("/Applications"), Path.home() / "Applications"):
        places += [folder / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS]
    return next(filter(None, map(shutil.which, [*_COMMANDS, *map(str, places)])), None)


def _playwright_browser(playwright: Playwright) -> str:
    path = playwright.chromium.executable_path
    install = [sys.executable, "-m", "playwright", "install", "chromium"]
    offer = "No Chrome, Edge or Chromium is installed. Download Playwright's Chromium?"
    if not Path(path).exists() and sys.stdin.isatty() and confirm(offer):
        subprocess.run(install, stdout=sys.stderr, check=False)
    if not Path(path).exists():
        raise Unavailable(
            "no Chrome, Edge or Chromium is installed; install one, or get Playwright's with "
            f"`{' '.join(install)}`; a game in Firefox or Safari is played from the screen"
        )
    return path


def is_root() -> bool:
    """Chromium refuses to start its sandbox for root."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


@contextmanager
def open_page(
    url: str,
    headless: bool,
    size: tuple[int, int],
    control: Control | None = None,
    ours: bool = False,
) -> Iterator[PageScreen]:
    """Opens a page of `size` CSS pixels, in a browser with a throw-away profile.

    A window is no larger than its screen. If the page is `ours`, it is kept whole in its window.
    """
    if not headless and not has_display():
        raise Unavailable("there is no display to show the browser on; add --headless")
    with open_driver(control) as driver:
        program = installed_browser() or _playwright_browser(driver.playwright)
        browser = driver.run(_launch(driver.playwright, program, headless))
        with driver.closing(browser):
            page = driver.run(_new_page(browser, headless, size))
            driver.attended = not headless
            screen = PageScreen(driver, page)
            driver.run(_visit(page, url))
            if ours and not headless:
                driver.act(page, lambda: keep_whole(page))
            yield screen


async def _launch(playwright: Playwright, program: str, headless: bool) -> Browser:
    try:
        # With no window, plain drawing gives a screenshot sooner than an emulated GPU does.
        return await playwright.chromium.launch(
            executable_path=program,
            headless=headless,
            chromium_sandbox=not is_root(),
            handle_sigint=False,
            args=["--disable-gpu"] if headless else [],
        )
    except Error as error:
        if _NO_SANDBOX.search(error.message):
            raise Unavailable(
                f"the browser {program} cannot start its sandbox here; install Google Chrome, or "
                "your system's own Chromium (on Debian, with chromium-sandbox)"
            ) from None
        remedy = "set GRIDSIGHT_BROWSER to another" if headless else "try --headless"
        raise Unavailable(f"the browser {program} would not start; {remedy}") from None


async def _new_page(browser: Browser, headless: bool, size: tuple[int, int]) -> Page:
    if headless:
        return await browser.new_page(viewport={"width": size[0], "height": size[1]})
    # An emulated view would hide the display's scale, and could not be resized.
    page = await browser.new_page(no_viewport=True)
    await resize(page, size)
    return page


async def _visit(page: Page, url: str) -> None:
    try:
        await page.goto(url, wait_until="commit")
    except Error as error:
        if page.is_closed():
            raise
        cause = re.search(r"net::\w+|Timeout", error.message)
        why = cause[0] if cause else "it is not a page"
        raise Unavailable(f"{url} would not open ({why}); check the address") from None
    await let_it_load(page)


def page_address(text: str) -> str:
    """Makes a URL of what a person types: a whole one, a bare host, or the path of a file."""
    text = text.strip()
    if re.match(r"(https?|file)://", text, re.IGNORECASE):
        address = text
    elif (file := Path(text.partition("?")[0])).is_file():
        address = file.resolve().as_uri() + text.removeprefix(text.partition("?")[0])
    elif re.match(r"(localhost|127\.0\.0\.1)(:\d+)?(/|$)", text):
        address = f"http://{text}"
    elif re.match(r"[\w-]+(\.[\w-]+)+(?<!\.html)(?<!\.htm)(:\d+)?([/?#]|$)", text):
        address = f"https://{text}"
    else:
        raise BadInput(f"{text[:80]!r} is neither a web address nor a file; check it")
    try:
        urlsplit(address)
    except ValueError:
        raise BadInput(f"{text[:80]!r} is not a web address; check it") from None
    return address
