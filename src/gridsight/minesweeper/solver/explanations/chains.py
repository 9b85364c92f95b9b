"""Gives the reasons that tell a whole chain, and those that say whether a loss could be avoided."""

import math
from dataclasses import replace

from gridsight.core.reasons import Reason, Reasons
from gridsight.minesweeper.position import DIGITS, ImpossiblePosition, Position
from gridsight.minesweeper.solver import strategies
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.chains.patterns import FIFTY_FIFTY, POSSIBLE_FIFTY_FIFTY
from gridsight.minesweeper.solver.chains.shortest import shortest_proof
from gridsight.minesweeper.solver.chains.step import Steps, main_pattern
from gridsight.minesweeper.solver.choice import Choice, mine_chances, prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE
from gridsight.minesweeper.solver.losses import covered_again, fatal_cells
from gridsight.minesweeper.solver.strategies import COUNTING, GROUPS, SINGLE_CELL

_MOST_SENTENCES, _LAST_SENTENCES = 8, 3


def chain_reasons(steps: Steps) -> Reasons:
    """Gives every step's reason; for a very long chain, only the last few."""
    reasons = tuple(step.reason for step in steps)
    if len(reasons) <= _MOST_SENTENCES:
        return reasons
    earlier = Reason("earlier-steps", facts={"count": len(reasons) - _LAST_SENTENCES})
    return earlier, *reasons[-_LAST_SENTENCES:]


def taught(choice: Choice, proofs: Analysis) -> tuple[Choice, Steps, str | None]:
    """Gives the move to teach, its steps and its pattern. Of safe cells, that is the easiest."""
    if choice.layer in (SINGLE_CELL, GROUPS, COUNTING):
        best, steps = shortest_proof(proofs, proofs.covered(SAFE))
        layer = proofs.proof(best).layer
        easiest = replace(choice, best=best, layer=layer, reasons=chain_reasons(steps))
        return easiest, steps, main_pattern(steps)
    if not (pattern := _kind_of_guess(choice)):
        return choice, (), None
    reasons = (*choice.reasons, Reason("named", facts={"pattern": pattern}))
    return replace(choice, reasons=reasons), (), pattern


def _kind_of_guess(choice: Choice) -> str | None:
    """Names a guess between two layouts that no number could tell apart."""
    is_even = math.isclose(choice.confidence, 0.5)
    if choice.layer == strategies.FIFTY_FIFTY:
        return FIFTY_FIFTY if is_even else POSSIBLE_FIFTY_FIFTY
    searched = (reason.facts for reason in choice.reasons if reason.rule == "end-game")
    return FIFTY_FIFTY if is_even and any(each["layouts"] == 2 for each in searched) else None


def why_lost(lost: Position) -> Reasons:
    """Gives nothing if the board does not show which mine was hit."""
    fatal, before = fatal_cells(lost), covered_again(lost)
    if len(fatal) != 1 or not before.count(DIGITS):
        return ()
    try:
        proofs = prove(before, SAFEST_CELL, chances_wanted=False)
    except ImpossiblePosition:
        return ()
    (x, y) = cell = fatal[0]
    if proofs.known(cell) == SAFE:
        return ()
    if proofs.known(cell) == MINED:
        steps = shortest_proof(proofs, [cell])[1]
        return Reason("blunder", {"cell": cell}), *chain_reasons(steps)
    facts = {"chance": float(mine_chances(before)[y, x])}
    if not (safe := proofs.covered(SAFE)):
        return (Reason("forced-guess", {"cell": cell}, facts),)
    better, steps = shortest_proof(proofs, safe)
    return Reason("needless-guess", {"cell": cell, "better": better}, facts), *chain_reasons(steps)
