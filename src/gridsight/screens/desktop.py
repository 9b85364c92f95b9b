"""Picks the desktop back end for this platform."""

import logging
import os
import sys

from gridsight.core.errors import Unavailable
from gridsight.core.screen import Desktop

STOP_KEY = "F8"

_KINDS = ("x11", "sway", "xwayland")
_IN_A_BROWSER = "play in a browser with `gridsight play minesweeper`"
_UNDER_XWAYLAND = (
    "Start the game under Xwayland, as in `GDK_BACKEND=x11 QT_QPA_PLATFORM=xcb gnome-mines`, "
    f"or {_IN_A_BROWSER} or --url"
)

_log = logging.getLogger(__name__)


def has_display() -> bool:
    own_display = sys.platform in ("win32", "darwin")
    return own_display or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def open_desktop(keys: bool = True) -> Desktop:
    """Connects to this desktop. Without `keys`, the stop and pause keys are left to others."""
    stop_key = STOP_KEY if keys else None
    if sys.platform == "win32":
        from gridsight.screens.windows import WindowsScreen

        return WindowsScreen(stop_key)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other platforms only in branches)
        from gridsight.screens.macos import MacScreen

        return MacScreen(stop_key)
    else:
        return _open_on_linux(stop_key)


def announce_stop_keys(desktop: Desktop) -> None:
    """Tells the person how to stop and pause the bot on this desktop."""
    ways = ["press Ctrl-C"]
    if desktop.stop_key:
        ways.append(f"press {desktop.stop_key}")
    if desktop.pointer() is not None:
        ways.append("move the mouse once I have clicked")
    pause = f" {desktop.pause_key} pauses and resumes." if desktop.pause_key else ""
    _log.info("To stop: %s.%s", ", or ".join(ways), pause)


def _open_on_linux(stop_key: str | None) -> Desktop:
    usual = "sway" if os.environ.get("WAYLAND_DISPLAY") else "x11"
    if (kind := os.environ.get("GRIDSIGHT_DESKTOP", "").strip().lower() or usual) not in _KINDS:
        raise Unavailable(f"GRIDSIGHT_DESKTOP must be {' or '.join(_KINDS)}; correct or unset it")
    if kind == "sway":
        from gridsight.screens.wayland.sway import SwayScreen

        try:
            return SwayScreen(stop_key)
        except Unavailable as lack:
            if not os.environ.get("DISPLAY") or os.environ.get("GRIDSIGHT_DESKTOP"):
                raise Unavailable(f"{lack}. {_UNDER_XWAYLAND}") from None
    if not os.environ.get("DISPLAY"):
        raise Unavailable(
            f"there is no display (DISPLAY is not set); run this on a desktop, or {_IN_A_BROWSER} "
            "and --headless"
        )
    from gridsight.screens.wayland.xwayland import XwaylandScreen
    from gridsight.screens.x11 import X11Screen

    if kind == "x11":
        return X11Screen(stop_key)
    _log.info("On this Wayland desktop I see only X programs. %s.", _UNDER_XWAYLAND)
    return XwaylandScreen(stop_key)
