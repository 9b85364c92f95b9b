"""Covers, moves, resizes or closes a game at random moments, and counts the stray clicks.

python -m benchmarks.stray_clicks [--trials 200] [--stops 20] [--seed 1000]

Four trials in five are of Minesweeper at full speed, where a click is most often on its way.
"""

import argparse
import random
import re
import tempfile
from collections import Counter

from benchmarks.figures import rate, spread
from harness.upsets import CHANGES, Stage, Trial


def report(game: str, trials: list[Trial]) -> None:
    for change in CHANGES:
        own = [trial for trial in trials if trial.change == change]
        outcomes = Counter(re.sub(r" \(what I saw.*", " (picture)", t.outcome) for t in own)
        print(
            f"{game}, {change}: {len(own)} trials, {sum(t.strays for t in own)} strays, "
            f"{sum(t.late for t in own)} late, {sum(t.held for t in own)} held; {dict(outcomes)}",
            flush=True,
        )


def main(count: int, stops: int, seed: int) -> None:
    rng, every = random.Random(seed), []
    for game, share in (("minesweeper", 0.8), ("match3", 0.2)):
        with tempfile.TemporaryDirectory() as home, Stage(home, game) as stage:
            trials = [stage.trial(CHANGES[n % 4], rng) for n in range(round(count * share))]
            report(game, trials)
            every += trials
            latencies = [stage.stop_latency(rng) for _ in range(stops // 2)]
            for what, values in zip(("its last click", "saying so"), zip(*latencies), strict=False):  # noqa: B905
                print(f"{game}, from the stop key to {what}: {spread(values, 'ms')}")
            print(f"{game}: games by result: {dict(Counter(stage.results()))}", flush=True)
    if every:
        print(f"Trials with a stray: {rate(sum(t.strays > 0 for t in every), len(every))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--stops", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    main(options.trials, options.stops, options.seed)
