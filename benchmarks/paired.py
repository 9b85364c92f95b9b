"""Compares two of the solver's players on the same boards.

python -m benchmarks.paired PLAYER RIVAL [--level L] [--games N]

The games are the forgiving ones of solver/valuing/rollouts.py. They have the mean of true games,
and tell two players apart in a small part of the games that `gridsight bench --versus` needs.
"""

import argparse

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.levels import Level, parse_level
from gridsight.minesweeper.players import compiled_effort
from gridsight.minesweeper.solver.efforts import Effort
from gridsight.minesweeper.solver.kernels.self_play import Game
from gridsight.minesweeper.solver.kernels.state.workspace import workspace_at
from training.guessing.rollouts import score_games

SEED = 1001


def scores_of(effort: Effort, level: Level, games: int, seed: int = SEED) -> Array:
    """Gives each game's score, in points of win rate."""
    game, scores = Game.zeroed(), np.zeros(games)
    game.width, game.height, game.total = level
    score_games(workspace_at(effort).solver, game, seed, 0, scores)
    return 100 * scores


def with_margin(gains: Array) -> str:
    return f"{gains.mean():+.3f} ± {1.96 * gains.std() / len(gains) ** 0.5:.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--level", default="expert")
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    efforts = [compiled_effort(name, "normal") for name in options.players]
    if not all(efforts):
        parser.error("name two players that are the solver, such as max and normal")
    level = parse_level(options.level)
    ours, theirs = (scores_of(each, level, options.games, options.seed) for each in efforts if each)
    figures = f"{ours.mean():.2f} | {theirs.mean():.2f} | {with_margin(ours - theirs)}"
    print(f"| {options.level} | {options.games:,} | {' | '.join(options.players)} | {figures} |")
