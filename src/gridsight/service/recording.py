"""`--record`: the game, with the bot's view beside it.

In play, frames only go to a temporary file. Drawing and encoding wait until play is over.
"""

import logging
import pickle
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from gridsight.core.errors import BadInput, Stopped
from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade, Observed
from gridsight.core.player import Move
from gridsight.core.screen import Frame, Image
from gridsight.core.writing import refuse_existing, try_writing
from gridsight.vision.images import decode, encoded, resampled
from gridsight.vision.own_views import framed

SUFFIXES = (".mp4", ".gif")
LONGEST_SECONDS = 1800

_HEIGHT, _WIDEST = 520, 1000
"""The size of each half of the video."""
_SIMULATED_MOVE_SECONDS = 0.3
_LEAST_GAP_SECONDS = 0.1

_log = logging.getLogger(__name__)


class _Shot(NamedTuple):
    seconds: float
    frame: bytes | None
    position: object
    move: Move | None


class Recording:
    def __init__(self, path: Path, draw: Callable[[Any, Move | None], Image]) -> None:
        if path.suffix.lower() not in SUFFIXES:
            raise BadInput(f"--record writes {' or '.join(SUFFIXES)}; end {path} with one")
        try:
            refuse_existing(path)
            try_writing(path.parent)
            self._spool = tempfile.TemporaryFile(dir=path.parent, buffering=0)  # noqa: SIM115
        except OSError as error:
            raise BadInput(f"{path} cannot be written ({error.strerror}); choose another") from None
        self._path, self._draw = path, draw
        self._offsets: list[int] = []
        self._frame: bytes | None = None
        self._seen: object = None
        self._view: tuple[object, Move | None] = (None, None)
        self._began: float | None = None
        self._seconds, self._full = 0.0, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with closing(self._spool):
            try:
                if self._offsets:
                    self._write()
            except KeyboardInterrupt:
                raise Stopped(f"Ctrl-C was pressed before {self._path} was written") from None

    def is_watching(self) -> bool:
        return not self._full

    def show(self, frame: Frame) -> None:
        self._frame = frame if isinstance(frame, bytes) else encoded(frame, ".jpg")
        self._keep()

    def on_event(self, event: Event) -> None:
        if isinstance(event, Observed):
            self._seen = event.position
        elif isinstance(event, MoveMade):
            new, self._view = self._view[0] is not self._seen, (self._seen, event.move)
            if new if self._frame is None else self._clock() - self._seconds > _LEAST_GAP_SECONDS:
                self._keep()
        elif isinstance(event, GameStarted | GameEnded):
            self._view = (event.position if isinstance(event, GameStarted) else self._seen, None)
            self._keep()

    def _clock(self) -> float:
        if self._frame is None:
            return len(self._offsets) * _SIMULATED_MOVE_SECONDS
        self._began = self._began or time.monotonic()
        return time.monotonic() - self._began

    def _keep(self) -> None:
        if self._full or self._view[0] is None:
            return
        self._seconds = self._clock()
        data = pickle.dumps(_Shot(self._seconds, self._frame, *self._view))
        try:
            offset = self._spool.tell()
            room = self._spool.write(data) == len(data)
        except OSError:
            room = False
        if room:
            self._offsets.append(offset)
        if not room or self._seconds > LONGEST_SECONDS:
            self._full = True
            cause = f"it is {LONGEST_SECONDS // 60} minutes long" if room else "the disk is full"
            _log.warning("The recording ends here: %s.", cause)

    def _write(self) -> None:
        from gridsight.service.video import write_video

        _log.info("Writing %s.", self._path)
        samples = [image for _, image in self._pictures(len(self._offsets) // 8 or 1)]
        write_video(self._path, self._pictures(), samples)

    def _pictures(self, stride: int = 1) -> Iterator[tuple[float, Image]]:
        widths: list[int] = []
        drawn, view = None, np.zeros((1, 1, 3), np.uint8)
        for offset in self._offsets[::stride]:
            self._spool.seek(offset)
            shot: _Shot = pickle.load(self._spool)
            if shot[2:] != drawn:
                drawn, view = shot[2:], self._draw(shot.position, shot.move)
            halves = [decode(shot.frame), view] if shot.frame else [view]
            widths = widths or [min(_HEIGHT * h.shape[1] // len(h), _WIDEST) for h in halves]
            yield shot.seconds, framed(np.hstack(list(map(_fitted, halves, widths))))


def _fitted(image: Image, width: int) -> Image:
    """Fits a picture to the width, since the bot's view grows downwards with its caption."""
    scale = min(width / image.shape[1], (_HEIGHT + 80) / len(image))
    small = resampled(image, max(int(image.shape[1] * scale), 1), max(int(len(image) * scale), 1))
    sheet = np.full((_HEIGHT + 80, width + width % 2, 3), 24, np.uint8)
    sheet[: len(small), : small.shape[1]] = small
    return sheet
