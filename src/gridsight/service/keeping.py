"""Keeps the games that a person plays under `watch`, so that they can be reviewed."""

import logging
import time
from collections.abc import Callable
from functools import partial
from typing import Self

from gridsight.core.coach import Followed
from gridsight.core.errors import GridsightError
from gridsight.core.events import GameEnded
from gridsight.core.game import AnyGame
from gridsight.core.options import GameOptions
from gridsight.history.recorder import Recorder
from gridsight.history.records import WATCH, PlayedGame
from gridsight.service.options import series_of

_log = logging.getLogger(__name__)


class GameKeeper:
    """Stores each game as it ends, and an unfinished one on leaving. It never stops the hints."""

    def __init__(self, game: AnyGame, options: GameOptions) -> None:
        self._scribe = game.coach().new_scribe() if game.coach else None
        self._recorder = Recorder(series_of(game, options, None, None), None, WATCH)
        self._games = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._scribe:
            self._keep(self._scribe.finish)
        self._recorder.close()

    @property
    def run(self) -> int | None:
        return self._recorder.run

    def see(self, position: object, at: float | None = None) -> tuple[int, int] | None:
        """Takes the next position. Gives the run and the number of a game that it has stored."""
        seconds = time.monotonic() if at is None else at
        return self._keep(partial(self._scribe.see, position, seconds)) if self._scribe else None

    def _keep(self, ended_game: Callable[[], Followed | None]) -> tuple[int, int] | None:
        try:
            game = ended_game()
        except GridsightError as error:
            _log.warning("That game was not kept, since it was misread: %s", error)
            return None
        if game is None:
            return None
        self._games = number = self._games + 1
        moves, guesses = game.moves, sum(made.move.guess for made in game.moves)
        strategies = {moves[0].strategy: len(moves)}
        self._recorder.add(
            GameEnded(
                number,
                game.result,
                game.seconds,
                len(moves),
                guesses,
                strategies,
                moves[-1],
                {},
                None,
            ),
            PlayedGame(number, game.result.value, game.board, None, moves, None, game.positions),
        )
        return None if self.run is None else (self.run, number)
