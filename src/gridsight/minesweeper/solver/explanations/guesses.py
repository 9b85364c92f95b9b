"""Gives the reasons for the solver's best move: for a guess, why it beat the safest cell."""

from gridsight.core.geometry import Cell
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
        return (_risk(analysis, analysis.pick.cell, "sampled-risk", error=analysis.error),)
    return risk_at(analysis, analysis.best), *_merits(analysis)


def risk_at(analysis: Analysis, cell: Cell) -> Reason:
    density = ASSUMED_DENSITY if analysis.position.mines is None else None
    return _risk(analysis, analysis.index(cell), "risk", assumed_density=density)


def _risk(analysis: Analysis, index: int, rule: str, **facts: Fact) -> Reason:
    pick = analysis.pick
    cells = {"cell": analysis.cell(index)}
    facts["chance"] = float(analysis.chances[index])
    if _is_riskier(analysis, index):
        cells["safest"] = analysis.cell(pick.safest)
        facts["lowest"] = float(analysis.chances[pick.safest])
    return Reason(rule, cells, facts)


def _is_riskier(analysis: Analysis, index: int) -> bool:
    return bool(analysis.chances[index] > analysis.chances[analysis.pick.safest] + TIE)


def _merits(analysis: Analysis) -> Reasons:
    pick = analysis.pick
    cell, safest = analysis.cell(pick.cell), analysis.cell(pick.safest)
    if pick.layer == END_GAME:
        return _from_the_end_game(analysis)
    if pick.layer == FIFTY_FIFTY:
        return (Reason("fifty-fifty", {"cell": cell, "twin": analysis.cell(pick.rival)}),)
    if cell == safest:
        return ()
    if pick.layer == BOOK:
        return (Reason("book", {"cell": cell, "safest": safest}),)
    if not pick.rival:
        return (Reason("safest-tells-nothing", {"safest": safest}),)
    facts = {"progress": float(pick.progress), "rival_progress": float(pick.rival_progress)}
    modelled = pick.layer == LOOK_AHEAD and analysis.effort.value_model
    if modelled and pick.value >= pick.rival_value:
        facts |= {"win": float(pick.value), "rival_win": float(pick.rival_value)}
    return (Reason("progress", {"cell": cell, "safest": safest}, facts),)


def _from_the_end_game(analysis: Analysis) -> Reasons:
    pick = analysis.pick
    cells = {"cell": analysis.cell(pick.cell)}
    facts: dict[str, Fact] = {
        "layouts": int(pick.layouts),
        "wins": float(pick.value),
        "enclosed": bool(pick.enclosed),
    }
    if pick.rival != pick.cell:
        cells["rival"] = analysis.cell(pick.rival)
        facts["rival_wins"] = float(pick.rival_value)
    if pick.narrow:
        del facts["enclosed"]
        return (Reason("narrow-search", cells, facts),)
    search = Reason("end-game", cells, facts)
    if not pick.enclosed and _is_riskier(analysis, pick.rival):
        return search, Reason("tells-nothing", {"safest": analysis.cell(pick.safest)})
    return (search,)
