"""Arguments from many numbers at once, perhaps with the total, cut down until all are needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Cells
from gridsight.minesweeper.solver.chains.arguments import Argument, Kind
from gridsight.minesweeper.solver.chains.facts import Facts
from gridsight.minesweeper.solver.chains.mine_counts import (
    Known,
    mine_counts,
    need_of,
    unknown_beside,
)

_GOALS_TRIED, _STEPPING_STONES_TRIED = 3, 4


def joined_numbers(facts: Facts, cells: Iterable[Cell], known: Known) -> list[Cell]:
    """Gives the numbers that unknown cells join to each of `cells` in turn, the nearest first."""
    found: dict[Cell, None] = {}
    reached = set(known)
    for first in cells:
        waiting = [] if first in reached else [first]
        reached.add(first)
        for cell in waiting:
            for number in facts.numbers_around(cell):
                found[number] = None
                fresh = [each for each in facts.hidden_around(number) if each not in reached]
                reached.update(fresh)
                waiting += fresh
    return list(found)


def group_arguments(
    facts: Facts, goals: Sequence[Cell], known: Known, with_total: bool
) -> list[Argument]:
    """Gives arguments for the first few goals, which those means must be enough to prove."""
    cells = list(goals[:_GOALS_TRIED])
    if not with_total:
        numbers = joined_numbers(facts, cells, known)
        known = {c: known[c] for c in unknown_beside(facts, numbers, {}) if c in known}
        # A smaller group may prove a cell nearby, from which a goal follows by a plain step.
        nearby = filter(facts.is_proved, unknown_beside(facts, numbers, known))
        cells += [cell for cell in nearby if cell not in cells][:_STEPPING_STONES_TRIED]
    found: list[Argument] = []
    for cell in cells:
        if not any(cell in each.conclusions for each in found):
            found.append(_argument(facts, cell, known, with_total))
    return found


def _argument(facts: Facts, cell: Cell, known: Known, with_total: bool) -> Argument:
    hidden = facts.all_hidden() if with_total else []
    claim = _Claim(facts, cell, len(hidden))
    numbers = claim.fewest_numbers(joined_numbers(facts, [cell, *hidden], known), known)
    known = claim.fewest_premises(numbers, known)
    if not with_total:
        balance = balance_of(facts, numbers, known)
        proved = (*balance.mines, *balance.safe) if balance else ()
        return Argument(Kind.GROUP, numbers, tuple(known), proved if cell in proved else (cell,))
    beside = set(unknown_beside(facts, numbers, known))
    # Cells that none of these numbers touches are all alike.
    alike = tuple(each for each in hidden if each not in known and each not in beside)
    return Argument(Kind.TOTAL, numbers, tuple(known), alike if cell in alike else (cell,))


@dataclass(frozen=True)
class _Claim:
    """That a cell is what the solver found it to be."""

    facts: Facts
    cell: Cell
    hidden: int
    """The hidden cells on the board; 0 if the total is not to be used."""

    def follows(self, numbers: Sequence[Cell], known: Known) -> bool:
        facts = self.facts
        denied = {**known, self.cell: not facts.is_mine(self.cell)}
        facts.spend(len(denied) // 16 + len(numbers))
        counts = mine_counts(facts, numbers, denied)
        if not self.hidden:
            return not counts
        left = (facts.position.mines or 0) - sum(denied.values())
        elsewhere = self.hidden - len(denied) - len(unknown_beside(facts, numbers, denied))
        return not any(counts >> mines & 1 for mines in range(max(left - elsewhere, 0), left + 1))

    def fewest_numbers(self, nearest_first: list[Cell], known: Known) -> Cells:
        size = 3
        while size < len(nearest_first) and not self.follows(nearest_first[:size], known):
            size += size // 2
        kept = nearest_first[:size]
        for number in reversed(nearest_first[:size]):
            others = [each for each in kept if each != number]
            if self.follows(others, known):
                kept = others
        return tuple(kept)

    def fewest_premises(self, numbers: Cells, known: Known) -> Known:
        beside = [cell for cell in unknown_beside(self.facts, numbers, {}) if cell in known]
        if self.hidden:
            # The mines all stay, so that those left are what the game's counter would show.
            spare = [{cell for cell in known.keys() - beside if not known[cell]}]
        else:
            known, spare = {cell: known[cell] for cell in beside}, [{cell} for cell in beside]
        for cells in spare:
            others = {cell: mined for cell, mined in known.items() if cell not in cells}
            if self.follows(numbers, others):
                known = others
        return known


@dataclass(frozen=True)
class Balance:
    """Two sets of numbers whose needs differ by just the cells that only the richer set touches."""

    richer: Cells
    poorer: Cells
    mines: Cells
    safe: Cells


def balance_of(facts: Facts, numbers: Cells, known: Known) -> Balance | None:
    """Parts the numbers in two, so that no two on one side share a cell, and compares the sides."""
    cells = {number: set(unknown_beside(facts, [number], known)) for number in numbers}
    sides: tuple[list[Cell], list[Cell]] = ([], [])
    waiting = [(numbers[0], 0)]
    for number, side in waiting:
        if number not in sides[0] + sides[1]:
            sides[side].append(number)
            waiting += [(other, 1 - side) for other in numbers if cells[other] & cells[number]]
    if not all(share_no_cell(facts, side, known) for side in sides):
        return None
    for richer, poorer in (sides, sides[::-1]):
        ours, theirs = unknown_beside(facts, richer, known), unknown_beside(facts, poorer, known)
        own = tuple(cell for cell in ours if cell not in theirs)
        if needs_of(facts, richer, known) - needs_of(facts, poorer, known) == len(own):
            safe = tuple(cell for cell in theirs if cell not in ours)
            return Balance(tuple(richer), tuple(poorer), own, safe)
    return None


def share_no_cell(facts: Facts, numbers: Sequence[Cell], known: Known) -> bool:
    cells = [set(unknown_beside(facts, [number], known)) for number in numbers]
    return not any(one & other for one, other in combinations(cells, 2))


def needs_of(facts: Facts, numbers: Sequence[Cell], known: Known) -> int:
    return sum(need_of(facts, number, known) for number in numbers)
