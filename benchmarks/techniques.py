"""What each of the solver's parts adds on classic expert, as they are switched on one by one.

python -m benchmarks.techniques [--games N]

Every step plays the same boards. The games are the forgiving ones of solver/valuing/rollouts.py,
which measure a win rate with about a third of the variance.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

from benchmarks.paired import SEED, scores_of, with_margin
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL

EXPERT = LEVELS["expert"]
STEPS = {
    "Safest cell": {},
    "Quick model": {"shortlist": 1},
    "50/50s": {"fifty_fifty": True},
    "End games": {"end_game_layouts": None, "end_game_work": None},
    "Two-click look-ahead": {"shortlist": None},
    "Value model": {"value_model": True},
    "Opening book": {"book": True},
    "Narrow search": {"narrow_layouts": None, "narrow_cells": None},
    "Follow-ups": {"follow_ups": None, "margin": None},
}
"""None stands for the setting at normal effort."""


def main(games: int, seed: int) -> None:
    effort, before = SAFEST_CELL, np.zeros(games)
    scores_of(effort, EXPERT, 0)  # Loads the kernels before the clock starts.
    for name, changes in STEPS.items():
        effort = replace(
            effort, **{k: v or getattr(EFFORTS["normal"], k) for k, v in changes.items()}
        )
        start = time.process_time()
        scores = scores_of(effort, EXPERT, games, seed)
        cost, gain = 1000 * (time.process_time() - start) / games, with_margin(scores - before)
        print(f"| {name} | {scores.mean():.2f} | {gain} | {cost:.2f} |", flush=True)
        before = scores


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    main(options.games, options.seed)
