"""Plays games, and measures a few cells at each guess. Shard n is played from seed n."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np

from gridsight.core.compiled.dice import BITS
from gridsight.core.compiled.kernels import entry_kernel
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.kernels.guessing import choose_guess
from gridsight.minesweeper.solver.kernels.self_play import Game, begin_game, play_until_a_guess
from gridsight.minesweeper.solver.kernels.state.workspace import (
    Solver,
    load_models,
    prepare,
    set_effort,
)
from gridsight.minesweeper.solver.strategies import LOOK_AHEAD
from gridsight.minesweeper.solver.valuing.rollouts import open_forgiven
from training.guessing.rollouts import Trial, score_guesses
from training.guessing.shards import Shard

TUNING_SEED = 0
"""Reported results use seeds from 1000 on."""

_GAMES_PER_SHARD, _LAYOUTS = 1_500, 24
_FAVOURITES, _OTHERS = 3, 2
"""The others are taken at random from the shortlist, to show the model what it has wrong."""
_LEVELS = {
    (30, 16, 99): 34,
    (16, 16, 40): 14,
    (8, 8, 10): 12,
    (9, 9, 10): 12,
    (16, 16, 52): 14,
    (12, 12, 32): 6,
    (30, 20, 130): 2,
    (12, 12, 45): 2,
    (9, 9, 30): 3,
    (9, 9, 45): 1,
}
_OPENINGS = 0.2
_MOST_TILES = 32 * 22
_FEW_CELLS = 20
"""Positions with fewer open cells recur, so only a share of them is measured."""
_TEACHER = replace(EFFORTS["normal"], shortlist=12, follow_ups=0, end_game_layouts=300, book=False)
_ROLLOUTS = replace(EFFORTS["fast"], book=False)


@entry_kernel
def _play_to_a_choice(solver: Solver, game: Game, number: int, begun: bool) -> bool:
    """Plays on, forgivingly, until several cells are weighed. Gives False if the game ends."""
    if not begun:
        begin_game(solver, game, TUNING_SEED, number)
    while True:
        if begun and not open_forgiven(solver, game, solver.pick.cell):
            return False
        if not play_until_a_guess(solver, game):
            return False
        choose_guess(solver)
        if solver.pick.layer == LOOK_AHEAD and solver.weighed.count > 1:
            return True
        begun = True


def play_shard(models: Path, shard: int) -> Shard:
    """Gives a row for each position of a shard's games. Cells that are not used are 0."""
    solver, game, trial = Solver.zeroed(), Game.zeroed(), Trial.zeroed()
    for player, effort in ((solver, _TEACHER), (trial.solver, _ROLLOUTS)):
        prepare(player)
        load_models(player, models)
        set_effort(player, replace(effort, value_model=bool(solver.outlook.model.last.any())))
    rng, rows = random.Random(shard), []
    trial.dice.state = rng.getrandbits(BITS)
    for number in range(shard * _GAMES_PER_SHARD, (shard + 1) * _GAMES_PER_SHARD):
        level = rng.choices(list(_LEVELS), list(_LEVELS.values()))[0]
        game.width, game.height, game.total = level
        solver.opens_a_zero, begun = rng.random() < _OPENINGS, False
        while begun := _play_to_a_choice(solver, game, number, begun):
            if rng.random() < solver.board.opened / _FEW_CELLS:
                rows.append((level, *_measure(solver, trial, rng)))
    columns = map(np.array, zip(*rows, strict=True))
    return dict(zip(("levels", "tiles", "cells", "scores", "shown"), columns, strict=True))


def _measure(solver: Solver, trial: Trial, rng: random.Random) -> tuple[np.ndarray, ...]:
    ranked = solver.weighed.cells[: solver.weighed.count].tolist()
    rest, most = ranked[_FAVOURITES:], _FAVOURITES + _OTHERS
    cells = np.array(ranked[:_FAVOURITES] + rng.sample(rest, min(_OTHERS, len(rest))))
    scores, unused = np.zeros((_LAYOUTS, len(cells))), (0, most - len(cells))
    trial.shown[:] = 0
    score_guesses(solver, trial, cells, scores)
    tiles, shown = solver.board.tiles[:_MOST_TILES].copy(), trial.shown[:most].astype(np.uint8)
    return tiles, np.pad(cells, unused), np.pad(scores.mean(0, np.float32), unused), shown
