"""Remembers the last frames and moves of a game, to be kept if it fails.

Only the game's own window is in it, and of each frame only the part that changed.
"""

import logging
from collections import deque
from datetime import datetime
from typing import Any

import cv2

from gridsight import __version__
from gridsight.core.clock import Clock
from gridsight.core.geometry import Box
from gridsight.core.home import data_folder
from gridsight.core.player import Move
from gridsight.core.screen import Image
from gridsight.core.table import Observation
from gridsight.screens.following.captions import Caption, Markup
from gridsight.screens.following.trace_file import (
    MAX_BYTES,
    Asked,
    Event,
    Index,
    Moved,
    Patch,
    Shown,
    packed,
)
from gridsight.vision.images import cropped, encoded, whole

_MOST_BYTES_HELD, _MOST_EVENTS = 40 * 2**20, 3000
_MOST_FILES = 20

_log = logging.getLogger(__name__)


class Trace:
    def __init__(self, game: str | None = None, options: dict[str, Any] | None = None) -> None:
        """Takes the options that the follower was made with. With no `game` it keeps nothing."""
        self._game, self._options = game, options or {}
        self.clock, self.title = Clock(), ""
        self.habits: dict[str, str] = {}
        self._first: Image | None = None
        """The window as it was before the oldest event."""
        self._window: Image | None = None
        self._events: deque[tuple[Event, Image | None]] = deque()
        self._asked: Asked | None = None
        self._bytes = 0
        self._began = 0.0

    def listening_to(self, markup: Markup | None) -> Markup | None:
        return _Overheard(markup, self) if markup and self._game else markup

    def saw_window(self, picture: Image) -> None:
        if self._game and (self._window is None or self._window.shape != picture.shape):
            self._first, self._window = picture.copy(), picture.copy()
            self._events, self._bytes, self._began = deque(), 0, self.clock.now()
        self.saw(picture, whole(picture))

    def saw(self, image: Image, box: Box) -> None:
        if self._window is None:
            return
        known = self._window[box.top : box.bottom, box.left : box.right]
        if known.shape != image.shape or cv2.norm(known, image, cv2.NORM_INF) == 0:
            return
        left, top, width, height = cv2.boundingRect(
            cv2.absdiff(known, image).reshape(len(image), -1)
        )
        changed = Box(left // 3, top, (left + width + 2) // 3, top + height)
        patch = cropped(image, changed).copy()
        known[changed.top : changed.bottom, changed.left : changed.right] = patch
        place = changed.moved(box.left, box.top)
        self._add(Patch(at=self._now, left=place.left, top=place.top, picture=""), patch)

    def heard(self, captions: list[Caption] | None, alerts: list[str]) -> None:
        self._add(Shown(at=self._now, captions=captions, alerts=alerts))

    def begin(self, step: str) -> None:
        self._asked = Asked.model_validate({"kind": step, "at": self._now})
        self._add(self._asked)

    def observed(self, seen: Observation[Any]) -> None:
        if self._asked:
            self._asked.rows, self._asked.result = list(seen.position.rows), seen.result

    def moved(self, move: Move) -> None:
        self._add(Moved(at=self._now, action=move.action, cells=list(move.cells), guess=move.guess))

    @property
    def _now(self) -> float:
        return max(round(self.clock.now() - self._began, 4), 0)

    def _add(self, event: Event, patch: Image | None = None) -> None:
        if self._window is None:
            return
        self._events.append((event, patch))
        self._bytes += _size_of(event, patch)
        while self._bytes > _MOST_BYTES_HELD or len(self._events) > _MOST_EVENTS:
            self._forget_oldest()

    def _forget_oldest(self) -> None:
        event, patch = self._events.popleft()
        self._bytes -= _size_of(event, patch)
        if isinstance(event, Patch) and patch is not None and self._first is not None:
            height, width = patch.shape[:2]
            self._first[event.top : event.top + height, event.left : event.left + width] = patch

    def keep(self, failure: str) -> None:
        """Writes the trace to the failures folder, where only the newest few are kept."""
        if not self._game or self._first is None:
            return
        while len(data := self._packed(failure)) > MAX_BYTES and self._events:
            for _ in range(len(self._events) // 3 + 1):
                self._forget_oldest()
        folder = data_folder() / "failures"
        path = folder / f"trace-{datetime.now():%Y%m%d-%H%M%S-%f}-{self._game}.zip"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            for old in sorted(folder.glob("trace-*.zip"))[:-_MOST_FILES]:
                old.unlink()
        except OSError as error:
            _log.warning("The trace could not be saved in %s (%s).", folder, error.strerror)
        else:
            _log.info("The last frames and moves, for `gridsight replay` or a bug report: %s", path)

    def _packed(self, failure: str) -> bytes:
        assert self._game
        assert self._first is not None
        start = self._events[0][0].at if self._events else 0
        first = (Patch(at=start, left=0, top=0, picture=""), self._first)
        pictures: dict[str, bytes] = {}
        for event, patch in (events := [first, *self._events]):
            if isinstance(event, Patch) and patch is not None:
                event.picture = f"{len(pictures):04}.png"
                pictures[event.picture] = encoded(patch)
        index = Index(
            version=__version__,
            game=self._game,
            options=self._options,
            habits=self.habits,
            title=self.title,
            failure=failure,
            events=[event for event, _ in events],
        )
        return packed(index, pictures)


def _size_of(event: Event, patch: Image | None) -> int:
    if isinstance(event, Shown):
        return 500 * len(event.captions or ())
    return 0 if patch is None else patch.nbytes


class _Overheard:
    """A page's markup, whose every answer goes into the trace."""

    def __init__(self, markup: Markup, trace: Trace) -> None:
        self._markup, self._trace = markup, trace
        self.attended, self.address, self.title = markup.attended, markup.address, markup.title

    def captions(self) -> list[Caption]:
        self._trace.heard(captions := self._markup.captions(), [])
        return captions

    def take_alerts(self) -> list[str]:
        if alerts := self._markup.take_alerts():
            self._trace.heard(None, alerts)
        return alerts
