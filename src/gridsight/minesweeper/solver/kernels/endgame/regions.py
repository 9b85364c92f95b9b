"""Decides a guess by exact search, when few enough layouts are left."""

import math

from gridsight.core.compiled.kernels import kernel
from gridsight.minesweeper.solver.kernels.counting.probability import TIE
from gridsight.minesweeper.solver.kernels.endgame.layouts import list_enclosed, list_whole_board
from gridsight.minesweeper.solver.kernels.endgame.search import NO_BIT, search, search_from
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import END_GAME

_IN_THE_RUNNING = 0.9
"""A cell is searched narrowly if its estimated chance to win is this share of the best."""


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
    return _list_the_board(solver, solver.limits.end_game_layouts) and _decide_by_search(solver)


@kernel
def search_the_favourites(solver: Solver) -> bool:
    """Searches narrowly from the look-ahead's best cells, where a full search is too dear."""
    end, limits, weighed, pick = solver.end_game, solver.limits, solver.weighed, solver.pick
    if weighed.count < 2 or not _list_the_board(solver, limits.narrow_layouts):
        return False
    favourites = 0
    for place in range(min(weighed.count, limits.narrow_cells)):
        if weighed.scores[place] > _IN_THE_RUNNING * weighed.scores[0]:
            favourites |= 1 << int(end.layouts.bit_of[weighed.cells[place]])
    if not favourites & (favourites - 1):
        return False
    wins = search_from(end, favourites, limits.end_game_work)
    if not wins or end.best == NO_BIT:
        return False
    _take_the_best(solver, wins)
    pick.narrow, pick.win = True, 0
    return True


@kernel
def find_the_chance_to_win(solver: Solver) -> None:
    if _list_the_board(solver, solver.limits.end_game_layouts):
        end = solver.end_game
        solver.pick.win = search(end, solver.limits.end_game_work) / end.layouts.count


@kernel
def _list_the_board(solver: Solver, limit: int) -> bool:
    few = solver.counter.log_layouts < math.log(limit + 0.5)
    return few and list_whole_board(solver.board, solver.counter, solver.end_game.layouts, limit)


@kernel
def _decide_by_search(solver: Solver) -> bool:
    end, layouts = solver.end_game, solver.end_game.layouts
    wins = search(end, solver.limits.end_game_work)
    if not wins:
        return False
    if end.best == NO_BIT:
        # Every cell is dead, so the safest will do.
        end.best, end.safest, end.safest_wins = 0, 0, wins
        for bit in range(layouts.size):
            if solver.chances[layouts.cells[bit]] < solver.chances[layouts.cells[end.best]] - TIE:
                end.best = end.safest = bit
    _take_the_best(solver, wins)
    return True


@kernel
def _take_the_best(solver: Solver, wins: int) -> None:
    end, pick, layouts = solver.end_game, solver.pick, solver.end_game.layouts
    pick.layer, pick.layouts, pick.narrow = END_GAME, layouts.count, False
    pick.cell, pick.rival = layouts.cells[end.best], layouts.cells[end.safest]
    pick.value, pick.rival_value = wins, end.safest_wins
    pick.enclosed = layouts.size < solver.board.undecided
    pick.win = 0 if pick.enclosed else wins / layouts.count
