"""A Monte Carlo player: the solver, with each guess put to the test of rollouts."""

from dataclasses import replace

from gridsight.core.player import Decision
from gridsight.core.reasons import Reason
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.player import SolverPlayer, move_on
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import SAFEST_CELL, effort_named
from gridsight.minesweeper.solver.explanations.guesses import risk_at
from gridsight.minesweeper.solver.valuing.racing import race
from gridsight.minesweeper.solver.valuing.values import obstacle

STRATEGY = "rollouts"
LAYOUTS = {"fast": 32, "normal": 128, "max": 512}
"""In a race's first round, by effort."""

_USUAL_CELLS, _FEWEST_LAYOUTS = 480, 8
"""A game with more hidden cells gets fewer layouts, since each takes longer to play out."""


class RolloutsPlayer(SolverPlayer):
    def __init__(self, flags: bool, effort: str) -> None:
        super().__init__(flags, effort_named(effort))
        self._layouts = LAYOUTS[effort]

    def decide(self, position: Position) -> Decision | None:
        decision = super().decide(position)
        if not (decision and decision.moves[0].guess and decision.moves[0].action == OPEN):
            return decision
        layouts = self._layouts * _USUAL_CELLS // max(position.count(COVERED), _USUAL_CELLS)
        if layouts < _FEWEST_LAYOUTS or position.mines_assumed or obstacle(position):
            return decision
        [own] = decision.moves
        if not (outcome := race(position, own.cells[0], layouts)):
            return decision
        cells = {"guess": own.cells[0], "rival": outcome.rival}
        facts = {"layouts": outcome.layouts, "lead": outcome.lead.mean, "upset": outcome.is_upset}
        reason = Reason("rollouts", cells, facts)
        if not outcome.is_upset:
            return replace(decision, moves=(replace(own, reasons=(*own.reasons, reason)),))
        analysis = analyse(position, SAFEST_CELL)
        move = move_on(
            position, outcome.rival, OPEN, [risk_at(analysis, outcome.rival), reason], True
        )
        return Decision((move,), STRATEGY, 1 - analysis.chance(outcome.rival))
