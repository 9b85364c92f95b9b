"""Turns a chain of arguments into steps, each with the figures that let a player check it."""

from collections import Counter

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Cells, Fact, Reason
from gridsight.minesweeper.solver.chains.arguments import Argument, Kind
from gridsight.minesweeper.solver.chains.facts import Facts
from gridsight.minesweeper.solver.chains.groups import (
    Balance,
    balance_of,
    needs_of,
    share_no_cell,
)
from gridsight.minesweeper.solver.chains.mine_counts import (
    Known,
    mine_counts,
    need_of,
    unknown_beside,
)
from gridsight.minesweeper.solver.chains.patterns import pattern_of
from gridsight.minesweeper.solver.chains.search import Chain
from gridsight.minesweeper.solver.chains.step import Step, Steps

_MOST_FULL_NUMBERS = 6

_Particulars = tuple[str, dict[str, Cells], dict[str, Fact]]
"""A reason's rule, and the cells and facts that only that rule has."""


def steps_of(facts: Facts, chain: Chain) -> Steps:
    settled: dict[Cell, bool] = {}
    steps = []
    for argument in _with_full_numbers_together(chain):
        steps.append(_step(facts, argument, settled))
        settled |= {cell: facts.is_mine(cell) for cell in argument.conclusions}
    return tuple(steps)


def _with_full_numbers_together(chain: Chain) -> Chain:
    """Makes one step of the many plain mines that a count of the whole board rests on."""
    full = [each for each in chain if each.kind is Kind.FULL and not each.premises]
    if len(full) <= _MOST_FULL_NUMBERS:
        return chain
    times_proved = Counter(cell for each in full for cell in each.conclusions)
    numbers: list[Cell] = []
    for argument in full:
        if all(times_proved[cell] > 1 for cell in argument.conclusions):
            times_proved.subtract(argument.conclusions)
        else:
            numbers += argument.numbers
    together, taken = Argument(Kind.FULL, tuple(numbers), (), tuple(times_proved)), set(full)
    return [together, *(each for each in chain if each not in taken)]


def _step(facts: Facts, argument: Argument, settled: Known) -> Step:
    numbers = argument.numbers
    fresh = _in_reading_order([cell for cell in argument.conclusions if cell not in settled])
    safe, mines = tuple(filter(facts.is_safe, fresh)), tuple(filter(facts.is_mine, fresh))
    known = {cell: settled[cell] for cell in argument.premises}
    balance = None
    if argument.kind is Kind.TOTAL:
        rule, cells, figures = _from_the_total(facts, argument, known)
    elif argument.kind is Kind.GROUP:
        balance = balance_of(facts, numbers, known)
        if balance and not {*balance.mines, *balance.safe}.issuperset(fresh):
            balance = None
        rule, cells, figures = _from_a_group(facts, balance, known)
        numbers = (*balance.richer, *balance.poorer) if balance else numbers
    else:
        beside = unknown_beside(facts, numbers, {})
        known = {cell: settled[cell] for cell in beside if cell in settled}
        rule, cells, figures = _at_a_glance(facts, argument, known)
    pattern = pattern_of(facts, argument, settled, balance)
    reason = Reason(
        f"step-{rule}",
        {"numbers": numbers, "safe": safe, "mines": mines, **cells},
        {"digits": tuple(map(facts.digit, numbers)), "pattern": pattern, **figures},
    )
    rests_on = _in_reading_order(list(known))
    return Step(numbers, safe, mines, rests_on, argument.kind is Kind.TOTAL, pattern, reason)


def _at_a_glance(facts: Facts, argument: Argument, known: Known) -> _Particulars:
    numbers = argument.numbers
    needs = tuple(need_of(facts, number, known) for number in numbers)
    if argument.kind is Kind.FULL:
        return "full", {}, {}
    if argument.kind is Kind.MET:
        return "met", {"found": argument.premises}, {}
    if argument.kind is Kind.WALL:
        return "wall", {}, {"needs": needs}
    ours, theirs = (unknown_beside(facts, [number], known) for number in numbers)
    shared = tuple(cell for cell in ours if cell in theirs)
    return "pair", {"shared": shared}, {"needs": needs, "room": len(ours) - len(shared)}


def _from_a_group(facts: Facts, balance: Balance | None, known: Known) -> _Particulars:
    if balance is None:
        return "denial", {}, {}
    needs = tuple(needs_of(facts, side, known) for side in (balance.richer, balance.poorer))
    return "balance", {}, {"richer": len(balance.richer), "needs": needs}


def _from_the_total(facts: Facts, argument: Argument, known: Known) -> _Particulars:
    numbers, cell, total = argument.numbers, argument.conclusions[0], facts.position.mines or 0
    figures: dict[str, Fact] = {"total": total, "left": total - sum(known.values())}
    if cell not in unknown_beside(facts, numbers, known) and share_no_cell(facts, numbers, known):
        return "total", {}, {**figures, "needed": needs_of(facts, numbers, known)}
    denied = {**known, cell: not facts.is_mine(cell)}
    counts = mine_counts(facts, numbers, denied) << denied[cell]
    fewest, most = (counts & -counts).bit_length() - 1, counts.bit_length() - 1
    beside = unknown_beside(facts, numbers, denied)
    most += len(facts.all_hidden()) - len(denied) - len(beside)
    return "count", {"supposed": (cell,)}, {**figures, "fewest": fewest, "most": most}


def _in_reading_order(cells: list[Cell]) -> Cells:
    return tuple(sorted(cells, key=lambda cell: cell[::-1]))
