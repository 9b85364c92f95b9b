"""Tunes the weights by evolution strategies: python -m training.efficiency [ROUNDS]

Each round plays won expert boards of seed 0 twice, with the weights pushed each way along a random
direction, and moves them the way that took fewer clicks. It starts from the weights in place, and
rewrites them as it goes.
"""

import json
import sys
from collections.abc import Iterator
from itertools import count

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.solver.efficiency.choosing import WEIGHTS
from gridsight.minesweeper.solver.efficiency.clicks import Chooser
from gridsight.minesweeper.solver.efficiency.prospects import SETTINGS
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.kernels.self_play import Game, play_games
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from training.efficiency.games import count_clicks

_SEED, _PAIRS, _SPREAD, _FIRST_RATE = 0, 128, 0.12, 0.035
_MOMENTUM = 0.7


class Trainer:
    def __init__(self) -> None:
        self._solver, self._chooser = workspace_at(EFFORTS["fast"]).solver, Chooser.zeroed()
        self._game = Game.zeroed()
        self._game.width, self._game.height, self._game.total = LEVELS["expert"]

    def won_games(self, first: int) -> Iterator[int]:
        for start in count(first, 64):
            play_games(self._solver, self._game, _SEED, start, won := np.zeros(64, np.int8))
            yield from (start + np.flatnonzero(won)).tolist()

    def clicks(self, values: Array, number: int) -> int:
        self._chooser.prospects.settings = values[:SETTINGS]
        self._chooser.weights = values[SETTINGS:].reshape(2, -1)
        return count_clicks(self._solver, self._game, self._chooser, _SEED, number)


def save(values: Array) -> None:
    settings, opens, chords = (part.round(3).tolist() for part in _parts(values))
    WEIGHTS.write_text(json.dumps({"settings": settings, "weights": [opens, chords]}) + "\n")


def _parts(values: Array) -> list[Array]:
    return [values[:SETTINGS], *values[SETTINGS:].reshape(2, -1)]


def main(rounds: int = 200) -> None:
    stored, trainer = json.loads(WEIGHTS.read_text()), Trainer()
    values = np.concatenate([stored["settings"], *stored["weights"]])
    rng, velocity, means = np.random.default_rng(rounds), np.zeros_like(values), []
    games = trainer.won_games(rounds * 10**6)
    for done in range(rounds):
        pushes = _SPREAD * rng.standard_normal((_PAIRS, len(values)))
        clicks = np.array(
            [
                [trainer.clicks(values + push, number), trainer.clicks(values - push, number)]
                for push, number in zip(pushes, games, strict=False)
            ]
        )
        saved = clicks[:, 1] - clicks[:, 0]
        direction = saved @ pushes / (_SPREAD * np.linalg.norm(saved))
        velocity = _MOMENTUM * velocity + (1 - _MOMENTUM) * direction
        values = values + _FIRST_RATE * (1 - done / rounds) * velocity
        means.append(clicks.mean())
        if done % 10 == 9:
            print(f"Round {done + 1}: {np.mean(means[-10:]):.1f} clicks", flush=True)
            save(values)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
