"""A hash of the moves in fixed seeded games: python -m tests.support.signature

A change that should alter no move must leave it as it is, on every machine.
"""

import hashlib
import json
import sys

from gridsight.core.events import GameEnded, MoveMade
from gridsight.core.loop import Loop
from gridsight.core.series import Series
from gridsight.service.games import load_game

EXPECTED = {"minesweeper": "9104beaef7af33a3", "match3": "173ea4a4887f9d11"}

# Each series, the games that are played move by move, and those that are played as `bench` does.
SERIES = {
    "minesweeper": [
        (Series("minesweeper", "expert", seed=1), 12, 400),
        (Series("minesweeper", "expert", seed=2, first_click="opening", effort="fast"), 4, 400),
        (Series("minesweeper", "beginner", seed=3, effort="max"), 30, 300),
        (Series("minesweeper", "20x20/100", seed=4), 4, 40),
    ],
    "match3": [
        (Series("match3", "8x8/7", seed=1, rules="plain"), 2, 0),
        (Series("match3", "8x8/7", seed=2, rules="blitz"), 1, 0),
        (Series("match3", "7x6/6", seed=3, rules="gweled", effort="fast"), 2, 0),
        (Series("match3", "9x9/7", seed=4, rules="kdiamond", effort="fast"), 1, 0),
        (Series("match3", "12x12/7", seed=5, rules="blitz", effort="fast"), 1, 0),
    ],
}


def moves_in(series, number):
    """Each move's cells and strategy, and then how the game ended."""
    events = []
    Loop(*load_game(series.game).simulator(series).replay(number), [events.append]).run()
    moves = [(made.move.cells, made.strategy) for made in events if isinstance(made, MoveMade)]
    return moves + [(end.result.value, end.score) for end in events if isinstance(end, GameEnded)]


def signature(game):
    played = []
    for series, replayed, batched in SERIES[game]:
        batch = load_game(game).simulator(series).play(0, batched)
        played += [batch.results, batch.guesses, batch.strategies]
        played += [moves_in(series, number) for number in range(replayed)]
    return hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    found = {}
    for name in SERIES:
        found[name] = signature(name)
        print(name, found[name], flush=True)
    sys.exit(None if found == EXPECTED else f"Expected {EXPECTED}")
