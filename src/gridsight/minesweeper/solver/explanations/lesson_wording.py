"""The sentences that answer a player's questions, and judge a player's moves."""

from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import Wording
from gridsight.minesweeper.solver.explanations.phrases import percent


def _risk(cell: Cell, chance: float) -> str:
    return f"{cell_name(cell)} had a mine chance of {percent(chance)}"


def _valued(cell: Cell, chance: float, win: float, margin: float | None) -> str:
    wins = f"wins {percent(win)} with best play"
    if margin is not None:
        wins = f"won {percent(win)} of trial games (give or take {_points(margin)})"
    risk = f"has a mine chance of {percent(chance)}" if chance else "is safe"
    return f"{cell_name(cell)} {risk}, and {wins}."


def _points(difference: float) -> str:
    return f"{100 * abs(difference):.1f} points"


def _compared(best: Cell, verdict: str, behind: float, margin: float | None) -> str:
    name, doubt = cell_name(best), "" if margin is None else f" (give or take {100 * margin:.1f})"
    if verdict == "equal":
        return f"It is as good as {name}."
    gap = f"{_points(behind)} {'behind' if behind > 0 else 'ahead of'} {name}{doubt}"
    return f"That is {gap}{', too close to call' if verdict == 'undecided' else ''}."


def _worse_guess(
    cell: Cell,
    better: Cell,
    chance: float,
    lowest: float,
    win: float | None,
    best_win: float | None,
) -> str:
    risks = f"{_risk(cell, chance)}, against {percent(lowest)} for {cell_name(better)}"
    if win is None or best_win is None:
        return f"A guess was needed, but {risks}."
    wins = f"the chance to win was {percent(win, 0)} against {percent(best_win, 0)}"
    return f"A guess was needed, but {risks}, and {wins}."


LESSON_WORDING: Wording = {
    "earlier-steps": lambda count: f"{count} earlier steps settle the cells that these rest on.",
    "named": lambda pattern: f"This is a {pattern}.",
    "already-open": lambda cell: f"{cell_name(cell)} is already open.",
    "unread": lambda cell: f"{cell_name(cell)} could not be read.",
    "undecided": lambda cell, chance: (
        f"Nothing proves {cell_name(cell)} either way; its chance of a mine is {percent(chance)}."
    ),
    "proved-mine": lambda cell: f"{cell_name(cell)} is a mine, so it loses at once.",
    "valued": _valued,
    "compared": _compared,
    "blunder": lambda cell: f"{cell_name(cell)} could be proved a mine.",
    "needless-guess": lambda cell, better, chance: (
        f"{_risk(cell, chance)}, while {cell_name(better)} could be proved safe."
    ),
    "forced-guess": lambda cell, chance: (
        f"No cell was certain, so a guess was needed; {_risk(cell, chance)}."
    ),
    "worse-guess": _worse_guess,
}
