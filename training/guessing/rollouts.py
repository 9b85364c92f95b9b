"""Scores guesses and whole games for training, by the solver's own forgiving rollouts."""

from typing import Annotated

import numpy as np

from gridsight.core.compiled.dice import Dice, below
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.random_layouts import draw_layout
from gridsight.minesweeper.solver.kernels.deduction import clear_proofs
from gridsight.minesweeper.solver.kernels.guess.look_ahead import MOST_OUTCOMES
from gridsight.minesweeper.solver.kernels.self_play import (
    Game,
    begin_game,
)
from gridsight.minesweeper.solver.kernels.state.board import CELLS, copy_board
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.valuing.rollouts import open_forgiven, play_forgiven

MOST_CELLS = 16


class Trial(Struct):
    """One layout, on which each guess from a position is tried in turn."""

    solver: Solver
    game: Game
    dice: Dice
    luck: int
    shown: Array = array(np.int64, MOST_CELLS, MOST_OUTCOMES)
    """How often each guess has shown each number, less the mines that were proved beside it."""
    mined: Array = array(np.int8, CELLS)


@kernel
def begin_trial(position: Solver, trial: Trial) -> None:
    """Sets up a trial from `position`, which must hold a finished count."""
    draw_layout(position.board, position.counter, trial.dice, trial.mined)
    trial.luck = below(trial.dice, 1 << 50)


@kernel
def roll_out(position: Solver, trial: Trial, cell: int, place: int) -> float:
    """Gives the score for guessing `cell`, on the layout last drawn."""
    board, game = position.board, trial.game
    copy_board(board, trial.solver.board)
    clear_proofs(trial.solver.proofs)
    game.width, game.height, game.total = board.width, board.height, board.total
    game.dice.state = trial.luck
    for other in range(board.end):
        game.mined[other] = trial.mined[other]
    if not open_forgiven(trial.solver, game, cell):
        return 0.0
    trial.shown[place, trial.solver.board.tiles[cell] + board.need[cell]] += 1
    return (1 - position.chances[cell]) * play_forgiven(trial.solver, game)


@entry_kernel
def score_games(
    solver: Solver, game: Game, seed: int, first: int, scores: Annotated[Array, Elements("float64")]
) -> None:
    """Plays as `play_games` does, but forgivingly, to tell two settings apart in fewer games."""
    for index in range(len(scores)):
        begin_game(solver, game, seed, first + index)
        scores[index] = play_forgiven(solver, game)


@entry_kernel
def score_guesses(
    position: Solver,
    trial: Trial,
    cells: Annotated[Array, Elements("int64")],
    scores: Annotated[Array, Elements("float64", 2)],
) -> None:
    """Fills `scores`, by layout and then by cell."""
    for layout in range(len(scores)):
        begin_trial(position, trial)
        for index in range(len(cells)):
            scores[layout, index] = roll_out(position, trial, cells[index], index)
