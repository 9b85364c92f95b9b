"""Follows the swaps that are under way: whether each took, and what it will leave."""

from collections import deque
from dataclasses import dataclass, replace

from gridsight.core.geometry import Cell
from gridsight.match3.answer import left_by
from gridsight.match3.position import UNKNOWN, Position, Swap, and_above
from gridsight.match3.rules.speed import SpeedMeter

_ANSWER_SECONDS, _SLOW_ANSWER_SECONDS = 0.8, 2.5
"""How long a game may take to begin clearing a line, until it has shown that it is quicker."""
_ANSWERS_KEPT, _LEEWAY = 8, 1.4
_REACH = 2
"""Columns from a moving gem within which it may yet make a line."""
_TRUSTED_SECONDS = 0.55
"""For this long after a swap, gems that its cascade should reach are left alone though at rest."""


@dataclass(frozen=True)
class _Pending:
    swap: Swap
    witnesses: dict[Cell, str]
    """The gems that it should clear without moving them. A swap that is undone leaves these be."""
    swapped: dict[Cell, str]
    region: set[Cell]
    made_at: float


class Forecast:
    def __init__(self, speed: SpeedMeter) -> None:
        self._speed = speed
        self._pending: list[_Pending] = []
        self._answers = deque([_ANSWER_SECONDS / _LEEWAY], _ANSWERS_KEPT)
        self._expected: Position | None = None
        self._unsettled: set[Cell] = set()
        """The cells that have yet to get their gems."""
        self._swapped_at = 0.0

    @property
    def awaiting(self) -> bool:
        return bool(self._pending)

    def add(self, position: Position, swap: Swap, now: float) -> None:
        """Notes a swap that was just made. `position` is what the player chose it in."""
        struck, after = position.at_rest().struck_by(swap), left_by(position, swap)
        changed = {cell for cell in position.cells(position.kinds) if after[cell] != position[cell]}
        self._speed.swap(now)
        blast = _blast_of(struck, position) if self._speed.may_be_blazing(now) else set()
        region = and_above(changed | struck | set(swap) | blast)
        witnesses = {cell: position[cell] for cell in struck - set(swap)}
        swapped = {cell: position[cell] for cell in swap}
        self._pending.append(_Pending(swap, witnesses, swapped, region, now))
        self._expected, self._unsettled, self._swapped_at = after, self._unsettled | region, now

    def outcomes(self, seen: Position, now: float) -> list[tuple[Swap, bool]]:
        """Gives the swaps that have now been taken, or not."""
        outcomes = []
        for pending in list(self._pending):
            changed = sum(seen[cell] != sign for cell, sign in pending.witnesses.items())
            taken = 2 * changed >= len(pending.witnesses)
            waited = now - pending.made_at
            if taken or waited >= self._patience(pending, seen):
                self._answers.append(waited if taken else max(self._answers))
                self._pending.remove(pending)
                outcomes.append((pending.swap, taken))
                if not taken:
                    self._speed.take_back()
        return outcomes

    def _patience(self, pending: _Pending, seen: Position) -> float:
        """Gives a game whose pace is not yet known more time, while it is moving the two gems."""
        usual = _LEEWAY * max(self._answers)
        stirred = any(seen[cell] != sign for cell, sign in pending.swapped.items())
        return max(usual, _SLOW_ANSWER_SECONDS) if stirred and len(self._answers) < 4 else usual

    def outlook(self, seen: Position, moving: set[Cell], now: float) -> Position:
        """Gives the gems at rest, and those that are expected to land. The rest are unknown."""
        if self._expected is None:
            return seen.hiding(moving)
        expected = self._expected
        moving = moving.union(*(pending.region for pending in self._pending))
        if self._speed.may_be_blazing(now):
            moving |= and_above(_blast_of(seen.lines() & moving, seen))
        columns = {x + step for x, _ in moving for step in range(-_REACH, _REACH + 1)}
        due = {cell for cell in self._unsettled if expected[cell] not in (UNKNOWN, seen[cell])}
        trusted = now - self._swapped_at < _TRUSTED_SECONDS
        held = moving | {cell for cell in due if trusted and cell[0] in columns}
        self._unsettled = landing = self._unsettled & and_above(self._unsettled & held)
        position = seen.hiding(moving).with_signs({cell: expected[cell] for cell in landing})
        specials = position.specials + tuple(g for g in expected.specials if g[:2] in landing)
        return replace(position, specials=specials, landing=frozenset(landing))

    def clear_of_blasts(self, outlook: Position, now: float) -> Position:
        """Hides the gems that a landing gem may blow up at Blazing Speed."""
        if not self._speed.may_be_blazing(now):
            return outlook
        exposed = and_above(_around(outlook.cells(UNKNOWN) | outlook.landing, outlook))
        return replace(outlook, landing=frozenset(exposed - outlook.cells(UNKNOWN)))


def _blast_of(lines: set[Cell], position: Position) -> set[Cell]:
    """Gives what those lines would take with them at Blazing Speed."""
    middles = {
        (x, y)
        for x, y in lines
        if {(x - 1, y), (x + 1, y)} <= lines or {(x, y - 1), (x, y + 1)} <= lines
    }
    return _around(middles, position)


def _around(cells: set[Cell], position: Position) -> set[Cell]:
    around = {(x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1)}
    return {(x, y) for x, y in around if 0 <= x < position.width and 0 <= y < position.height}
