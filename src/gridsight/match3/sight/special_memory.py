"""Follows special gems and the multiplier over time, which one frame may miss or invent."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from gridsight.core.geometry import Cell
from gridsight.match3.position import FLAME, MULTIPLIER, STAR, UNKNOWN, Position, Special

_FLICKERING = (FLAME, STAR, MULTIPLIER)
_REMEMBERED_SECONDS = 1.5
"""How long a gem that was twice seen to be one of those stays so, unless it moves."""
_NEXT_VALUE_SECONDS, _OTHER_VALUE_SECONDS = 0.15, 0.6
"""How long a multiplier's value must show to be believed. A floating score can look like one."""
_HALF_LIFE_SECONDS, _LONGEST_FRAME = 1.0, 0.1


class _Glimpse(NamedTuple):
    special: Special
    sign: str
    at: float
    repeated: bool


class SpecialMemory:
    def __init__(self, first: Position, now: float) -> None:
        self._glimpses: dict[Cell, _Glimpse] = {}
        self._shown: dict[int, float] = defaultdict(float)
        """The seconds for which each value has lately shown."""
        self._now, self._offered = now, max(_values_in(first), default=1)

    def completed(self, reading: Position, now: float) -> Position:
        """Gives a reading with the special gems that it missed, and the multiplier in force."""
        self._weigh(_values_in(reading), now - self._now)
        self._now = now
        self._glimpses = {
            cell: glimpse
            for cell, glimpse in self._glimpses.items()
            if now - glimpse.at < _REMEMBERED_SECONDS and _is_still_there(glimpse, reading)
        }
        for gem in reading.specials:
            if gem.kind != MULTIPLIER or gem.value in (self._offered, self._offered + 1):
                last = self._glimpses.get(gem[:2])
                repeated = gem.kind in _FLICKERING and bool(last and last.special.kind == gem.kind)
                self._glimpses[gem[:2]] = _Glimpse(gem, reading[gem[:2]], now, repeated)
        kept = {c: each for c, each in self._glimpses.items() if each.repeated or each.at == now}
        specials = tuple(each.special for each in kept.values())
        position = reading.with_signs({cell: each.sign for cell, each in kept.items()})
        # A multiplier gem shows the next value; once none is left, it has been collected.
        waiting = any(gem.kind == MULTIPLIER and gem.value == self._offered for gem in specials)
        return replace(position, specials=specials, multiplier=max(self._offered - waiting, 1))

    def _weigh(self, values: set[int], seconds: float) -> None:
        for value in self._shown:
            self._shown[value] *= 0.5 ** (seconds / _HALF_LIFE_SECONDS)
        for value in values:
            self._shown[value] += min(seconds, _LONGEST_FRAME)
            needed = _NEXT_VALUE_SECONDS if value == self._offered + 1 else _OTHER_VALUE_SECONDS
            if self._shown[value] > needed:
                self._offered = value


def _values_in(position: Position) -> set[int]:
    return {gem.value for gem in position.specials if gem.kind == MULTIPLIER and gem.value}


def _is_still_there(glimpse: _Glimpse, reading: Position) -> bool:
    """A gem cannot clear, fall or be swapped alone, so one that is alone unknown is misread."""
    x, y = cell = glimpse.special[:2]
    if reading[cell] != UNKNOWN:
        return reading[cell] == glimpse.sign
    beside = {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
    return glimpse.repeated and not beside & reading.cells(UNKNOWN)
