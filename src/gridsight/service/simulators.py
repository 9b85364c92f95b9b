"""Any game's simulator: with a model or a user's player, or as a table for `play`."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gridsight.core.control import Control
from gridsight.core.game import Advice, AnyGame
from gridsight.core.loop import play_games
from gridsight.core.player import Move, Player
from gridsight.core.series import Batch, Series, Simulator, summed
from gridsight.core.table import Observation, Result, Scored, Table
from gridsight.core.users_code import is_users_player, seeding
from gridsight.service.games import load_game, required

if TYPE_CHECKING:
    from gridsight.adviser.model import Ask


def advice_of(game: AnyGame) -> Advice[Any]:
    return required(game, game.advice, "has no guesses for a model to advise on; leave out --model")


def plain_simulator(series: Series) -> Simulator:
    """Gives the game's own simulator, which asks no model."""
    game = load_game(series.game)
    return required(game, game.simulation, "has no simulator").simulator_for(series)


def simulator_for(series: Series, control: Control, ask: "Ask | None" = None) -> Simulator:
    """Checks the series. `ask`, if it is given, stands in for the series' model."""
    logic = plain_simulator(series)
    if series.adviser is not None:
        advice_of(load_game(series.game))
    elif not is_users_player(series.player):
        return logic
    return GameByGameSimulator(logic, control, ask)


@dataclass(frozen=True)
class GameByGameSimulator:
    """Sets up each game by itself, to seed a user's player or to add a model's advice."""

    logic: Simulator
    control: Control
    ask: "Ask | None"

    @property
    def series(self) -> Series:
        return self.logic.series

    @property
    def batch_size(self) -> int:
        return 1 if self.series.adviser else self.logic.batch_size

    def engine(self) -> str:
        return self.logic.engine()

    def play(self, first: int, count: int) -> Batch:
        self.logic.play(first, 0)
        ask, start = self._asker(), time.thread_time()
        set_ups = (self._set_up(number, ask) for number in range(first, first + count))
        games = [play_games(*each, control=self.control)[0] for each in set_ups]
        return Batch(
            first,
            results=tuple(game.score or int(game.result is Result.WON) for game in games),
            guesses=sum(game.guesses for game in games),
            strategies=summed(game.strategies for game in games),
            cpu_seconds=time.thread_time() - start,
            engine=self.engine(),
            advice=tuple(advice for game in games for advice in game.advice),
        )

    def replay(self, number: int) -> tuple[Table[Any], Player[Any]]:
        return self._set_up(number, self._asker())

    def _asker(self) -> "Ask | None":
        if not (adviser := self.series.adviser):
            return None
        # Imported here, so that a run without a model loads no HTTP client and no OpenCV.
        from gridsight.adviser.model import Model

        return self.ask or Model(adviser, self.control).ask

    def _set_up(self, number: int, ask: "Ask | None") -> tuple[Table[Any], Player[Any]]:
        series = self.series
        with seeding((series.seed or 0) if is_users_player(series.player) else None, number):
            table, player = self.logic.replay(number)
        if ask and series.adviser:
            from gridsight.adviser.advised import Advised

            player = Advised(player, advice_of(load_game(series.game)), ask, series.adviser)
        return table, player


class SeriesTable:
    """The games of a series, one after another."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator, self._number = simulator, -1
        simulator.play(0, 0)
        self.restart()

    def restart(self) -> None:
        self._number += 1
        self._table = self._simulator.replay(self._number)[0]

    def observe(self) -> Observation[Any]:
        return self._table.observe()

    def perform(self, move: Move) -> bool:
        return self._table.perform(move)

    def score(self) -> int | None:
        return self._table.score() if isinstance(self._table, Scored) else None

    def picture(self) -> None:
        return None

    preview = picture
