"""Measures the `sweets` player on the shaped levels: against greedy, or by pixels.

python -m benchmarks.match3_sweets simulated|pixels [--games N] [--effort E]

The levels take turns. Both players get the same deals; by pixels, the game counts the valid swaps.
"""

import argparse
import random
import statistics
from itertools import cycle, islice

from benchmarks.figures import rate
from gridsight.core.control import Control
from gridsight.core.events import Event, GameEnded
from gridsight.core.loop import Loop
from gridsight.core.series import Series
from gridsight.match3.following.follower import Match3Follower
from gridsight.match3.levels import SHAPED_LEVELS
from gridsight.match3.players import player_named
from gridsight.match3.simulator import simulator_for
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.pages import open_bundled

FIRST_SEED = 1000


def simulated_score(level: str, number: int, player: str, effort: str) -> int:
    series = Series("match3", {"level": level}, player=player, effort=effort, seed=FIRST_SEED)
    return simulator_for(series).play(number, 1).results[0]


def report(name: str, pairs: list[list[int]]) -> None:
    """Prints the ratio of the means, with a 95% interval from resampling the pairs."""
    rng = random.Random(0)

    def means(sample: list[list[int]]) -> list[float]:
        return [statistics.fmean(scores) for scores in zip(*sample, strict=True)]

    resampled = (means(rng.choices(pairs, k=len(pairs))) for _ in range(2000))
    ratios, (ours, greedy) = sorted(one / other for one, other in resampled), means(pairs)
    ratio = f"{ours / greedy:.2f} ({ratios[50]:.2f} to {ratios[-51]:.2f})"
    print(f"{name}: {len(pairs)} games, {ours:,.0f} against {greedy:,.0f}, {ratio}")


def simulated(levels: list[str], effort: str) -> None:
    pairs = [
        [simulated_score(level, number, player, effort) for player in ("solver", "greedy")]
        for number, level in enumerate(levels)
    ]
    for name in dict.fromkeys(levels):
        report(name, [pair for level, pair in zip(levels, pairs, strict=True) if level == name])
    report("all", pairs)


def by_pixels(levels: list[str], effort: str) -> None:
    valid = swaps = 0
    for seed, level in enumerate(levels, FIRST_SEED):
        events: list[Event] = []
        control, follower = Control(), Match3Follower()
        with open_bundled("match3", seed, level=level) as page:
            table = ScreenTable(Guard(page.as_screen(), control), Target(), follower)
            Loop(table, player_named("solver", effort), [events.append], control).run()
            record = page.evaluate("({score: game.score, phase: game.phase, ...game.record})")
        [game] = [event for event in events if isinstance(event, GameEnded)]
        print(f"{level}, {follower.rules.name}: {record}; read {game.score}", flush=True)
        valid, swaps = valid + record["valid"], swaps + record["swaps"]
    print(f"valid swaps: {rate(valid, swaps)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["simulated", "pixels"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--effort", default="normal")
    options = parser.parse_args()
    measure = simulated if options.way == "simulated" else by_pixels
    measure(list(islice(cycle(SHAPED_LEVELS), options.games)), options.effort)
