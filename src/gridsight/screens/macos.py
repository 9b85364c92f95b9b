"""The desktop on macOS. Quartz speaks in points; a Retina picture may have two pixels to each."""

from typing import Any

import AppKit
import ApplicationServices
import Quartz

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Window
from gridsight.screens.capture import Capture
from gridsight.screens.pynput_desktop import PynputDesktop
from gridsight.screens.units import LogicalBox

_ORDINARY_LAYER = 0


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
            f"your terminal lacks the {' and '.join(missing)} permission; grant it in System "
            "Settings > Privacy & Security, then restart the terminal"
        )


class MacScreen(PynputDesktop):
    shortcut_key = "cmd"

    def __init__(self, stop_key: str | None) -> None:
        require_permissions()
        from pynput import keyboard, mouse

        super().__init__(stop_key, Capture(), mouse, keyboard)

    def _listed(self) -> list[Any]:
        """Lists windows front to back, less the Dock's and the window server's, which take no
        click."""
        options = (
            Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
        )
        return [
            entry
            for entry in Quartz.CGWindowListCopyWindowInfo(options, Quartz.kCGNullWindowID) or []
            if entry.get("kCGWindowAlpha", 1) > 0
            and entry.get("kCGWindowOwnerName") not in ("Dock", "Window Server")
        ]

    def _box(self, entry: Any) -> Box:
        x, y, width, height = (
            entry["kCGWindowBounds"][key] for key in ("X", "Y", "Width", "Height")
        )
        return self._scale.physical_box(LogicalBox(x, y, x + width, y + height))

    def list_windows(self) -> list[Window]:
        listed = self._listed()
        return [
            Window(
                id=int(entry["kCGWindowNumber"]),
                title=str(entry.get("kCGWindowName") or ""),
                box=self._box(entry),
                program=str(entry.get("kCGWindowOwnerName") or ""),
                parent=self._owner(entry, listed[index + 1 :]),
            )
            for index, entry in enumerate(listed)
        ]

    def _owner(self, entry: Any, behind: list[Any]) -> int | None:
        """Guesses a dialog's owner: an alert is untitled, and lies over its program's window."""
        if entry.get("kCGWindowName"):
            return None
        for other in behind:
            same_program = other["kCGWindowOwnerPID"] == entry["kCGWindowOwnerPID"]
            if same_program and not self._box(other).overlap(self._box(entry)).empty:
                return int(other["kCGWindowNumber"])
        return None

    def window_at(self, point: Point) -> int | None:
        beneath = (entry for entry in self._listed() if self._box(entry).holds(point))
        return next((int(entry["kCGWindowNumber"]) for entry in beneath), None)

    def _entry(self, window: int) -> Any:
        return next((entry for entry in self._listed() if entry["kCGWindowNumber"] == window), None)

    def box_of(self, window: int) -> Box | None:
        entry = self._entry(window)
        return self._box(entry) if entry else None

    def focused(self) -> int | None:
        ordinary = (entry for entry in self._listed() if entry["kCGWindowLayer"] == _ORDINARY_LAYER)
        return next((int(entry["kCGWindowNumber"]) for entry in ordinary), None)

    def bring_to_front(self, window: Window) -> None:
        if entry := self._entry(window.id):
            programs = AppKit.NSRunningApplication
            program = programs.runningApplicationWithProcessIdentifier_(entry["kCGWindowOwnerPID"])
            if program:
                program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)
