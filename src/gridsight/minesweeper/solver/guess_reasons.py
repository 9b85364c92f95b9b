"""Says why a cell was guessed, and why it beat the safest one."""

from gridsight.core.geometry import cell_name
from gridsight.minesweeper.solver.analysis import Analysis
from gridsight.minesweeper.solver.probability import ASSUMED_DENSITY, TIE
from gridsight.minesweeper.solver.strategies import BOOK, END_GAME, FIFTY_FIFTY, LOOK_AHEAD
from gridsight.minesweeper.solver.wording import percent


def why_guess(analysis: Analysis) -> str:
    verdict = analysis.verdict
    risk = f"{_name(analysis, verdict.cell)} has {_risk(analysis)}"
    if not analysis.exact:
        return (
            f"There are too many layouts to count. By sampling, {risk} "
            f"(give or take {percent(analysis.error)})."
        )
    if analysis.position.mines is None:
        risk += f" (the total is unknown, so taking {percent(ASSUMED_DENSITY)} of cells as mines)"
    if verdict.layer == END_GAME:
        merit = _from_the_end_game(analysis)
    elif verdict.layer == FIFTY_FIFTY:
        merit = _from_a_fifty_fifty(analysis)
    else:
        merit = _from_prospects(analysis) if verdict.cell != verdict.safest else ""
    return f"No cell is certain. {risk}. {merit}".rstrip()


def _name(analysis: Analysis, index: int) -> str:
    return cell_name(analysis.cell(index))


def _is_riskier(analysis: Analysis, index: int) -> bool:
    return bool(analysis.chances[index] > analysis.chances[analysis.verdict.safest] + TIE)


def _risk(analysis: Analysis) -> str:
    verdict = analysis.verdict
    chance = percent(analysis.chances[verdict.cell])
    if not _is_riskier(analysis, verdict.cell):
        return f"the lowest chance of a mine, {chance}"
    safest, lowest = _name(analysis, verdict.safest), percent(analysis.chances[verdict.safest])
    return f"a mine chance of {chance}, against {lowest} for the safest cell, {safest}"


def _tells_nothing(analysis: Analysis) -> str:
    return f"{_name(analysis, analysis.verdict.safest)} can show only one number, so tells nothing."


def _from_the_end_game(analysis: Analysis) -> str:
    verdict = analysis.verdict
    scope = f"Of the {verdict.layouts} layouts that fit"
    if verdict.enclosed:
        scope = f"Nothing else can tell of this walled-in area; of its {verdict.layouts} layouts"
    merit = f"{scope}, best play from {_name(analysis, verdict.cell)} wins {verdict.value:.0f}"
    if verdict.rival != verdict.cell:
        merit += f", and from {_name(analysis, verdict.rival)} only {verdict.rival_value:.0f}"
    passed_over = not verdict.enclosed and _is_riskier(analysis, verdict.rival)
    return f"{merit}. {_tells_nothing(analysis) if passed_over else ''}"


def _from_a_fifty_fifty(analysis: Analysis) -> str:
    cell, twin = (_name(analysis, i) for i in (analysis.verdict.cell, analysis.verdict.rival))
    return (
        f"If {cell} is a mine, no number could ever tell it from {twin}. That risk is owed anyway, "
        "and its number may help now."
    )


def _from_prospects(analysis: Analysis) -> str:
    verdict = analysis.verdict
    cell, safest = _name(analysis, verdict.cell), _name(analysis, verdict.safest)
    if verdict.layer == BOOK:
        return (
            f"In the opening book's trials, neither {safest} nor another cell clearly beat {cell}."
        )
    if not verdict.rival:
        return f"But {_tells_nothing(analysis)}"
    odds = f"{percent(verdict.progress)} of the time, against {percent(verdict.rival_progress)}"
    progress = f"Opening {cell} proves another cell safe {odds} for {safest}"
    modelled = verdict.layer == LOOK_AHEAD and analysis.effort.value_model
    if modelled and verdict.value >= verdict.rival_value:
        ours, theirs = percent(verdict.value, 2), percent(verdict.rival_value, 2)
        return f"{progress}; the estimated chance to win is {ours}, against {theirs}."
    if verdict.progress > verdict.rival_progress:
        return f"{progress}."
    return f"{progress}, but the position that it leaves is rated better."
