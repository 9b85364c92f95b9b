"""Decides an ordinary guess in three rounds, each dearer than the last and on fewer cells: the
quick model, a look at each cell's outcomes, and a look at what follows those."""

from gridsight.core.compiled.kernels import kernel
from gridsight.minesweeper.solver.kernels.counting.probability import TIE
from gridsight.minesweeper.solver.kernels.endgame.regions import search_the_favourites
from gridsight.minesweeper.solver.kernels.guess.look_ahead import (
    chance_of_progress,
    chance_to_win,
    list_outcomes,
    two_click_safety,
)
from gridsight.minesweeper.solver.kernels.guess.shortlist import draw_up, enter
from gridsight.minesweeper.solver.kernels.state.board import NO_CELL
from gridsight.minesweeper.solver.kernels.state.workspace import Solver
from gridsight.minesweeper.solver.strategies import LOOK_AHEAD

_WORK_PER_ROUND = 25_000_000
"""Keeps a move on a vast board well under a second."""


@kernel
def choose_from_a_shortlist(solver: Solver) -> None:
    shortlist, limits = solver.shortlist, solver.limits
    draw_up(solver.board, solver.counter, solver.chances, shortlist, limits.shortlist)
    if not shortlist.ranking.count:
        return
    solver.pick.cell = shortlist.ranking.cells[0]
    if limits.shortlist == 1:
        return
    _look_ahead(solver)
    if not search_the_favourites(solver) and limits.follow_ups:
        _follow_up(solver)


@kernel
def _look_ahead(solver: Solver) -> None:
    listed, weighed, pick = solver.shortlist.ranking, solver.weighed, solver.pick
    most_work, safest, weighed.count = solver.probe.work + _WORK_PER_ROUND, pick.safest, 0
    for place in range(listed.count + 1):
        cell = listed.cells[place] if place < listed.count else safest
        safest = NO_CELL if cell == safest else safest
        if cell and solver.probe.work < most_work:
            value = value_of(solver, cell, False)
            if solver.outlook.outcomes > 1:
                enter(weighed, cell, value, listed.count + 1)
    if weighed.count:
        pick.layer, pick.cell = LOOK_AHEAD, weighed.cells[0]


@kernel
def _follow_up(solver: Solver) -> None:
    weighed, contenders, best = solver.weighed, 0, 0.0
    for place in range(min(weighed.count, solver.limits.follow_ups)):
        contenders += weighed.scores[place] > (1 - solver.limits.margin) * weighed.scores[0]
    most_work = solver.probe.work + _WORK_PER_ROUND
    for place in range(contenders if contenders > 1 else 0):
        value = value_of(solver, weighed.cells[place], True) if solver.probe.work < most_work else 0
        if value > best + TIE:
            solver.pick.cell, best = weighed.cells[place], value


@kernel
def value_of(solver: Solver, cell: int, deep: bool) -> float:
    board, outlook = solver.board, solver.outlook
    list_outcomes(
        board, solver.counter, solver.probe, solver.chances, solver.shortlist, cell, outlook, deep
    )
    return chance_to_win(outlook, deep) if solver.limits.value_model else two_click_safety(outlook)


@kernel
def compare_with_the_safest(solver: Solver) -> None:
    pick = solver.pick
    deep = solver.limits.shortlist > 1 and solver.limits.follow_ups > 0
    pick.value = value_of(solver, pick.cell, deep)
    pick.progress = chance_of_progress(solver.outlook)
    pick.rival_value = value_of(solver, pick.safest, deep)
    pick.rival_progress = chance_of_progress(solver.outlook)
    pick.rival = pick.safest if solver.outlook.outcomes > 1 else NO_CELL
