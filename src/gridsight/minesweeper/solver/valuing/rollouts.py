"""Measures moves by playing on from them, over layouts drawn evenly from those that fit.

These games are forgiving: a guess on a mine moves the mine, and the game is scored by the
product of its guesses' safeties. That has the mean of the true result, and far less noise.
"""

from typing import Annotated

from gridsight.core.compiled.dice import Dice, seed_dice
from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.core.compiled.signatures import Elements
from gridsight.core.compiled.structs import Array
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.counting.probability import (
    COUNTED,
    Counter,
    count,
    mines_left,
)
from gridsight.minesweeper.solver.kernels.counting.random_layouts import draw_layout, move_layout
from gridsight.minesweeper.solver.kernels.deduction import clear_proofs
from gridsight.minesweeper.solver.kernels.guessing import recall_or_choose_guess
from gridsight.minesweeper.solver.kernels.self_play import Game, deal, open_cell, play_until_a_guess
from gridsight.minesweeper.solver.kernels.state.board import (
    SAFE,
    Board,
    copy_board,
    settle,
    unsettle,
)
from gridsight.minesweeper.solver.kernels.state.cell_list import push
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import GUESS

Layouts = Annotated[Array, Elements("int8", 2)]


@kernel
def open_forgiven(solver: Solver, game: Game, cell: int) -> bool:
    """Opens a cell, first moving any mine from it. Gives False if that cannot be done."""
    if game.mined[cell]:
        board, mined, clear = solver.board, solver.probe, solver.counter
        if not (_count_if(board, mined, cell, True) and _count_if(board, clear, cell, False)):
            return False
        game.mined[cell] = False
        settle(board, cell, False)
        move_layout(board, mined, clear, game.dice, game.mined)
        unsettle(board, cell)
    open_cell(solver, game, cell, GUESS)
    return True


@kernel
def _count_if(board: Board, counter: Counter, cell: int, mined: bool) -> bool:
    list_live_numbers(board, counter.frontier.live)
    settle(board, cell, mined)
    outcome = count(board, counter, mines_left(board))
    unsettle(board, cell)
    return outcome == COUNTED


@kernel
def play_forgiven(solver: Solver, game: Game) -> float:
    """Plays to the end, and gives the game's score."""
    score, pick = 1.0, solver.pick
    while play_until_a_guess(solver, game):
        recall_or_choose_guess(solver)
        if pick.win:
            return score * pick.win
        if solver.exact:
            score *= 1 - solver.chances[pick.cell]
        elif game.mined[pick.cell]:
            # Layouts that cannot be counted cannot be drawn again either.
            return 0.0
        if not open_forgiven(solver, game, pick.cell):
            return 0.0
    return score


@entry_kernel
def draw_layouts(solver: Solver, start: Board, dice: Dice, layouts: Layouts) -> None:
    """Fills `layouts` for a position that has just been proved, and copies it to `start`."""
    board = solver.board
    copy_board(board, start)
    list_live_numbers(board, solver.counter.frontier.live)
    count(board, solver.counter, mines_left(board))
    for index in range(len(layouts)):
        draw_layout(board, solver.counter, dice, layouts[index])


@entry_kernel
def roll_out(
    solver: Solver,
    start: Board,
    game: Game,
    cell: int,
    seed: int,
    layouts: Layouts,
    scores: Annotated[Array, Elements("float64")],
) -> None:
    """Scores a game on each layout, given that `cell`, which is opened first, is safe."""
    board = solver.board
    game.width, game.height, game.total = start.width, start.height, start.total
    for index in range(len(layouts)):
        copy_board(start, board)
        clear_proofs(solver.proofs)
        seed_dice(game.dice, seed, index)
        for other in range(board.end):
            game.mined[other] = layouts[index, other]
            if board.known[other] == SAFE:
                push(solver.proofs.safe, other)
        if not board.opened:
            deal(board, game, cell, solver.opens_a_zero)
        scores[index] = play_forgiven(solver, game) if open_forgiven(solver, game, cell) else 0.0
