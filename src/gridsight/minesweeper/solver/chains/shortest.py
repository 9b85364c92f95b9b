"""The way in: the shortest proof of any one of some proved cells."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import filterfalse, islice

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reason
from gridsight.minesweeper.solver.analysis import Analysis, without_total
from gridsight.minesweeper.solver.chains.facts import Facts, TooLong
from gridsight.minesweeper.solver.chains.groups import group_arguments, joined_numbers
from gridsight.minesweeper.solver.chains.mine_counts import Known
from gridsight.minesweeper.solver.chains.patterns import MINE_COUNTING
from gridsight.minesweeper.solver.chains.search import Search
from gridsight.minesweeper.solver.chains.step import Step, Steps
from gridsight.minesweeper.solver.chains.telling import steps_of
from gridsight.minesweeper.solver.kernels.deduction import LAYER
from gridsight.minesweeper.solver.kernels.state.board import MINED, SAFE
from gridsight.minesweeper.solver.strategies import COUNTING

_MOST_GOALS = 32


def shortest_proof(analysis: Analysis, cells: Sequence[Cell]) -> tuple[Cell, Steps]:
    """Gives the cell that is easiest to prove, and its steps. Only a last resort uses the total."""
    facts = Facts(analysis)
    if goals := list(islice(filterfalse(facts.needs_counting, cells), _MOST_GOALS)):
        with suppress(TooLong):
            if found := Search(facts, [*filter(facts.is_plain, goals)] or goals).run():
                return found[0], steps_of(facts, found[1])
    free = without_total(analysis)
    goals = list(islice(filter(Facts(free).is_proved, cells), _MOST_GOALS))
    with_total = not goals
    source, goals = (analysis, [*cells[:_MOST_GOALS]]) if with_total else (free, goals)
    with suppress(TooLong):
        facts, known = Facts(source), _seen_at_a_glance(free)
        groups = group_arguments(facts, [c for c in goals if c not in known], known, with_total)
        if found := Search(facts, goals, groups).run():
            return found[0], steps_of(facts, found[1])
    return goals[0], (_in_one_step(Facts(source), goals[0], with_total),)


def _seen_at_a_glance(free: Analysis) -> Known:
    """Gives the cells that single numbers and pairs prove, in an analysis without the total."""
    found = np.isin(free.knowledge, (SAFE, MINED)) & (free.proofs[:, LAYER] < COUNTING)
    indices = np.flatnonzero(found).tolist()
    return {free.cell(index): bool(free.knowledge[index] == MINED) for index in indices}


def _in_one_step(facts: Facts, cell: Cell, with_total: bool) -> Step:
    """Cites every number that could bear on the cell, on a board too large to do better."""
    numbers = tuple(joined_numbers(facts, facts.all_hidden() if with_total else [cell], {}))
    is_mine = facts.is_mine(cell)
    reason = Reason(
        "counting",
        {"cell": cell, "numbers": numbers},
        {
            "is_mine": is_mine,
            "digits": tuple(map(facts.digit, numbers)),
            "total": facts.position.mines if with_total else None,
        },
    )
    safe, mines = ((), (cell,)) if is_mine else ((cell,), ())
    return Step(numbers, safe, mines, (), with_total, MINE_COUNTING if with_total else None, reason)
