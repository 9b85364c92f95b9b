"""The desktop on macOS. Quartz speaks in points; a Retina picture may have two pixels to each."""

import logging
import os
import sys
import time
from collections.abc import Iterator
from typing import Any

import AppKit
import ApplicationServices
import Quartz

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Window
from gridsight.screens import macos_accessibility as accessibility
from gridsight.screens.capture import Capture
from gridsight.screens.macos_keyboard import MacKeyboard
from gridsight.screens.pynput_desktop import PynputDesktop
from gridsight.screens.units import LogicalBox, LogicalPoint

_ORDINARY_LAYER = 0
_NOWHERE = Box(0, 0, 0, 0)
_DEEPEST_STACK = 50
_ELSEWHERE_SECONDS = 1.0
"""The list of all windows is slow to get, so it is kept for this long."""

_log = logging.getLogger(__name__)


def _holder() -> str:
    """Names the program that macOS gives permissions to, which is the one that a person opened."""
    return (
        "Gridsight"
        if getattr(sys, "frozen", False) and "TERM" not in os.environ
        else "your terminal"
    )


def require_permissions() -> None:
    """Raises unless this program may record the screen and work the mouse.

    Without these, captures silently lack every window, and clicks are silently dropped.
    """
    missing = []
    # Before macOS 11 there is no way to ask.
    if not getattr(Quartz, "CGPreflightScreenCaptureAccess", lambda: True)():
        Quartz.CGRequestScreenCaptureAccess()
        missing.append("Screen Recording")
    if not ApplicationServices.AXIsProcessTrusted():
        missing.append("Accessibility")
    if missing:
        raise Unavailable(
            f"{_holder()} lacks the {' and '.join(missing)} permission; grant it in System "
            f"Settings > Privacy & Security, then restart {_holder()}"
        )


class MacScreen(PynputDesktop):
    def __init__(self, stop_key: str | None) -> None:
        require_permissions()
        from pynput import mouse

        if stop_key and not getattr(Quartz, "CGPreflightListenEventAccess", lambda: True)():
            _log.warning("%s cannot stop the bot; allow %s Input Monitoring.", stop_key, _holder())
            stop_key = None
        super().__init__(stop_key, Capture(), mouse, MacKeyboard())
        self._all: list[Any] = []
        self._all_listed_at = float("-inf")

    def _box(self, entry: Any) -> Box:
        return self._scale.physical_box(_bounds(entry))

    def _elsewhere(self, on_screen: list[Any]) -> list[Any]:
        """Lists the windows that are minimised, or on another Space."""
        if time.monotonic() - self._all_listed_at > _ELSEWHERE_SECONDS:
            self._all, self._all_listed_at = (
                _listed(Quartz.kCGWindowListOptionAll),
                time.monotonic(),
            )
        shown = set(map(_number, on_screen))
        return [
            entry
            for entry in self._all
            if _is_ordinary(entry) and not entry.get("kCGWindowIsOnscreen")
            if _number(entry) not in shown
        ]

    def list_windows(self) -> list[Window]:
        on_screen = _on_screen()
        shown = [entry for entry in on_screen if not _is_overlay(entry)]
        windows = [
            _described(entry, self._box(entry), _owner(entry, shown[index + 1 :]))
            for index, entry in enumerate(shown)
        ]
        return windows + [_described(entry, _NOWHERE) for entry in self._elsewhere(on_screen)]

    def window_at(self, point: Point) -> int | None:
        if hit := next(_hit_at(self._scale.logical(point)), None):
            return hit
        beneath = (entry for entry in _on_screen() if self._box(entry).holds(point))
        return next((_number(entry) for entry in beneath if not _is_overlay(entry)), None)

    def box_of(self, window: int) -> Box | None:
        if entry := _with_number(window, _on_screen()):
            return self._box(entry)
        self._all_listed_at = float("-inf")
        return _NOWHERE if _with_number(window, self._elsewhere([])) else None

    def focused(self) -> int | None:
        """Gives the front window of the focused program, passing over its toolbars and bubbles."""
        shown = _on_screen()
        ordinary = [entry for entry in shown if entry["kCGWindowLayer"] == _ORDINARY_LAYER]
        process = accessibility.focused_process() or next(map(_process, ordinary), None)
        workable = (
            entry
            for entry in shown
            if _process(entry) == process and (_is_ordinary(entry) or _accessible(entry))
        )
        # A program that tells Accessibility nothing may have only an untitled window.
        unnamed = (entry for entry in ordinary if _process(entry) == process)
        entry = next(workable, None) or next(unnamed, None)
        return _number(entry) if entry else None

    def bring_to_front(self, window: Window) -> None:
        """Raises that very window. Activating its program would raise whichever was last used."""
        if entry := _with_number(window.id, _listed(Quartz.kCGWindowListOptionAll)):
            accessibility.raise_window(_process(entry), _accessible(entry))
            programs = AppKit.NSRunningApplication
            if program := programs.runningApplicationWithProcessIdentifier_(_process(entry)):
                program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)


def _listed(option: int) -> list[Any]:
    options = option | Quartz.kCGWindowListExcludeDesktopElements
    entries = Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or []
    return [entry for entry in entries if entry.get("kCGWindowAlpha", 1) > 0]


def _on_screen() -> list[Any]:
    """Lists the windows of this Space, front to back."""
    return _listed(Quartz.kCGWindowListOptionOnScreenOnly)


def _number(entry: Any) -> int:
    return int(entry["kCGWindowNumber"])


def _process(entry: Any) -> int:
    return int(entry["kCGWindowOwnerPID"])


def _title(entry: Any) -> str:
    return str(entry.get("kCGWindowName") or "")


def _bounds(entry: Any) -> LogicalBox:
    x, y, width, height = (entry["kCGWindowBounds"][key] for key in ("X", "Y", "Width", "Height"))
    return LogicalBox(x, y, x + width, y + height)


def _with_number(number: int, entries: list[Any]) -> Any:
    return next((entry for entry in entries if _number(entry) == number), None)


def _described(entry: Any, box: Box, owner: int | None = None) -> Window:
    program = str(entry.get("kCGWindowOwnerName") or "")
    return Window(_number(entry), _title(entry), box, program, owner)


def _is_ordinary(entry: Any) -> bool:
    return entry["kCGWindowLayer"] == _ORDINARY_LAYER and bool(_title(entry))


def _hit_at(point: LogicalPoint) -> Iterator[int]:
    """Yields the windows that take clicks at a point, front to back, as the system sees it."""
    # Cocoa counts upwards, from the bottom of the main display.
    place, number = (point.x, _main_display().height - point.y), 0
    for _ in range(_DEEPEST_STACK):
        number = AppKit.NSWindow.windowNumberAtPoint_belowWindowWithWindowNumber_(place, number)
        if not number:
            return
        yield int(number)


def _main_display() -> Any:
    return Quartz.CGDisplayBounds(Quartz.CGMainDisplayID()).size


def _is_overlay(entry: Any) -> bool:
    """Says whether clicks pass through it, as through the Dock's or a dimmer's whole screen."""
    if _is_ordinary(entry):
        return False
    left, top, right, bottom = _bounds(entry)
    if hit := list(_hit_at(LogicalPoint((left + right) / 2, (top + bottom) / 2))):
        return _number(entry) not in hit
    display = _main_display()
    fills_it = right - left >= display.width and bottom - top >= display.height
    return fills_it and entry["kCGWindowLayer"] != _ORDINARY_LAYER


def _accessible(entry: Any) -> accessibility.AccessibleWindow | None:
    """Finds the same window in Accessibility, by its place, and among equals by its title."""
    alike = [
        window
        for window in accessibility.windows_of(_process(entry))
        if all(abs(a - b) <= 1 for a, b in zip(window.box, _bounds(entry), strict=True))
    ]
    named = (window for window in alike if accessibility.title_of(window).startswith(_title(entry)))
    return next(named, alike[0]) if alike else None


def _owner(entry: Any, behind: list[Any]) -> int | None:
    """Gives the window of its program that a dialog or a sheet lies over."""
    for other in behind:
        if _process(other) == _process(entry) and _overlap(_bounds(other), _bounds(entry)):
            window = _accessible(entry)
            if not (window and window.is_dialog):
                return None
            if _is_ordinary(other) or _accessible(other):
                return _number(other)
    return None


def _overlap(one: LogicalBox, other: LogicalBox) -> bool:
    across = min(one.right, other.right) > max(one.left, other.left)
    return across and min(one.bottom, other.bottom) > max(one.top, other.top)
