"""Gives the reasons for the solver's best move: for a guess, why it beat the safest cell."""

from gridsight.core.reasons import Fact, Reason, Reasons
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.explanations.proofs import why_proved
from gridsight.minesweeper.solver.kernels.counting.probability import ASSUMED_DENSITY, TIE
from gridsight.minesweeper.solver.strategies import (
    BOOK,
    END_GAME,
    FIFTY_FIFTY,
    FIRST_CLICK,
    GUESS,
    LOOK_AHEAD,
)


def why_best(analysis: Analysis) -> Reasons:
    position = analysis.position
    if analysis.best is None:
        return (Reason("all-in-doubt" if position.doubtful else "only-mines-left"),)
    if analysis.layer == FIRST_CLICK:
        return (Reason("first-opens" if position.first_click == "opening" else "first-corner"),)
    if analysis.layer < GUESS:
        return (why_proved(analysis, analysis.best),)
    if not analysis.exact:
        return (_risk(analysis, "sampled-risk", error=analysis.error),)
    density = ASSUMED_DENSITY if position.mines is None else None
    return _risk(analysis, "risk", assumed_density=density), *_merits(analysis)


def _risk(analysis: Analysis, rule: str, **facts: Fact) -> Reason:
    verdict = analysis.verdict
    cells = {"cell": analysis.cell(verdict.cell)}
    facts["chance"] = float(analysis.chances[verdict.cell])
    if _is_riskier(analysis, verdict.cell):
        cells["safest"] = analysis.cell(verdict.safest)
        facts["lowest"] = float(analysis.chances[verdict.safest])
    return Reason(rule, cells, facts)


def _is_riskier(analysis: Analysis, index: int) -> bool:
    return bool(analysis.chances[index] > analysis.chances[analysis.verdict.safest] + TIE)


def _merits(analysis: Analysis) -> Reasons:
    verdict = analysis.verdict
    cell, safest = analysis.cell(verdict.cell), analysis.cell(verdict.safest)
    if verdict.layer == END_GAME:
        return _from_the_end_game(analysis)
    if verdict.layer == FIFTY_FIFTY:
        return (Reason("fifty-fifty", {"cell": cell, "twin": analysis.cell(verdict.rival)}),)
    if cell == safest:
        return ()
    if verdict.layer == BOOK:
        return (Reason("book", {"cell": cell, "safest": safest}),)
    if not verdict.rival:
        return (Reason("safest-tells-nothing", {"safest": safest}),)
    facts = {"progress": float(verdict.progress), "rival_progress": float(verdict.rival_progress)}
    modelled = verdict.layer == LOOK_AHEAD and analysis.effort.value_model
    if modelled and verdict.value >= verdict.rival_value:
        facts |= {"win": float(verdict.value), "rival_win": float(verdict.rival_value)}
    return (Reason("progress", {"cell": cell, "safest": safest}, facts),)


def _from_the_end_game(analysis: Analysis) -> Reasons:
    verdict = analysis.verdict
    cells = {"cell": analysis.cell(verdict.cell)}
    facts: dict[str, Fact] = {
        "layouts": int(verdict.layouts),
        "wins": float(verdict.value),
        "enclosed": bool(verdict.enclosed),
    }
    if verdict.rival != verdict.cell:
        cells["rival"] = analysis.cell(verdict.rival)
        facts["rival_wins"] = float(verdict.rival_value)
    search = Reason("end-game", cells, facts)
    if not verdict.enclosed and _is_riskier(analysis, verdict.rival):
        return search, Reason("tells-nothing", {"safest": analysis.cell(verdict.safest)})
    return (search,)
