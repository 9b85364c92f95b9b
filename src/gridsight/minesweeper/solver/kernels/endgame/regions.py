"""Decides a guess by exact search, when few enough layouts are left."""

import math

from gridsight.core.compiled.kernels import kernel
from gridsight.minesweeper.solver.kernels.counting.probability import TIE
from gridsight.minesweeper.solver.kernels.endgame.layouts import list_enclosed, list_whole_board
from gridsight.minesweeper.solver.kernels.endgame.search import NO_BIT, search
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import END_GAME


@kernel
def search_an_enclosure(solver: Solver) -> bool:
    """Searches a walled-in area, if there is one.

    These come first: each is owed anyway, and makes the rest of the board smaller.
    """
    layouts, limit = solver.end_game.layouts, solver.limits.end_game_layouts
    for part in range(solver.counter.frontier.components):
        listed = list_enclosed(solver.board, solver.counter, layouts, part, limit)
        if listed and _decide_by_search(solver):
            return True
    return False


@kernel
def search_the_board(solver: Solver) -> bool:
    return _list_the_board(solver) and _decide_by_search(solver)


@kernel
def find_the_chance_to_win(solver: Solver) -> None:
    if _list_the_board(solver):
        end = solver.end_game
        solver.pick.win = search(end, solver.limits.end_game_work) / end.layouts.count


@kernel
def _list_the_board(solver: Solver) -> bool:
    limit = solver.limits.end_game_layouts
    few = solver.counter.log_layouts < math.log(limit + 0.5)
    return few and list_whole_board(solver.board, solver.counter, solver.end_game.layouts, limit)


@kernel
def _decide_by_search(solver: Solver) -> bool:
    end, pick, layouts = solver.end_game, solver.pick, solver.end_game.layouts
    wins = search(end, solver.limits.end_game_work)
    if not wins:
        return False
    if end.best == NO_BIT:
        # Every cell is dead, so the safest will do.
        end.best, end.safest, end.safest_wins = 0, 0, wins
        for bit in range(layouts.size):
            if solver.chances[layouts.cells[bit]] < solver.chances[layouts.cells[end.best]] - TIE:
                end.best = end.safest = bit
    pick.layer, pick.layouts = END_GAME, layouts.count
    pick.cell, pick.rival = layouts.cells[end.best], layouts.cells[end.safest]
    pick.value, pick.rival_value = wins, end.safest_wins
    pick.enclosed = layouts.size < solver.board.undecided
    pick.win = 0 if pick.enclosed else wins / layouts.count
    return True
