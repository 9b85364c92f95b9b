"""The arguments that a player sees at a glance: one number, two, and the patterns along a wall.

Since the solver has already proved which cells are mines, each argument is fixed: given its
premises, its conclusions follow.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Cells
from gridsight.minesweeper.solver.chains.facts import Facts


class Kind(Enum):
    FULL = auto()
    """A number with only just room for its mines."""
    MET = auto()
    """A number that has all its mines."""
    PAIR = auto()
    WALL = auto()
    GROUP = auto()
    TOTAL = auto()


@dataclass(frozen=True, eq=False)
class Argument:
    kind: Kind
    numbers: Cells
    """For a pair, the one that needs more comes first; along a wall, they are in order."""
    premises: Cells
    conclusions: Cells

    @property
    def cost(self) -> int:
        """Gives its share of a chain's length: about two for each number that must be read."""
        if self.kind is Kind.WALL:
            # It is seen whole, so it is taught in place of the pair that it contains.
            return 4
        return 3 * len(self.numbers) - 1 + 3 * (self.kind is Kind.TOTAL)


_WALLS = ((True, False, True), (False, True, True, False))
"""Where the mines lie beside a 1-2-1 and a 1-2-2-1."""
_WAYS_AND_SIDES = (((1, 0), (0, -1)), ((1, 0), (0, 1)), ((0, 1), (-1, 0)), ((0, 1), (1, 0)))


def arguments_for(facts: Facts, cell: Cell) -> Iterator[Argument]:
    """Yields those that prove a cell. Patterns are kept for what single numbers cannot prove."""
    for number in facts.numbers_around(cell):
        if single := _single(facts, number, facts.is_mine(cell)):
            yield single
        if not facts.is_plain(cell):
            patterns = (*_pairs(facts, number, cell), *_walls(facts, number))
            yield from (each for each in patterns if cell in each.conclusions)


def as_single_numbers(facts: Facts, argument: Argument, settled: Container[Cell]) -> list[Argument]:
    """Gives plain steps in place of a pattern, if the settled cells have left it no work."""
    if argument.kind not in (Kind.PAIR, Kind.WALL):
        return [argument]
    singles = [
        _single(facts, number, mines) for number in argument.numbers for mines in (True, False)
    ]
    waiting, steps, reached = [each for each in singles if each], [], set[Cell]()

    def is_known(cells: Cells) -> bool:
        return all(cell in settled or cell in reached for cell in cells)

    while ready := next((each for each in waiting if is_known(each.premises)), None):
        waiting.remove(ready)
        steps.append(ready)
        reached.update(ready.conclusions)
    return steps if is_known(argument.conclusions) else [argument]


def _single(facts: Facts, number: Cell, proves_mines: bool) -> Argument | None:
    hidden = facts.hidden_around(number)
    mines = tuple(filter(facts.is_mine, hidden))
    safe = tuple(filter(facts.is_safe, hidden))
    if len(mines) + len(safe) < len(hidden):
        return None
    if proves_mines:
        return Argument(Kind.FULL, (number,), safe, mines)
    return Argument(Kind.MET, (number,), mines, safe)


def _pairs(facts: Facts, number: Cell, cell: Cell) -> Iterator[Argument]:
    """The difference of two numbers lies in the cells that they do not share."""
    hidden = facts.hidden_around(number)
    others = dict.fromkeys(other for each in hidden for other in facts.numbers_around(each))
    for other in others:
        richer, poorer = (number, other) if facts.is_mine(cell) else (other, number)
        beside_richer, beside_poorer = facts.hidden_around(richer), facts.hidden_around(poorer)
        own = [each for each in beside_richer if each not in beside_poorer]
        theirs = [each for each in beside_poorer if each not in beside_richer]
        if all(map(facts.is_proved, own + theirs)):
            premises = (*filter(facts.is_safe, own), *filter(facts.is_mine, theirs))
            conclusions = (*filter(facts.is_mine, own), *filter(facts.is_safe, theirs))
            yield Argument(Kind.PAIR, (richer, poorer), premises, conclusions)


def _walls(facts: Facts, number: Cell) -> Iterator[Argument]:
    for mined, ((dx, dy), side) in product(_WALLS, _WAYS_AND_SIDES):
        beside = (number[0] + side[0], number[1] + side[1])
        if not facts.is_proved(beside) or facts.is_plain(beside):
            continue
        is_mine = facts.is_mine(beside)
        for place in (place for place, wanted in enumerate(mined) if wanted == is_mine):
            steps = range(-place, len(mined) - place)
            numbers = tuple((number[0] + step * dx, number[1] + step * dy) for step in steps)
            if all(map(facts.is_number, numbers)) and (wall := _wall(facts, numbers, side, mined)):
                yield wall


def _wall(facts: Facts, numbers: Cells, side: Cell, mined: tuple[bool, ...]) -> Argument | None:
    wall = [(x + side[0], y + side[1]) for x, y in numbers]
    for cell, is_mine in zip(wall, mined, strict=True):
        if not facts.is_proved(cell) or facts.is_plain(cell) or facts.is_mine(cell) != is_mine:
            return None
    touched = dict.fromkeys(cell for number in numbers for cell in facts.hidden_around(number))
    if not all(map(facts.is_proved, touched)):
        return None
    beside_inner = {cell for number in numbers[1:-1] for cell in facts.hidden_around(number)}
    premises = tuple(
        cell
        for cell in touched
        if cell not in wall and (cell in beside_inner or facts.is_mine(cell))
    )
    conclusions = tuple(cell for cell in touched if cell not in premises)
    return Argument(Kind.WALL, numbers, premises, conclusions)
