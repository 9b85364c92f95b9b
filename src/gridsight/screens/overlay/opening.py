"""Puts an overlay on any screen that can have one."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from gridsight.core.errors import BadOption
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Screen, Window, Windows
from gridsight.screens.overlay.marker import Marker
from gridsight.screens.overlay.page import PagePane
from gridsight.screens.overlay.pane import Pane
from gridsight.screens.page import PageScreen


@contextmanager
def open_overlay(screen: Screen) -> Iterator[tuple[Marker, Screen]]:
    """Yields what draws the marks, and the same screen with no trace of them."""
    with closing(_pane_for(screen)) as pane:
        marker = Marker(screen.frames, pane)
        yield marker, Screen(marker, screen.input, _Without(screen.windows, pane), screen.hot_keys)


def _pane_for(screen: Screen) -> Pane:
    if isinstance(screen.frames, PageScreen):
        return PagePane(screen.frames)
    if sys.platform == "win32":
        from gridsight.screens.overlay.windows import WindowsPane

        return WindowsPane()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other platforms only in branches)
        from gridsight.screens.capture import Capture
        from gridsight.screens.overlay.macos import MacPane

        with closing(Capture()) as capture:
            return MacPane(capture.scale)
    else:
        from gridsight.screens.overlay.x11 import X11Pane
        from gridsight.screens.x11 import X11Screen

        if type(screen.frames) is not X11Screen:
            problem = "cannot draw on a Wayland desktop; leave it out, or play in a browser"
            raise BadOption("overlay", problem)
        return X11Pane()


class _Without:
    """The desktop's windows, less the pane."""

    def __init__(self, windows: Windows, pane: Pane) -> None:
        self._windows, self._pane = windows, pane

    def list_windows(self) -> list[Window]:
        return [each for each in self._windows.list_windows() if each.id != self._pane.window]

    def window_at(self, point: Point) -> int | None:
        found = self._windows.window_at(point)
        if found is None or found != self._pane.window:
            return found
        return next((each.id for each in self.list_windows() if each.box.holds(point)), None)

    def box_of(self, window: int) -> Box | None:
        return self._windows.box_of(window)

    def focused(self) -> int | None:
        return self._windows.focused()

    def bring_to_front(self, window: Window) -> None:
        self._windows.bring_to_front(window)
