"""Takes frames of a game while it is played, for a live view or a recording."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError
from gridsight.core.events import Event, GameEnded, GameStarted
from gridsight.core.screen import Frame
from gridsight.core.table import Result, Table

FRAME_SECONDS = 0.1
_MOST_OF_THE_TIME = 0.04
"""The share of play that frames may take, on a screen that is slow to give them."""


class Viewer(Protocol):
    def is_watching(self) -> bool:
        """Says whether it wants frames.

        If no viewer does, only a game's first and last are taken.
        """

    def show(self, frame: Frame) -> None: ...


class Camera:
    """Hands frames to viewers, on the thread that plays, since a page can be used from no other."""

    def __init__(self, table: Table[object], control: Control, viewers: Sequence[Viewer]) -> None:
        self._table, self._viewers, self._due = table, viewers, 0.0
        self._last: Frame | None = None
        control.watch(self._tick)

    def on_event(self, event: Event) -> None:
        """Asks for a game's first and last frames, since a still page sends none."""
        if isinstance(event, GameEnded) and event.picture is not None:
            self._show(event.picture)
        elif isinstance(event, GameStarted) or (
            isinstance(event, GameEnded) and event.result is not Result.STOPPED
        ):
            with suppress(GridsightError):
                self._show(self._table.picture())

    def _tick(self) -> None:
        if (start := time.monotonic()) < self._due:
            return
        if any(viewer.is_watching() for viewer in self._viewers):
            with suppress(GridsightError):
                self._show(self._table.preview())
        self._due = start + max(FRAME_SECONDS, (time.monotonic() - start) / _MOST_OF_THE_TIME)

    def _show(self, frame: Frame | None) -> None:
        if frame is not None and frame is not self._last:
            self._last = frame
            for viewer in self._viewers:
                viewer.show(frame)
