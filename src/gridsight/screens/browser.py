"""Starts the browser that the person already has, or offers Playwright's."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, Playwright, sync_playwright

from gridsight.core.errors import Stopped, Unavailable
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
    if not Path(path).exists() and sys.stdin.isatty():
        question = (
            "No Chrome, Edge or Chromium is installed. Download Playwright's Chromium? [y/N] "
        )
        print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            subprocess.run(install, stdout=sys.stderr, check=False)
    if not Path(path).exists():
        raise Unavailable(
            "no Chrome, Edge or Chromium is installed; install one, or get Playwright's with "
            f"`{' '.join(install)}`"
        )
    return path


@contextmanager
def open_page(url: str, headless: bool, size: tuple[int, int]) -> Iterator[PageScreen]:
    """A page of `size` CSS pixels, in a browser with a throw-away profile."""
    if not headless and not has_display():
        raise Unavailable("there is no display to show the browser on; add --headless")
    with sync_playwright() as playwright:
        program = installed_browser() or _playwright_browser(playwright)
        try:
            browser = playwright.chromium.launch(
                executable_path=program, headless=headless, handle_sigint=False
            )
        except Error:
            mend = "set GRIDSIGHT_BROWSER to another" if headless else "try --headless"
            raise Unavailable(f"the browser {program} would not start; {mend}") from None
        page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        try:
            page.goto(url)
            yield PageScreen(page)
        except Error as error:
            if page.is_closed() or "closed" in error.message:
                raise Stopped("the browser was closed") from None
            cause = error.message.splitlines()[0]
            raise Unavailable(f"the browser failed ({cause}); try again") from None
        finally:
            with suppress(Error):
                browser.close()
