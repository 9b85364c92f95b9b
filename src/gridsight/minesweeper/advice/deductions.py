"""Scores a pick in a position that has a provably safe cell, and grades how hard that is to see."""

from gridsight.core.advice import SOLVER, Trial
from gridsight.minesweeper.position import COVERED, DIGITS, Position
from gridsight.minesweeper.solver.analysis import Analysis, without_total
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import SAFE
from gridsight.minesweeper.solver.strategies import COUNTING, GROUPS, SINGLE_CELL

_GRADE_OF_LAYER = {SINGLE_CELL: "one number", GROUPS: "two numbers", COUNTING: "many numbers"}
_BY_TOTAL = "mine total"
GRADES = (*_GRADE_OF_LAYER.values(), _BY_TOTAL)
"""The most that any one step must weigh at once, on the way to the easiest safe cell."""

BESIDE_A_NUMBER = "any cell by a number"


def deduction_trial(position: Position) -> Trial:
    proofs = prove(position, SAFEST_CELL, chances_wanted=False)
    safe, hidden = proofs.covered(SAFE), tuple(position.cells(COVERED))
    frontier = (c for c in hidden if any(position[n] in DIGITS for n in position.neighbours(c)))
    baselines = {SOLVER: (safe[0],), BESIDE_A_NUMBER: tuple(frontier), "any hidden cell": hidden}
    return Trial(_grade(proofs), position, dict.fromkeys(safe, 1.0), baselines)


def _grade(proofs: Analysis) -> str:
    free = without_total(proofs)
    layers = [free.proof(cell).layer for cell in free.covered(SAFE)]
    return _GRADE_OF_LAYER[min(layers)] if layers else _BY_TOTAL
