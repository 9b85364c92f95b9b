"""Which game each place is at, and when it is over. The single and vector forms share this."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.gym.games import Games

MOST_REFUSED = 100
"""After this many masked-out actions in a row, an episode is cut short."""
_SEEDS = 2**63


class Episodes:
    def __init__(self, games: Games, count: int, most_steps: int | None = None) -> None:
        self.games, self._most_steps = games, most_steps
        self.over = np.zeros(count, bool)
        self._seeded = np.zeros(count, bool)
        self._seeds, self._next_numbers = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._steps, self._refused = np.zeros(count, np.int64), np.zeros(count, np.int64)

    def reset(self, places: Array, seeds: Sequence[int | None], dice: np.random.Generator) -> None:
        """Starts a series where a seed is given or there is none yet, and else the next game."""
        for place in places.tolist():
            if (seed := seeds[place]) is None and not self._seeded[place]:
                seed = int(dice.integers(_SEEDS))
            if seed is not None:
                self._seeds[place], self._next_numbers[place] = seed % _SEEDS, 0
        self._seeded[places] = True
        self.start_next(places)

    def start_next(self, places: Array) -> None:
        self.games.start(places, self._seeds[places], self._next_numbers[places])
        self._next_numbers[places] += 1
        self._steps[places] = self._refused[places] = 0
        self.over[places] = False

    def step(self, actions: Array) -> tuple[Array, Array, Array]:
        """Gives the rewards, and which episodes have ended and which are cut short."""
        rewards, ended, refused = self.games.move(actions)
        self._refused = (self._refused + 1) * refused
        cut_short = self._refused >= MOST_REFUSED
        if self._most_steps:
            self._steps += 1
            cut_short |= ~self.over & (self._steps >= self._most_steps)
        self.over = ended | cut_short
        return rewards, ended, cut_short

    def require_started(self) -> None:
        if not self._seeded.all():
            raise BadInput("no game has begun; call reset first")

    def position(self, place: int) -> Any:
        self.require_started()
        return self.games.position(place)

    def text(self, place: int) -> str:
        self.require_started()
        return self.games.text(place)
