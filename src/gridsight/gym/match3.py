"""Match-3's environments, whose reward is the points that a swap scores.

The action `2 * (y * width + x)` swaps a cell with the one to its right, and the next action with
the one below it.
"""

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Dict

from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.core.series import Series
from gridsight.gym.checks import cell_on, shown
from gridsight.gym.games import SIT_OUT, Games, Moved
from gridsight.gym.single import GameEnv
from gridsight.gym.vector import GameVectorEnv
from gridsight.match3.levels import Level, parse_level
from gridsight.match3.position import MAX_MULTIPLIER, Position
from gridsight.match3.rules import Rules, rules_named
from gridsight.match3.search.boards import place_of
from gridsight.match3.search.state import LOCKED, MULTIPLIER
from gridsight.match3.simulator import simulator_for
from gridsight.match3.tables.simulated import SimulatedTable
from gridsight.match3.terminal import show_position

_MOST_TABLES = 4096


class Match3Games(Games):
    options = ("rules", "level")

    def __init__(self, count: int, **options: str) -> None:
        if count > _MOST_TABLES:
            raise BadInput(f"num_envs is past match-3's limit of {_MOST_TABLES:,}; ask for fewer")
        rules, level = _rules_and_level(options)
        self._width, self._height = level.width, level.height
        self._tables = [SimulatedTable(rules, level, 0, 0) for _ in range(count)]
        shape = (level.height, level.width)
        self.observation_space = Dict(
            gems=Box(0, level.kinds, shape, np.int8),
            specials=Box(0, MULTIPLIER, shape, np.int8),
            obstacles=Box(0, LOCKED, shape, np.int8),
            multiplier=Box(1, MAX_MULTIPLIER, (1,), np.int8),
            left=Box(0, 1, (1,), np.float32),
        )
        self.action_count = 2 * level.width * level.height
        self._known_masks: Array | None = None

    def start(self, places: Array, seeds: Array, numbers: Array) -> None:
        for place, seed, number in zip(places, seeds.tolist(), numbers.tolist(), strict=True):
            self._tables[place].start(seed, number)
            self._known_masks = None

    def move(self, actions: Array) -> Moved:
        count, moving = len(self._tables), actions != SIT_OUT
        legal = moving & (self._masks()[np.arange(count), actions] == 1)
        rewards, ended = np.zeros(count), np.zeros(count, bool)
        for place, action in zip(legal.nonzero()[0].tolist(), actions[legal].tolist(), strict=True):
            table, (y, x) = self._tables[place], divmod(action // 2, self._width)
            before = table.score()
            table.swap(x, y, action % 2)
            rewards[place], ended[place] = table.score() - before, table.is_over
            self._known_masks = None
        return Moved(rewards, ended, moving & ~legal)

    def observations(self) -> dict[str, Array]:
        engines = [table.engine for table in self._tables]

        def cut_to_size(boards: list[Array]) -> Array:
            return np.array(boards)[:, : self._height, : self._width].copy()

        return {
            "gems": cut_to_size([engine.gems for engine in engines]),
            "specials": cut_to_size([engine.marks for engine in engines]),
            "obstacles": cut_to_size([engine.obstacles for engine in engines]),
            "multiplier": np.array([engine.multiplier for engine in engines], np.int8)[:, None],
            "left": np.array([table.share_left for table in self._tables], np.float32)[:, None],
        }

    def masks(self) -> Array:
        return self._masks().copy()

    def position(self, place: int) -> Position:
        return self._tables[place].observe().position

    def action_of(self, move: Any) -> int:
        try:
            one, other = (cell_on(cell, self._width, self._height) for cell in move)
        except (TypeError, ValueError):
            raise BadInput(f"{shown(move)} is not a swap; give two cells") from None
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
            raise BadInput(f"{one} and {other} are not neighbours; give two cells that touch")
        x, y, downwards = place_of((one, other))
        return 2 * (y * self._width + x) + downwards

    def text(self, place: int) -> str:
        board = show_position(self.position(place)).plain.rstrip()
        return f"{board}\nScore: {self._tables[place].score()}\n"

    def _masks(self) -> Array:
        if self._known_masks is None:
            swaps = [table.legal_swaps() for table in self._tables]
            places = np.repeat(np.arange(len(swaps)), list(map(len, swaps)))
            x, y, downwards = np.concatenate(swaps).T
            self._known_masks = np.zeros((len(swaps), self.action_count), np.int8)
            self._known_masks[places, 2 * (y * self._width + x) + downwards] = 1
        return self._known_masks


def _rules_and_level(options: dict[str, str]) -> tuple[Rules, Level]:
    """Fills in the defaults as `bench` does."""
    try:
        chosen = simulator_for(Series("match3", options)).series.options
    except BadInput as error:
        # Its remedy names a flag, which here is an argument.
        raise BadInput(str(error).replace(" --", " ")) from None
    return rules_named(chosen["rules"]), parse_level(chosen["level"])


class Match3Env(GameEnv):
    games = Match3Games


class Match3VectorEnv(GameVectorEnv):
    games = Match3Games
