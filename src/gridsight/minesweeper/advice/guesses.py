"""Scores a pick in a position that needs a guess: exactly if it can, and else by playing on."""

import random
from collections.abc import Sequence
from functools import cache

from gridsight.core.advice import PLAYED_OUT, SEARCHED, SOLVER, Trial
from gridsight.core.geometry import Cell
from gridsight.minesweeper.advice.prompt import candidates
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.analysis import chances_in
from gridsight.minesweeper.solver.answer import solve
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.valuing.values import Valuer

_ROLLOUTS = 200
_CELLS_A_BASELINE = 2
"""Playing out every cell would take minutes, and a fair sample of them has the same mean."""


def guess_trial(position: Position) -> Trial:
    chances = chances_in(position)
    cells = [(x, y) for x, y in position.cells(COVERED) if chances[y, x] < 1]
    if values := Valuer(position, cells).search(EFFORTS["max"]):
        return valued_trial(SEARCHED, position, {each.cell: each.win.mean for each in values})

    @cache
    def played_out(cell: Cell) -> float:
        # Each new valuer draws the same layouts, so the cells are compared in pairs.
        return Valuer(position, [cell]).play_on(_ROLLOUTS)[0].win.mean

    dice = random.Random("".join(position.rows))
    baselines = {
        way: tuple(dice.sample(among, min(len(among), _CELLS_A_BASELINE)))
        for way, among in _baselines(position, cells).items()
    }
    return Trial(PLAYED_OUT, position, {}, baselines, played_out)


def valued_trial(level: str, position: Position, chances_to_win: dict[Cell, float]) -> Trial:
    return Trial(level, position, chances_to_win, _baselines(position, list(chances_to_win)))


def _baselines(position: Position, cells: Sequence[Cell]) -> dict[str, tuple[Cell, ...]]:
    chances, own = chances_in(position), solve(position).best
    assert own
    lowest = min(chances[y, x] for x, y in cells) + 1e-9
    return {
        SOLVER: (own,),
        "a safest cell": tuple((x, y) for x, y in cells if chances[y, x] <= lowest),
        "any candidate": tuple(candidates(position, chances, own)),
        "any hidden cell": tuple(cells),
    }
