"""Makes swaps, and learns from whether they take how a game likes its input."""

from collections import Counter

from gridsight.core.geometry import Cell
from gridsight.match3.position import Swap
from gridsight.screens.guard import Guard
from gridsight.vision.lattice import Lattice

_DRAG = None
_GESTURES = (0.02, 0.15, _DRAG, 0.3)
"""Seconds between two clicks, in the order in which they are tried."""
_HURRIED_GESTURES = (0.0, *_GESTURES)
_TWO_FRAMES, _LONGEST_REST, _REST_STEP = 0.025, 0.6, 0.06
_MISSES_IN_A_ROW = 4
_WELL_UNDER_WAY = 10


class Swapper:
    def __init__(self, guard: Guard, hurried: bool) -> None:
        """Set `hurried` for a game in which gems may clear between the two clicks."""
        self._guard, self._gesture = guard, 0
        self._gestures = _HURRIED_GESTURES if hurried else _GESTURES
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

    def swap(self, board: Lattice, swap: Swap) -> bool:
        """Makes a swap. Gives False if the guard let none of it, or only half of it, through."""
        start, end = map(board.centre, swap)
        if (gap := self._gestures[self._gesture]) is _DRAG:
            return self._guard.drag(start, end)
        if not self._guard.click(start):
            return False
        self._guard.control.sleep(gap)
        return self._guard.click(end)

    def clear_selection(self, board: Lattice, spare: Cell) -> None:
        """Clicks twice on a far `spare` gem, which takes over any selection and then drops it."""
        if (gap := self._gestures[self._gesture]) is not _DRAG:
            for _ in range(2):
                self._guard.control.sleep(gap)
                if not self._guard.click(board.centre(spare)):
                    return
            self._guard.control.sleep(gap)

    def learn(self, taken: bool) -> None:
        """Learns from one swap. The misses of a gesture that mostly works are put down to haste."""
        self._record[taken] += 1
        if taken:
            self._taken += 1
            self._misses = self._refused = 0
            self.rest = max(self.rest - _REST_STEP / 12, self._least_rest)
            return
        self._misses += 1
        self._refused += 1
        if self._mostly_works() and self._misses < _MISSES_IN_A_ROW:
            self.rest = min(self.rest + _REST_STEP, _LONGEST_REST)
        else:
            self._gesture, self._misses = (self._gesture + 1) % len(self._gestures), 0
            self._record.clear()

    def _mostly_works(self) -> bool:
        """Says whether misses are few: one, and one more for every three swaps that take."""
        return self._record[True] >= max(3 * (self._record[False] - 1), 1)
