"""Plays a seeded series: the solver inside compiled code, any other player move by move."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from gridsight import __version__
from gridsight.core.advice import SOLVER
from gridsight.core.compiled.fingerprint import digest
from gridsight.core.geometry import Cell
from gridsight.core.loop import play_games
from gridsight.core.player import Player
from gridsight.core.series import Batch, Series, summed
from gridsight.core.table import Result, Table
from gridsight.minesweeper.levels import Level, level_name, parse_level
from gridsight.minesweeper.players import ROLLOUTS, compiled_effort, player_named
from gridsight.minesweeper.position import HIDDEN, Position
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.solver.efforts import SAFEST_CELL, Effort
from gridsight.minesweeper.solver.kernels import self_play
from gridsight.minesweeper.solver.kernels.dealing import cells_in
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from gridsight.minesweeper.solver.strategies import GUESS, STRATEGIES
from gridsight.minesweeper.tables.simulated import SimulatedTable

_CELLS_PER_BATCH = {"fast": 500_000, "normal": 100_000, "max": 10_000}
_CELLS_PER_BATCH_IN_PYTHON = 10_000
_SOLVER_FOLDER = Path(__file__).with_name("solver")
_SHAPES_THE_MOVES = ("efforts.py", "kernels/**/*.py", "kernels/*.bitcode", "**/*.npz", "**/*.jsonl")


def simulator_for(series: Series) -> "Simulator":
    """Checks the series, and fills in its defaults."""
    level = level_name(parse_level(series.options.get("level", "expert")))
    player = SOLVER if series.player is None else series.player.strip()
    player_named(player, series.effort)
    options = {"first_click": "safe", **series.options, "level": level}
    return Simulator(replace(series, options=options, player=player))


@dataclass(frozen=True)
class Simulator:
    series: Series

    @property
    def batch_size(self) -> int:
        if self._player == ROLLOUTS:
            return 1
        cells = _CELLS_PER_BATCH.get(self._player) or _CELLS_PER_BATCH[self.series.effort]
        cells = cells if self._effort else _CELLS_PER_BATCH_IN_PYTHON
        return min(max(cells // (self.level.width * self.level.height), 1), 2_000)

    def engine(self) -> str:
        return f"{__version__}+{digest(_SOLVER_FOLDER, *_SHAPES_THE_MOVES)[:10]}"

    def play(self, first: int, count: int) -> Batch:
        play = partial(self._play_compiled, self._effort) if self._effort else self._play_by_moves
        play(first, 0)  # Loads the kernels before the clock starts.
        start = time.thread_time()
        results, guesses, strategies = play(first, count)
        return Batch(first, results, guesses, strategies, time.thread_time() - start, self.engine())

    def replay(self, number: int) -> tuple[Table[Position], Player[Position]]:
        level, rule = self.level, self.series.options["first_click"]
        start = Position((HIDDEN * level.width,) * level.height, level.mines, rule)
        table = SimulatedTable(start, None, dealer=partial(self.deal, number))
        return table, player_named(self._player, self.series.effort)

    @property
    def level(self) -> Level:
        return parse_level(self.series.options["level"])

    @property
    def _player(self) -> str:
        return self.series.player or SOLVER

    @property
    def _effort(self) -> Effort | None:
        return compiled_effort(self._player, self.series.effort)

    @property
    def _opens_a_zero(self) -> bool:
        return self.series.options["first_click"] == "opening"

    def _game(self) -> self_play.Game:
        game = self_play.Game.zeroed()
        game.width, game.height, game.total = self.level
        return game

    def deal(self, number: int, first: Cell) -> frozenset[Cell]:
        game, board = self._game(), workspace_at(SAFEST_CELL).solver.board
        self_play.deal_game(board, game, self.series.seed or 0, number, *first, self._opens_a_zero)
        return cells_in(game.mined, game.width)

    def _play_compiled(
        self, effort: Effort, first: int, count: int
    ) -> tuple[tuple[int, ...], int, dict[str, int]]:
        solver, game, won = workspace_at(effort).solver, self._game(), np.zeros(count, np.int8)
        solver.opens_a_zero = self._opens_a_zero
        self_play.play_games(solver, game, self.series.seed or 0, first, won)
        if game.false_proofs:
            raise RuntimeError(
                f"the solver proved a cell wrongly in {self.series}, from game {first}"
            )
        moves = Counter(dict(zip(STRATEGIES, game.moves.tolist(), strict=True)))
        return tuple(won.tolist()), int(game.moves[GUESS:].sum()), dict(+moves)

    def _play_by_moves(self, first: int, count: int) -> tuple[tuple[int, ...], int, dict[str, int]]:
        load_solver()
        self.deal(first, (0, 0))
        games = [play_games(*self.replay(number))[0] for number in range(first, first + count)]
        results = tuple(int(game.result is Result.WON) for game in games)
        return results, sum(g.guesses for g in games), summed(g.strategies for g in games)
