"""Minesweeper's environments. An action opens the cell `y * width + x`, and a win pays 1."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from gridsight.core.compiled.dice import Dice
from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.gym.checks import cell_on
from gridsight.gym.games import Games, Moved
from gridsight.gym.single import GameEnv
from gridsight.gym.vector import GameVectorEnv
from gridsight.minesweeper.batch import opening
from gridsight.minesweeper.batch.opening import EXPLODED_TILE, HIDDEN_TILE
from gridsight.minesweeper.levels import parse_level
from gridsight.minesweeper.position import BLUNDER, DIGITS, HIDDEN, Position

_MOST_CELLS = 2**28
_SIGNS = np.frombuffer((DIGITS + BLUNDER + HIDDEN).encode(), np.uint8)
"""By tile. A hidden one is -1, and so takes the last."""


class MinesweeperGames(Games):
    options = ("level", "first_click")

    def __init__(self, count: int, level: str = "expert", first_click: Any = "safe") -> None:
        width, height, self._total = parse_level(level)
        if count * width * height > _MOST_CELLS:
            raise BadInput(f"the boards are past the limit of {_MOST_CELLS:,} cells; ask for fewer")
        self._blank = Position((HIDDEN * width,) * height, self._total, first_click)
        self.observation_space = Box(HIDDEN_TILE, EXPLODED_TILE, (height, width), np.int8)
        self.action_count = width * height
        self._tiles = np.full((count, height, width), HIDDEN_TILE, np.int8)
        self._mined = np.zeros_like(self._tiles)
        self._games = np.zeros((count, len(opening.COLUMNS)), np.int64)
        self._blanks = np.zeros(width * height, np.int64)

    def start(self, places: Array, seeds: Array, numbers: Array) -> None:
        self._tiles[places] = HIDDEN_TILE
        self._games[places, opening.SEED] = seeds
        self._games[places, opening.NUMBER] = numbers
        self._games[places, opening.OPENED] = 0

    def move(self, actions: Array) -> Moved:
        outcomes = np.empty_like(actions)
        opening.open_cells(
            self._tiles,
            self._mined,
            self._games,
            actions,
            outcomes,
            self._blanks,
            Dice.zeroed(),
            self._total,
            self._blank.first_click == "opening",
        )
        won, lost = outcomes == opening.WON, outcomes == opening.LOST
        return Moved(won.astype(np.float64), won | lost, outcomes == opening.REFUSED)

    def observations(self) -> Array:
        return self._tiles.copy()

    def masks(self) -> Array:
        return (self._tiles == HIDDEN_TILE).view(np.int8).reshape(-1, self.action_count)

    def position(self, place: int) -> Position:
        rows = tuple(row.tobytes().decode() for row in _SIGNS[self._tiles[place]])
        return replace(self._blank, rows=rows)

    def action_of(self, move: Any) -> int:
        x, y = cell_on(move, self._blank.width, self._blank.height)
        return y * self._blank.width + x

    def text(self, place: int) -> str:
        return "".join(f"{row}\n" for row in self.position(place).rows)


class MinesweeperEnv(GameEnv):
    games = MinesweeperGames


class MinesweeperVectorEnv(GameVectorEnv):
    games = MinesweeperGames
