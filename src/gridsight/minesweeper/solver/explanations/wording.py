"""The sentence for each kind of reason."""

from collections.abc import Sequence

from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import Cells, Wording
from gridsight.core.text import capitalised
from gridsight.minesweeper.solver.explanations.lesson_wording import LESSON_WORDING
from gridsight.minesweeper.solver.explanations.phrases import (
    cell_list,
    counted,
    number_at,
    number_list,
    percent,
)
from gridsight.minesweeper.solver.explanations.step_wording import STEP_WORDING


def _conclusion(cell: Cell, is_mine: bool) -> str:
    return f"{cell_name(cell)} is {'a mine' if is_mine else 'safe'}."


def _number_full(cell: Cell, number: Cell, digit: int, room: int) -> str:
    return (
        f"{capitalised(number_at(number, digit))} has only {counted(room, 'neighbour')} that can "
        f"hold a mine, so {_conclusion(cell, is_mine=True)}"
    )


def _number_met(cell: Cell, number: Cell, mines: Cells, digit: int) -> str:
    fact = "touches no mine"
    if mines:
        fact = f"has its {'mine' if len(mines) == 1 else 'mines'} at {cell_list(mines)}"
    return f"{capitalised(number_at(number, digit))} {fact}, so {_conclusion(cell, is_mine=False)}"


def _pair(
    cell: Cell,
    richer: Cell,
    poorer: Cell,
    shared: Cells,
    is_mine: bool,
    digits: tuple[int, int],
    needs: tuple[int, int],
    room_elsewhere: int,
) -> str:
    (need, limit), other = needs, number_at(poorer, digits[1])
    more = " more" if need != digits[0] else ""
    argument = f"{capitalised(number_at(richer, digits[0]))} needs {need}{more}"
    if is_mine:
        argument += f", and {other} allows at most {limit} in {cell_list(shared)}"
    else:
        if room_elsewhere:
            argument += f" and has room for only {room_elsewhere} elsewhere"
        argument += f", which puts {counted(limit, 'mine')} in {cell_list(shared)}; "
        argument += f"that is all {other} still needs"
    return f"{argument}, so {_conclusion(cell, is_mine)}"


def _total(
    cell: Cell,
    numbers: Cells,
    is_mine: bool,
    digits: Sequence[int],
    total: int,
    left: int,
    needed: int,
) -> str:
    account = f"Of the {counted(total, 'mine')}, {left} {'is' if left == 1 else 'are'} left"
    if numbers:
        account += f", and {needed} must lie beside {number_list(numbers, digits)}"
    rest = "the rest fill every other hidden cell" if is_mine else "none can be anywhere else"
    return f"{account}; {rest}, so {_conclusion(cell, is_mine)}"


def _counting(
    cell: Cell, numbers: Cells, is_mine: bool, digits: Sequence[int], total: int | None
) -> str:
    evidence = "the numbers"
    if numbers:
        pronoun = "it" if len(numbers) == 1 else "them"
        evidence = f"{number_list(numbers, digits)}, the numbers joined to {pronoun}"
    if total is not None:
        evidence += f", with {total} in all"
    return f"In every layout of mines that fits {evidence}, {_conclusion(cell, is_mine)}"


def _chance(cell: Cell, chance: float, safest: Cell | None, lowest: float) -> str:
    if safest is None:
        return f"{cell_name(cell)} has the lowest chance of a mine, {percent(chance)}"
    return (
        f"{cell_name(cell)} has a mine chance of {percent(chance)}, against {percent(lowest)} "
        f"for the safest cell, {cell_name(safest)}"
    )


def _risk(
    cell: Cell,
    chance: float,
    assumed_density: float | None,
    safest: Cell | None = None,
    lowest: float = 0,
) -> str:
    risk = _chance(cell, chance, safest, lowest)
    if assumed_density is not None:
        risk += f" (the total is unknown, so taking {percent(assumed_density)} of cells as mines)"
    return f"No cell is certain. {risk}."


def _sampled_risk(
    cell: Cell, chance: float, error: float, safest: Cell | None = None, lowest: float = 0
) -> str:
    return (
        f"There are too many layouts to count. By sampling, {_chance(cell, chance, safest, lowest)}"
        f" (give or take {percent(error)})."
    )


def _tells_nothing(safest: Cell) -> str:
    return f"{cell_name(safest)} can show only one number, so tells nothing."


def _end_game(
    cell: Cell,
    layouts: int,
    wins: float,
    enclosed: bool,
    rival: Cell | None = None,
    rival_wins: float = 0,
) -> str:
    scope = f"Of the {layouts} layouts that fit"
    if enclosed:
        scope = f"Nothing else can tell of this walled-in area; of its {layouts} layouts"
    against = f", and from {cell_name(rival)} only {rival_wins:.0f}" if rival else ""
    return f"{scope}, best play from {cell_name(cell)} wins {wins:.0f}{against}."


def _narrow_search(
    cell: Cell, layouts: int, wins: float, rival: Cell | None = None, rival_wins: float = 0
) -> str:
    found = f"a search of the safest lines of play wins {wins:.0f} from {cell_name(cell)}"
    against = f", and only {rival_wins:.0f} from {cell_name(rival)}" if rival else ""
    return f"Of the {layouts} layouts that fit, {found}{against}."


def _rollouts(guess: Cell, rival: Cell, layouts: int, lead: float, upset: bool) -> str:
    trial = f"Played out on {layouts:,} layouts" if layouts else "With best play"
    if not upset:
        return f"{trial}, no other cell clearly beats {cell_name(guess)}."
    return (
        f"{trial}, {cell_name(rival)} wins {100 * lead:.2f} more games in 100 than the solver's "
        f"{cell_name(guess)}."
    )


def _fifty_fifty(cell: Cell, twin: Cell) -> str:
    return (
        f"If {cell_name(cell)} is a mine, no number could ever tell it from {cell_name(twin)}. "
        "That risk is owed anyway, and its number may help now."
    )


def _book(cell: Cell, safest: Cell) -> str:
    return (
        f"In the opening book's trials, neither {cell_name(safest)} nor another cell clearly beat "
        f"{cell_name(cell)}."
    )


def _progress(
    cell: Cell,
    safest: Cell,
    progress: float,
    rival_progress: float,
    win: float | None = None,
    rival_win: float = 0,
) -> str:
    odds = f"{percent(progress)} of the time, against {percent(rival_progress)}"
    claim = f"Opening {cell_name(cell)} proves another cell safe {odds} for {cell_name(safest)}"
    if win is not None:
        ours, theirs = percent(win, 2), percent(rival_win, 2)
        return f"{claim}; the estimated chance to win is {ours}, against {theirs}."
    if progress > rival_progress:
        return f"{claim}."
    return f"{claim}, but the position that it leaves is rated better."


def _assumed(total: int) -> str:
    return f"The total of {counted(total, 'mine')} is assumed"


WORDING: Wording = {
    **STEP_WORDING,
    **LESSON_WORDING,
    "number-full": _number_full,
    "number-met": _number_met,
    "pair": _pair,
    "total": _total,
    "counting": _counting,
    "risk": _risk,
    "sampled-risk": _sampled_risk,
    "end-game": _end_game,
    "narrow-search": _narrow_search,
    "rollouts": _rollouts,
    "fifty-fifty": _fifty_fifty,
    "book": _book,
    "progress": _progress,
    "tells-nothing": _tells_nothing,
    "safest-tells-nothing": lambda safest: f"But {_tells_nothing(safest)}",
    "first-opens": lambda: "The first click opens an area, and a larger one away from the edge.",
    "first-corner": lambda: (
        "Nothing is known yet, and a corner is the likeliest cell to open an area."
    ),
    "marked-start": lambda cell: f"The game marks {cell_name(cell)} as the safe first click.",
    "all-in-doubt": lambda: "Every cell that may be safe is in doubt, so there is no move.",
    "only-mines-left": lambda: "Every hidden cell is a mine, so there is nothing left to open.",
    "won": lambda: "The game is won.",
    "lost": lambda: "A mine is shown: the game is lost.",
    "assumed-cleared": lambda total: (
        f"{_assumed(total)}; if it is right, nothing is left to open. Otherwise:"
    ),
    "assumed-chances": lambda total: f"{_assumed(total)}, and these figures rest on it.",
    "assumed-safe": lambda cell, total: (
        f"No cell is certain. {_assumed(total)}, and no layout with that many has one at "
        f"{cell_name(cell)}."
    ),
    "assumed-mine": lambda cell: (
        f"The total is assumed; if it is right, {cell_name(cell)} holds a mine."
    ),
    "chord": lambda number, safe, digit: (
        f"{capitalised(number_at(number, digit))} has all its flags, so one click on it opens "
        f"{cell_list(safe)}."
    ),
    "unmark-first": lambda: "Its mark must go first.",
    "any-cell": lambda: "No one number decides a cell, so any will do.",
}
