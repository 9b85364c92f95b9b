"""Measures guesses by playing on from them, over layouts drawn evenly from those that fit.

These games are forgiving: a guess on a mine draws the layout again, and the game is scored by the
product of its guesses' safeties. That has the mean of the true result, and far less noise.
"""

from typing import Annotated

import numpy as np

from gridsight.core.compiled.dice import Dice, below
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array, Struct, array
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import count, mines_left
from gridsight.minesweeper.solver.kernels.counting.random_layouts import draw_layout, redraw_layout
from gridsight.minesweeper.solver.kernels.deduction import clear_proofs
from gridsight.minesweeper.solver.kernels.guessing import choose_guess
from gridsight.minesweeper.solver.kernels.self_play import (
    Game,
    begin_game,
    open_cell,
    play_until_a_guess,
)
from gridsight.minesweeper.solver.kernels.state.board import CELLS, copy_board, settle, unsettle
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import GUESS


class Trial(Struct):
    """One layout, on which each guess from a position is tried in turn."""

    solver: Solver
    game: Game
    dice: Dice
    luck: int
    mined: Array = array(np.int8, CELLS)


@kernel
def _open_forgiven(solver: Solver, game: Game, cell: int) -> None:
    if game.mined[cell]:
        board = solver.board
        list_live_numbers(board, solver.counter.frontier.live)
        settle(board, cell, False)
        game.mined[cell] = False
        count(board, solver.counter, mines_left(board))
        redraw_layout(board, solver.counter, game.dice, game.mined)
        unsettle(board, cell)
    open_cell(solver, game, cell, GUESS)


@kernel
def _play_forgiven(solver: Solver, game: Game) -> float:
    score, pick = 1.0, solver.pick
    while play_until_a_guess(solver, game):
        choose_guess(solver)
        if pick.win:
            return score * pick.win
        score *= 1 - solver.chances[pick.cell]
        _open_forgiven(solver, game, pick.cell)
    return score


@kernel
def begin_trial(position: Solver, trial: Trial) -> None:
    """Sets up a trial from `position`, which must hold a finished count."""
    draw_layout(position.board, position.counter, trial.dice, trial.mined)
    trial.luck = below(trial.dice, 1 << 50)


@kernel
def roll_out(position: Solver, trial: Trial, cell: int) -> float:
    """Gives the score for guessing `cell`, on the layout last drawn."""
    board, game = position.board, trial.game
    copy_board(board, trial.solver.board)
    clear_proofs(trial.solver.proofs)
    game.width, game.height, game.total = board.width, board.height, board.total
    game.dice.state = trial.luck
    for other in range(board.end):
        game.mined[other] = trial.mined[other]
    _open_forgiven(trial.solver, game, cell)
    return (1 - position.chances[cell]) * _play_forgiven(trial.solver, game)


@entry_kernel
def score_games(
    solver: Solver, game: Game, seed: int, first: int, scores: Annotated[Array, Elements("float64")]
) -> None:
    """Plays as `play_games` does, but forgivingly, to tell two settings apart in fewer games."""
    for index in range(len(scores)):
        begin_game(solver, game, seed, first + index)
        scores[index] = _play_forgiven(solver, game)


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
            scores[layout, index] = roll_out(position, trial, cells[index])
