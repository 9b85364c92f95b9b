"""A hash of the moves in fixed seeded games: python -m harness.signature

A change that should alter no move must leave it as it is, on every machine.
"""

import hashlib
import json
import sys

from gridsight.core.events import GameEnded, MoveMade
from gridsight.core.loop import Loop
from gridsight.core.series import Series
from gridsight.service.simulators import plain_simulator

EXPECTED = {"minesweeper": "885607b06f58325f", "match3": "173ea4a4887f9d11"}

# Each series, the games that are played move by move, and those that are played as `bench` does.
SERIES = {
    "minesweeper": [
        (Series("minesweeper", {"level": "expert"}, seed=1), 12, 400),
        (
            Series(
                "minesweeper", {"level": "expert", "first_click": "opening"}, seed=2, effort="fast"
            ),
            4,
            400,
        ),
        (Series("minesweeper", {"level": "beginner"}, seed=3, effort="max"), 30, 300),
        (Series("minesweeper", {"level": "20x20/100"}, seed=4), 4, 40),
    ],
    "match3": [
        (Series("match3", {"level": "8x8/7", "rules": "plain"}, seed=1), 2, 0),
        (Series("match3", {"level": "8x8/7", "rules": "blitz"}, seed=2), 1, 0),
        (Series("match3", {"level": "7x6/6", "rules": "gweled"}, seed=3, effort="fast"), 2, 0),
        (Series("match3", {"level": "9x9/7", "rules": "kdiamond"}, seed=4, effort="fast"), 1, 0),
        (Series("match3", {"level": "12x12/7", "rules": "blitz"}, seed=5, effort="fast"), 1, 0),
    ],
}


def moves_in(series, number):
    """Gives each move's cells and strategy, and then how the game ended."""
    events = []
    Loop(*plain_simulator(series).replay(number), [events.append]).run()
    moves = [(made.move.cells, made.strategy) for made in events if isinstance(made, MoveMade)]
    return moves + [(end.result.value, end.score) for end in events if isinstance(end, GameEnded)]


def signature(game):
    played = []
    for series, replayed, batched in SERIES[game]:
        batch = plain_simulator(series).play(0, batched)
        played += [batch.results, batch.guesses, batch.strategies]
        played += [moves_in(series, number) for number in range(replayed)]
    return hashlib.sha256(json.dumps(played, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    found = {}
    for name in SERIES:
        found[name] = signature(name)
        print(name, found[name], flush=True)
    sys.exit(None if found == EXPECTED else f"Expected {EXPECTED}")
