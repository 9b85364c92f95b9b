"""What each of the solver's parts adds on classic expert, as they are switched on one by one.

python -m benchmarks.techniques [--games N]

Every step plays the same boards. The games are the forgiving ones of solver/valuing/rollouts.py,
which measure a win rate with about a third of the variance.
"""

import argparse
import time
from dataclasses import replace

import numpy as np

from gridsight.minesweeper.solver.efforts import EFFORTS, SAFEST_CELL
from gridsight.minesweeper.solver.kernels.self_play import Game
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from training.guessing.rollouts import score_games

STEPS = {
    "Safest cell": {},
    "Quick model": {"shortlist": 1},
    "50/50s": {"fifty_fifty": True},
    "End games": {"end_game_layouts": None, "end_game_work": None},
    "Two-click look-ahead": {"shortlist": None},
    "Value model": {"value_model": True},
    "Opening book": {"book": True},
    "Follow-ups": {"follow_ups": None, "margin": None},
}
"""None stands for the setting at normal effort."""


def main(games: int, seed: int) -> None:
    game, effort, before = Game.zeroed(), SAFEST_CELL, np.zeros(games)
    game.width, game.height, game.total = 30, 16, 99
    score_games(workspace_at(effort).solver, game, seed, 0, before[:0])
    for name, changes in STEPS.items():
        effort = replace(
            effort, **{k: v or getattr(EFFORTS["normal"], k) for k, v in changes.items()}
        )
        scores, start = np.zeros(games), time.process_time()
        score_games(workspace_at(effort).solver, game, seed, 0, scores)
        gains, before = 100 * (scores - before), scores
        margin, cost = 1.96 * gains.std() / games**0.5, 1000 * (time.process_time() - start) / games
        gain = f"{gains.mean():+.3f} ± {margin:.3f}"
        print(f"| {name} | {100 * scores.mean():.2f} | {gain} | {cost:.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=1001)
    options = parser.parse_args()
    main(options.games, options.seed)
