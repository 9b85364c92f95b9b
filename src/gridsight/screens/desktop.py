"""Picks the desktop back end for this platform."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gridsight.core.errors import Unavailable
from gridsight.core.screen import Screen
from gridsight.screens.targets import Target

STOP_KEY = "F8"

_log = logging.getLogger(__name__)


def has_display() -> bool:
    own_display = sys.platform in ("win32", "darwin")
    return own_display or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_desktop() -> Screen:
    if sys.platform == "win32":
        from gridsight.screens.windows import WindowsScreen

        return WindowsScreen(STOP_KEY)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other platforms only in branches)
        from gridsight.screens.macos import MacScreen

        return MacScreen(STOP_KEY)
    else:
        from gridsight.screens.x11 import X11Screen

        _require_x11()
        return X11Screen(STOP_KEY)


@contextmanager
def desktop_for_play(target: Target) -> Iterator[Screen]:
    """Reports a wrong target at once, and says how to stop the bot."""
    with closing(open_desktop()) as screen:
        target.check(screen)
        key = f", press {screen.stop_key}," if screen.stop_key else ""
        pause = f" {screen.pause_key} pauses and resumes." if screen.pause_key else ""
        _log.info("To stop: press Ctrl-C%s or move the mouse once I have clicked.%s", key, pause)
        yield screen


def _require_x11() -> None:
    in_browser = "play in a browser with `gridsight play minesweeper`"
    if os.environ.get("WAYLAND_DISPLAY"):
        raise Unavailable(
            "this is a Wayland session, which hides its screen from other programs; "
            f"log in to an X11 session, or {in_browser}"
        )
    if not os.environ.get("DISPLAY"):
        raise Unavailable(
            f"there is no display (DISPLAY is not set); run this on a desktop, or {in_browser} "
            "and --headless"
        )
