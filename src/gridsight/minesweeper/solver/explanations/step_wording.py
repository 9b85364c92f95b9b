"""The sentence for each kind of step in a chain."""

from collections.abc import Callable, Sequence
from typing import Any

from gridsight.core.reasons import Cells, Wording
from gridsight.core.text import capitalised
from gridsight.minesweeper.solver.explanations.phrases import (
    cell_list,
    counted,
    listed,
    number_at,
    number_list,
)

Digits = Sequence[int]


def _step(argument: Callable[..., str]) -> Callable[..., str]:
    """Puts the pattern's name before an argument, and what it proves after."""

    def sentence(safe: Cells, mines: Cells, pattern: str | None, **particulars: Any) -> str:
        found = [f"{cell_list(mines)} {'are mines' if mines[1:] else 'is a mine'}"] if mines else []
        found += [f"{cell_list(safe)} {'are' if safe[1:] else 'is'} safe"] if safe else []
        text = f"{argument(**particulars, is_mine=not safe)}, so {', and '.join(found)}."
        return capitalised(f"{pattern}: {text}" if pattern else text)

    return sentence


def _full(numbers: Cells, digits: Digits, is_mine: bool) -> str:
    if numbers[1:]:
        return f"{number_list(numbers, digits)} each have only as many hidden neighbours as mines"
    room = counted(digits[0], "neighbour")
    return f"{number_list(numbers, digits)} has only {room} that can hold a mine"


def _met(numbers: Cells, digits: Digits, found: Cells, is_mine: bool) -> str:
    if not found:
        return f"{number_list(numbers, digits)} touches no mine"
    mines = "mines" if found[1:] else "mine"
    return f"{number_list(numbers, digits)} has its {mines} at {cell_list(found)}"


def _pair(
    numbers: Cells, digits: Digits, shared: Cells, needs: Digits, room: int, is_mine: bool
) -> str:
    richer, poorer = map(number_at, numbers, digits)
    need = f"{richer} needs {needs[0]}{' more' if needs[0] != digits[0] else ''}"
    if is_mine:
        return f"{need}, and {poorer} allows at most {needs[1]} in {cell_list(shared)}"
    if room:
        need += f" and has room for only {room} elsewhere"
    placed = f"which puts {counted(needs[1], 'mine')} in {cell_list(shared)}"
    return f"{need}, {placed}; that is all {poorer} still needs"


def _wall(numbers: Cells, digits: Digits, needs: Digits, is_mine: bool) -> str:
    row = f"{number_list(numbers, digits)} stand along a wall"
    if tuple(needs) != tuple(digits):
        row += f" and still need {listed([str(need) for need in needs])}"
    inner = "each middle number" if numbers[3:] else "the middle one"
    return f"{row}; {inner} needs 2 of its 3 cells, and either end allows only 1 of those it shares"


def _balance(numbers: Cells, digits: Digits, richer: int, needs: Digits, is_mine: bool) -> str:
    ours = _needing(numbers[:richer], digits[:richer], needs[0])
    theirs = _needing(numbers[richer:], digits[richer:], needs[1])
    if needs[0] == needs[1]:
        return f"{ours}, all in cells that also count for the others; {theirs} too"
    spare = counted(needs[0] - needs[1], "cell")
    return f"{ours}; {theirs}; and the former can use only {spare} that the latter cannot"


def _needing(numbers: Cells, digits: Digits, need: int) -> str:
    verb = f"need {need} between them" if numbers[1:] else f"needs {need}"
    return f"{number_list(numbers, digits)} still {verb}"


def _denial(numbers: Cells, digits: Digits, is_mine: bool) -> str:
    return f"{number_list(numbers, digits)} cannot all be met in any other way"


def _left(total: int, left: int) -> str:
    return f"of the {counted(total, 'mine')}, {left} {'is' if left == 1 else 'are'} left"


def _total(
    numbers: Cells, digits: Digits, total: int, left: int, needed: int, is_mine: bool
) -> str:
    account = _left(total, left)
    if numbers:
        account += f", and {needed} must lie beside {number_list(numbers, digits)}"
    rest = "the rest fill every other hidden cell" if is_mine else "none can be anywhere else"
    return f"{account}; {rest}"


def _count(
    numbers: Cells,
    digits: Digits,
    supposed: Cells,
    total: int,
    left: int,
    fewest: int,
    most: int,
    is_mine: bool,
) -> str:
    case = f"if {cell_list(supposed)} were {'safe' if is_mine else 'a mine'}"
    if fewest > left:
        outcome = f"it would take at least {fewest} to meet"
    elif most < left:
        outcome = f"at most {most} could be placed while meeting"
    else:
        outcome = "no layout of just that many would meet"
    return f"{_left(total, left)}; {case}, {outcome} {number_list(numbers, digits)}"


STEP_WORDING: Wording = {
    "step-full": _step(_full),
    "step-met": _step(_met),
    "step-pair": _step(_pair),
    "step-wall": _step(_wall),
    "step-balance": _step(_balance),
    "step-denial": _step(_denial),
    "step-total": _step(_total),
    "step-count": _step(_count),
}
