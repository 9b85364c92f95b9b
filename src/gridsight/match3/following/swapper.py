"""Makes swaps, and learns from whether they take how a game likes its input."""

from collections import Counter
from typing import NamedTuple

from gridsight.core.geometry import Cell
from gridsight.match3.position import Swap
from gridsight.screens.following.follower import Habits
from gridsight.screens.following.gestures import Drag, Gestures, Tap, Wait
from gridsight.vision.lattice import Lattice


class _Clicks(NamedTuple):
    """Seconds between two clicks, and for which each is held."""

    gap: float
    held: float = 0.0


_HURRIED = "hurried-clicks"
_WAYS = {
    _HURRIED: _Clicks(0),
    "quick-clicks": _Clicks(0.02),
    "slow-clicks": _Clicks(0.15, held=0.06),
    "drag": None,
    "slowest-clicks": _Clicks(0.3, held=0.2),
}
"""They are tried in this order."""
_TWO_FRAMES, _LONGEST_REST, _REST_STEP = 0.025, 0.6, 0.06
_MISSES_IN_A_ROW = 4
_WELL_BEGUN, _WELL_UNDER_WAY = 4, 10


class Swapper:
    def __init__(self, habits: Habits, hurried: bool) -> None:
        """Set `hurried` for a game in which gems may clear between the two clicks."""
        self._habits, self._ways = habits, [way for way in _WAYS if hurried or way != _HURRIED]
        self._way = self._ways.index(habits["swap"]) if habits.get("swap") in self._ways else 0
        self._record: Counter[bool] = Counter()
        self._misses = self._taken = self._refused = 0
        # A falling gem looks still in the one frame in which it passes a cell.
        self.rest = self._least_rest = _TWO_FRAMES if hurried else 0.0
        """How long gems must have been still before the game will take a swap of them."""

    @property
    def is_unproven(self) -> bool:
        """Says whether each swap must be answered before the next, to tell if the gesture works."""
        return self._record[True] < 2 or self._misses > 1

    @property
    def is_locked_out(self) -> bool:
        """Says whether a game that took many swaps now takes none, and may be about to end."""
        return self._taken >= _WELL_UNDER_WAY and self._refused >= _MISSES_IN_A_ROW

    @property
    def is_spent(self) -> bool:
        """Says whether every way of swapping has been refused since a swap last took."""
        return self._refused > len(self._ways) + _MISSES_IN_A_ROW * bool(self._taken)

    def swap(self, board: Lattice, swap: Swap) -> Gestures:
        start, end = map(board.centre, swap)
        if not (clicks := _WAYS[self._ways[self._way]]):
            return [Drag(start, end)]
        return [Tap(start, seconds=clicks.held), Wait(clicks.gap), Tap(end, seconds=clicks.held)]

    def clear_selection(self, board: Lattice, spare: Cell) -> Gestures:
        """Gives two clicks on a far `spare` gem, which take over any selection and then drop it."""
        if not (clicks := _WAYS[self._ways[self._way]]):
            return []
        tap, wait = Tap(board.centre(spare), seconds=clicks.held), Wait(clicks.gap)
        return [wait, tap, wait, tap, wait]

    def learn(self, taken: bool) -> None:
        """Learns from one swap. The misses of a gesture that mostly works are put down to haste."""
        self._record[taken] += 1
        if taken:
            self._taken += 1
            self._misses = self._refused = 0
            if self._taken == _WELL_BEGUN:
                self._remember()
            self.rest = max(self.rest - _REST_STEP / 12, self._least_rest)
            return
        self._misses += 1
        self._refused += 1
        if self._mostly_works() and self._misses < _MISSES_IN_A_ROW:
            self.rest = min(self.rest + _REST_STEP, _LONGEST_REST)
        else:
            self._way, self._misses = (self._way + 1) % len(self._ways), 0
            self._record.clear()

    def _remember(self) -> None:
        """Keeps a drag for the next run. Slow clicks are not kept, since bad luck can pick them."""
        if _WAYS[self._ways[self._way]] is None:
            self._habits["swap"] = self._ways[self._way]
        else:
            self._habits.pop("swap", None)

    def _mostly_works(self) -> bool:
        """Says whether misses are few: one, and one more for every three swaps that take."""
        return self._record[True] >= max(3 * (self._record[False] - 1), 1)
