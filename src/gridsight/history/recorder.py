"""Stores each game that `play` plays. A history that cannot be written never stops a game."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gridsight import __version__
from gridsight.core.errors import GridsightError
from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade
from gridsight.core.series import Batch, Series
from gridsight.core.table import Result
from gridsight.history.records import PLAY, UNREAD, PlayedGame
from gridsight.history.store import Store, open_store

_log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, series: Series) -> None:
        self._series, self._board = series, ""
        self._moves: list[MoveMade] = []
        self._run: int | None = None
        self._warned = False

    def hear(self, event: Event, picture: Path | None = None) -> None:
        """`picture` is where that of a win was saved."""
        if isinstance(event, GameStarted):
            self._board, self._moves = str(event.position), []
        elif isinstance(event, MoveMade):
            self._moves.append(event)
        elif event.moves or event.result is not Result.STOPPED:
            with self._forgiving(), open_store() as store:
                self._store(store, event, picture)

    def close(self) -> None:
        if self._run is not None:
            with self._forgiving(), open_store() as store:
                store.end_run(self._run)

    def _store(self, store: Store, game: GameEnded, picture: Path | None) -> None:
        self._run = self._run or store.begin_run(PLAY, self._series, None, 1)
        path, results = str(picture) if picture else None, (int(game.result is Result.WON),)
        if self._series.scored:
            results = (UNREAD if game.score is None else game.score,)
        moves = tuple(self._moves)
        played = PlayedGame(game.number, game.result.value, self._board, path, moves, game.score)
        batch = Batch(game.number - 1, results, game.guesses, game.strategies, 0.0, __version__)
        with store.transaction():
            store.add_played(self._run, played)
            if game.result is not Result.STOPPED:
                store.add_batch(self._run, batch, game.seconds)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except GridsightError as error:
            if not self._warned:
                _log.warning("Games are not being stored: %s", error)
            self._warned = True
