"""Stores each game of `play` or `watch`. A history that cannot be written never stops a game."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from gridsight import __version__
from gridsight.core.errors import GridsightError
from gridsight.core.events import GameEnded
from gridsight.core.series import Batch, Series
from gridsight.core.table import Result
from gridsight.history.records import PLAY, UNREAD, PlayedGame
from gridsight.history.store import open_store

_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, series: Series, name: str | None, kind: str = PLAY) -> None:
        self._series, self._name, self._kind = series, name, kind
        self._run: int | None = None
        self._warned = False

    @property
    def run(self) -> int | None:
        """Gives the run's number, once a game is stored."""
        return self._run

    def add(self, game: GameEnded, played: PlayedGame) -> None:
        if game.result is Result.STOPPED and not game.moves:
            return
        results = (int(game.result is Result.WON),)
        if self._series.scored:
            results = (UNREAD if game.score is None else game.score,)
        tally = (game.guesses, game.strategies, 0.0, __version__, game.advice)
        with self._forgiving(), open_store() as store:
            with store.transaction():
                run = self._run or store.begin_run(self._kind, self._series, None, 1, self._name)
                store.add_played(run, played)
                if game.result is not Result.STOPPED:
                    store.add_batch(run, Batch(game.number - 1, results, *tally), game.seconds)
            self._run = run

    def add_commentary(self, number: int, text: str) -> None:
        if self._run is not None:
            with self._forgiving(), open_store() as store:
                store.add_commentary(self._run, number, text)

    def close(self) -> None:
        if self._run is not None:
            with self._forgiving(), open_store() as store:
                store.end_run(self._run)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except GridsightError as error:
            if not self._warned:
                _log.warning("Games are not being stored: %s", error)
            self._warned = True
