"""The names that players give to arguments.

A number is *reduced* by taking off the mines that are already plain, as a player does with flags.
"""

from collections.abc import Collection

from gridsight.core.geometry import Cell
from gridsight.minesweeper.solver.chains.arguments import Argument, Kind
from gridsight.minesweeper.solver.chains.facts import Facts
from gridsight.minesweeper.solver.chains.groups import Balance

MINE_COUNTING, HOLE, CHAIN = "mine counting", "hole", "dependency chain"
FIFTY_FIFTY, POSSIBLE_FIFTY_FIFTY = "50/50", "possible 50/50"

_PAIRS = ("1-1", "1-2", "1-3", "1-4")
_TRIPLES = ("1-3-1", "2-2-2")


def pattern_of(
    facts: Facts, argument: Argument, settled: Collection[Cell], balance: Balance | None
) -> str | None:
    """Names an argument, given the cells that earlier steps have settled."""

    def is_flagged(cell: Cell) -> bool:
        return facts.is_mine(cell) and (cell in settled or facts.is_plain(cell))

    def spelled(*numbers: Cell) -> str:
        flags = [sum(map(is_flagged, facts.hidden_around(number))) for number in numbers]
        needs = (facts.digit(number) - mines for number, mines in zip(numbers, flags, strict=True))
        return "reduced " * any(flags) + "-".join(map(str, needs))

    def if_among(names: tuple[str, ...], name: str) -> str | None:
        return name if name.removeprefix("reduced ") in names else None

    if argument.kind is Kind.TOTAL:
        return MINE_COUNTING
    if argument.kind is Kind.WALL:
        return if_among(("1-2-1", "1-2-2-1"), spelled(*argument.numbers))
    if argument.kind is Kind.PAIR:
        richer, poorer = argument.numbers
        beside = facts.hidden_around(richer)
        in_doubt = {cell for cell in beside if cell not in settled and not facts.is_plain(cell)}
        if _is_hole(richer, poorer, in_doubt):
            return HOLE
        return if_among(_PAIRS, spelled(poorer, richer))
    if balance is None:
        return None
    (middle, *more), ends = sorted((balance.richer, balance.poorer), key=len)
    if (
        not more
        and len(ends) == 2
        and (name := if_among(_TRIPLES, spelled(ends[0], middle, ends[1])))
    ):
        return name
    return CHAIN


def _is_hole(outer: Cell, inner: Cell, beside_outer: set[Cell]) -> bool:
    """Says whether `inner` is a gap in a wall, whose two sides are all that `outer` touches."""
    (x, y), dx, dy = inner, inner[0] - outer[0], inner[1] - outer[1]
    return abs(dx) + abs(dy) == 1 and beside_outer == {(x + dy, y + dx), (x - dy, y - dx)}
