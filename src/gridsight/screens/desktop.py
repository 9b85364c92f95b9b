"""Picks the desktop back end for this platform."""

import logging
import os
import sys

from gridsight.core.control import Control
from gridsight.core.errors import Unavailable
from gridsight.core.screen import Desktop

STOP_KEY = "F8"

_KINDS = ("x11", "sway", "portal", "xwayland")
_IN_A_BROWSER = "play in a browser with `gridsight play minesweeper`"
_UNDER_XWAYLAND = (
    "Start the game under Xwayland, as in `GDK_BACKEND=x11 QT_QPA_PLATFORM=xcb gnome-mines`, "
    f"or {_IN_A_BROWSER} or --url"
)

_log = logging.getLogger(__name__)


def has_display() -> bool:
    own_display = sys.platform in ("win32", "darwin")
    return own_display or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def is_wayland() -> bool:
    return bool(os.environ.get("WAYLAND_DISPLAY"))


def asks_for_consent() -> bool:
    """Says whether the desktop may show a dialog of its own before it can be seen."""
    return is_wayland() and not os.environ.get("SWAYSOCK")


def open_desktop(
    keys: bool = True, *, titles: bool = False, control: Control | None = None
) -> Desktop:
    """Connects to this desktop. Without `keys`, the stop and pause keys are left to others.

    With `titles`, it must name its windows. A stop that `control` is given ends a wait for the
    person's consent.
    """
    stop_key = STOP_KEY if keys else None
    if sys.platform == "win32":
        from gridsight.screens.windows import WindowsScreen

        return WindowsScreen(stop_key)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other platforms only in branches)
        from gridsight.screens.macos import MacScreen

        return MacScreen(stop_key)
    else:
        return _open_on_linux(stop_key, titles, control or Control())


def announce_stop_keys(desktop: Desktop) -> None:
    """Tells the person how to stop and pause the bot on this desktop."""
    ways = ["press Ctrl-C"]
    if desktop.stop_key:
        ways.append(f"press {desktop.stop_key}")
    if desktop.pointer() is not None:
        ways.append("move the mouse once I have clicked")
    pause = f" {desktop.pause_key} pauses and resumes." if desktop.pause_key else ""
    _log.info("To stop: %s.%s", ", or ".join(ways), pause)


def _open_on_linux(stop_key: str | None, titles: bool, control: Control) -> Desktop:
    if (chosen := os.environ.get("GRIDSIGHT_DESKTOP", "").strip().lower()) not in ("", *_KINDS):
        raise Unavailable(f"GRIDSIGHT_DESKTOP must be {' or '.join(_KINDS)}; correct or unset it")
    on_wayland = ["sway", "portal", "xwayland"] if os.environ.get("DISPLAY") else ["sway", "portal"]
    kinds = [chosen] if chosen else on_wayland if is_wayland() else ["x11"]
    lack = None
    if "sway" in kinds:
        from gridsight.screens.wayland.sway import SwayScreen

        try:
            return SwayScreen(stop_key)
        except Unavailable as error:
            lack = error
    if "portal" in kinds:
        from gridsight.screens.wayland.portal import PortalScreen, require_portal_desktop

        try:
            require_portal_desktop(titles)
        except Unavailable as error:
            lack = error
        else:
            # From here on a failure may be the person's refusal, which no other way may get round.
            return PortalScreen(control)
    if kinds[-1] not in ("x11", "xwayland"):
        raise Unavailable(f"{lack}. {_UNDER_XWAYLAND}")
    return _open_x(stop_key, kinds[-1], lack)


def _open_x(stop_key: str | None, kind: str, lack: Unavailable | None) -> Desktop:
    if not os.environ.get("DISPLAY"):
        raise Unavailable(
            f"there is no display (DISPLAY is not set); run this on a desktop, or {_IN_A_BROWSER} "
            "and --headless"
        )
    from gridsight.screens.wayland.xwayland import XwaylandScreen
    from gridsight.screens.x11 import X11Screen

    if kind == "x11":
        return X11Screen(stop_key)
    cause = f": {lack}" if lack else ""
    _log.info("On this Wayland desktop I see only X programs%s. %s.", cause, _UNDER_XWAYLAND)
    return XwaylandScreen(stop_key)
