"""Opens pages in the browser that the person already has, or offers Playwright's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

from gridsight.core.errors import BadInput, Stopped, Unavailable
from gridsight.core.questions import confirm
from gridsight.screens.desktop import has_display
from gridsight.screens.page import PageScreen

_COMMANDS = (
    "google-chrome", "google-chrome-stable", "microsoft-edge", "chromium", "chromium-browser",
)  # fmt: skip
_MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "Chromium/Application/chrome.exe",
)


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
            f"`{' '.join(install)}`"
        )
    return path


@contextmanager
def open_page(url: str, headless: bool, size: tuple[int, int]) -> Iterator[PageScreen]:
    """Opens a page of `size` CSS pixels, in a browser with a throw-away profile."""
    if not headless and not has_display():
        raise Unavailable("there is no display to show the browser on; add --headless")
    with sync_playwright() as playwright:
        program = installed_browser() or _playwright_browser(playwright)
        try:
            # With no window, plain drawing gives a screenshot sooner than an emulated GPU does.
            browser = playwright.chromium.launch(
                executable_path=program,
                headless=headless,
                handle_sigint=False,
                args=["--disable-gpu"] if headless else [],
            )
        except Error:
            remedy = "set GRIDSIGHT_BROWSER to another" if headless else "try --headless"
            raise Unavailable(f"the browser {program} would not start; {remedy}") from None
        with _using(browser):
            page = browser.new_page(viewport={"width": size[0], "height": size[1]})
            try:
                page.goto(url)
            except Error as error:
                cause = re.search(r"net::\w+|Timeout", error.message)
                why = cause[0] if cause else "it is not a page"
                raise Unavailable(f"{url} would not open ({why}); check the address") from None
            yield PageScreen(page)


@contextmanager
def attach_to_tab(address: str, wanted: Callable[[PageScreen], bool]) -> Iterator[PageScreen]:
    """Gives a tab in view in a running browser: the first that is `wanted`, else the first.

    Leaving only disconnects; the browser stays open.
    """
    address = address if "://" in address else f"http://{address}"
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.connect_over_cdp(address, timeout=10_000)
        except Error:
            raise Unavailable(
                f"no browser answers at {address}; start one with --remote-debugging-port=9222 "
                "and its own --user-data-dir, then use --cdp http://127.0.0.1:9222"
            ) from None
        with _using(browser):
            for context in browser.contexts:
                # Playwright dismisses any dialog that nobody listens for.
                context.on("dialog", lambda _: None)
            pages = [page for context in browser.contexts for page in context.pages]
            in_view = [page for page in pages if not page.evaluate("document.hidden")]
            if not in_view:
                raise Unavailable("that browser has no tab in view; open the game in one")
            screens = [PageScreen(page) for page in in_view]
            yield next(filter(wanted, screens if len(screens) > 1 else []), screens[0])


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


@contextmanager
def _using(browser: Browser) -> Iterator[None]:
    try:
        yield
    except Error as error:
        if "closed" in error.message:
            raise Stopped("the page was closed") from None
        cause = error.message.splitlines()[0]
        raise Unavailable(f"the browser failed ({cause}); try again") from None
    finally:
        # Ctrl-C inside a Playwright call leaves it unable to make another; its driver cleans up.
        if not isinstance(sys.exception(), KeyboardInterrupt):
            with suppress(Error):
                browser.close()
