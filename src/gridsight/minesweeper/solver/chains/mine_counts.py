"""How many mines a few chosen numbers allow beside them, with every other number left out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from gridsight.core.geometry import Cell
from gridsight.minesweeper.solver.chains.facts import Facts

Known = Mapping[Cell, bool]
"""For each cell that is taken as settled, whether it is a mine."""


def need_of(facts: Facts, number: Cell, known: Known) -> int:
    return facts.digit(number) - sum(known.get(cell, 0) for cell in facts.hidden_around(number))


def unknown_beside(facts: Facts, numbers: Sequence[Cell], known: Known) -> list[Cell]:
    beside = (cell for number in numbers for cell in facts.hidden_around(number))
    return [cell for cell in dict.fromkeys(beside) if cell not in known]


def mine_counts(facts: Facts, numbers: Sequence[Cell], known: Known) -> int:
    """Gives a set of bits: bit n is set if n more mines can meet all the numbers.

    Cells are filled in turn, and fillings that leave the same needs are merged.
    """
    place_of = {number: place for place, number in enumerate(numbers)}
    room = [len(unknown_beside(facts, [number], known)) for number in numbers]
    needs = tuple(need_of(facts, number, known) for number in numbers)
    if not all(0 <= need <= cells for need, cells in zip(needs, room, strict=True)):
        return 0
    counts_by_needs = {needs: 1}
    for cell in unknown_beside(facts, numbers, known):
        places = [place_of[number] for number in facts.numbers_around(cell) if number in place_of]
        for place in places:
            room[place] -= 1
        facts.spend(len(counts_by_needs) * (1 + len(numbers) // 64))
        filled: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for needs, counts in counts_by_needs.items():
            if all(needs[place] <= room[place] for place in places):
                filled[needs] |= counts
            if all(needs[place] for place in places):
                lessened = list(needs)
                for place in places:
                    lessened[place] -= 1
                filled[tuple(lessened)] |= counts << 1
        counts_by_needs = filled
    return next(iter(counts_by_needs.values()), 0)
