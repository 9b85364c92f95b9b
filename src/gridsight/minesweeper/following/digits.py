"""Works out which number an unfamiliar tile is, from the rules and from what it resembles."""

from dataclasses import dataclass, replace

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.analysis import fits
from gridsight.vision.features import Floats

ANOTHER_PICTURE = 0.01
"""The odds that a number which has one picture has a second, unlike it."""

_CERTAIN = 0.98
_NEGLIGIBLE = 1e-3
_MOST_TRIALS = 500


@dataclass(frozen=True)
class Numeral:
    """One picture, on cells that are known to be open."""

    cells: frozenset[Cell]
    chances: Floats
    """Of each number from 0 to 8, from the picture alone."""


def with_numerals(position: Position, numerals: list[Numeral]) -> Position | None:
    """Gives the position with each numeral's number, or None if no choice of numbers fits.

    A numeral for which more than one fits is left in doubt.
    """
    numerals = sorted(numerals, key=lambda numeral: -len(numeral.cells))
    unread = _with(position, numerals, [])
    if not fits(unread):
        return None
    if not numerals:
        return unread
    found = _Search(position, numerals).choices()
    if found is None:
        return unread
    if not found:
        return None
    shares = np.zeros((len(numerals), 9))
    for choice, weight in found.items():
        shares[np.arange(len(numerals)), choice] += weight / sum(found.values())
    sure = [at for at, share in enumerate(shares) if share.max() >= _CERTAIN]
    ordered = [numerals[at] for at in sure]
    ordered += [numeral for at, numeral in enumerate(numerals) if at not in sure]
    return _with(position, ordered, [int(shares[at].argmax()) for at in sure])


def _with(position: Position, numerals: list[Numeral], numbers: list[int]) -> Position:
    """Gives the first numerals those numbers, and puts the rest in doubt."""
    rows, doubtful = [list(row) for row in position.rows], set(position.doubtful)
    for at, numeral in enumerate(numerals):
        known = at < len(numbers)
        # A doubtful cell holds its likeliest sign, but never a zero, which would explain a flood.
        sign = str(numbers[at] if known else 1 + numeral.chances[1:].argmax())
        for x, y in numeral.cells:
            rows[y][x] = sign
        doubtful = doubtful - numeral.cells if known else doubtful | numeral.cells
    return replace(position, rows=tuple(map("".join, rows)), doubtful=frozenset(doubtful))


class _Search:
    """Tries the numbers of each numeral in turn, the likeliest first."""

    def __init__(self, position: Position, numerals: list[Numeral]) -> None:
        self._position, self._numerals = position, numerals
        self._found: dict[tuple[int, ...], float] = {}
        self._trials = 0

    def choices(self) -> dict[tuple[int, ...], float] | None:
        """Gives the weight of each choice that fits, or None if there are too many to try."""
        self._extend([], 1.0)
        return self._found if self._trials <= _MOST_TRIALS else None

    def _extend(self, numbers: list[int], weight: float) -> None:
        if len(numbers) == len(self._numerals):
            self._found[tuple(numbers)] = weight
            return
        chances = self._numerals[len(numbers)].chances
        for number in np.argsort(-chances).tolist():
            share = weight * float(chances[number] / chances.max()) * self._rarity(numbers, number)
            if share <= _NEGLIGIBLE * max(self._found.values(), default=0):
                continue
            self._trials += 1
            if self._trials > _MOST_TRIALS:
                return
            if fits(_with(self._position, self._numerals, [*numbers, number])):
                self._extend([*numbers, number], share)

    def _rarity(self, numbers: list[int], number: int) -> float:
        """Two pictures that are each repeated seldom mean one number."""
        repeated = len(self._numerals[len(numbers)].cells) > 1
        return ANOTHER_PICTURE if repeated and number in numbers else 1.0
