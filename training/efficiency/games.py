"""Plays the efficient style inside compiled code, and counts its clicks."""

from gridsight.core.compiled.kernels import entry_kernel, kernel
from gridsight.minesweeper.solver.efficiency.clicks import Chooser, best_click
from gridsight.minesweeper.solver.efficiency.prospects import BARE, FLAGGED, Prospects
from gridsight.minesweeper.solver.kernels.guessing import choose_guess, find_chances
from gridsight.minesweeper.solver.kernels.proving import deduce, prove_by_counting
from gridsight.minesweeper.solver.kernels.self_play import Game, begin_game, open_cell
from gridsight.minesweeper.solver.kernels.state.board import MINED, OPEN, SAFE
from gridsight.minesweeper.solver.kernels.state.cell_list import empty, push
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import GUESS


@kernel
def _look(solver: Solver, view: Prospects) -> None:
    board = solver.board
    empty(solver.proofs.safe)
    for cell in range(board.end):
        if board.known[cell] == SAFE:
            push(solver.proofs.safe, cell)
    deduce(solver, False)
    prove_by_counting(solver)
    find_chances(solver)
    for cell in range(board.end):
        view.known[cell], view.need[cell] = board.known[cell], board.need[cell]
        view.chances[cell] = solver.chances[cell]


@kernel
def _chord(solver: Solver, game: Game, view: Prospects, number: int) -> int:
    """Gives the flags that it took."""
    flags = 0
    for way in range(8):
        cell = number + view.step[way]
        if solver.board.known[cell] == SAFE:
            open_cell(solver, game, cell, GUESS)
        elif view.known[cell] == MINED and view.marks[cell] == BARE:
            view.marks[cell] = FLAGGED
            flags += 1
    return flags


@entry_kernel
def count_clicks(solver: Solver, game: Game, chooser: Chooser, seed: int, number: int) -> int:
    """Plays one game of a series. Gives 0 if it is lost."""
    board, view, clicks = solver.board, chooser.prospects, 1
    begin_game(solver, game, seed, number)
    view.stride, view.end = board.stride, board.end
    for cell in range(board.end):
        view.marks[cell] = BARE
    while board.opened + game.total < game.width * game.height:
        _look(solver, view)
        clicks += 1
        if solver.proofs.safe.count:
            cell = best_click(chooser)
        else:
            choose_guess(solver)
            cell = solver.pick.cell
        if game.mined[cell]:
            return 0
        if board.known[cell] == OPEN:
            clicks += _chord(solver, game, view, cell)
        else:
            open_cell(solver, game, cell, GUESS)
    return clicks
