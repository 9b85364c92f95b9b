"""Picks out the special gems among those that have a kind."""

import numpy as np
from numpy.typing import NDArray

from gridsight.match3 import position as signs
from gridsight.match3.position import Special
from gridsight.match3.sight.gem_classes import (
    BOMB,
    COLUMN,
    FLAME,
    LOCKED,
    NO_GEM,
    ROW,
    STAR,
    TIMES_TWO,
)
from gridsight.match3.sight.sighting import Sighting
from gridsight.vision.features import Floats

_MARKS = {
    FLAME: signs.FLAME, STAR: signs.STAR, ROW: signs.ROW, COLUMN: signs.COLUMN, BOMB: signs.BOMB,
    LOCKED: signs.LOCKED,
}  # fmt: skip
_BLITZ = (signs.FLAME, signs.STAR, signs.MULTIPLIER)
_LIKELY = 0.4
_STANDS_OUT, _STANDS_OUT_IF_EXPECTED = 60, 5
"""Some plain gems look a little fiery or striped, so a mark's odds must be this many times its
kind's."""
_CHANGED = 6
"""Its picture must differ from its kind's by this many levels of colour more than is usual."""
_VALUES = np.arange(2, 2 + NO_GEM - TIMES_TWO)


def specials_among(
    seen: Sighting, cells: NDArray[np.str_], expected: bool = False
) -> tuple[Special, ...]:
    """Set `expected` in a game that is known to have special gems."""
    named = np.isin(cells, list(signs.LETTERS))
    multipliers, found = named & seen.multipliers(), []
    # All show one value, and a game reaches the high ones less often.
    value = _VALUES[(seen.chances[multipliers, TIMES_TWO:NO_GEM].prod(axis=0) / _VALUES).argmax()]
    chances = seen.chances[:, list(_MARKS)].clip(1e-6, 1 - 1e-6)
    odds = chances / (1 - chances)
    margin = _STANDS_OUT_IF_EXPECTED if expected else _STANDS_OUT
    for index in np.flatnonzero(multipliers | (named & (chances.max(axis=1) > _LIKELY))).tolist():
        (y, x), mark = divmod(index, seen.width), chances[index].argmax()
        kin = cells == cells[index]
        stands_out = odds[index, mark] > margin * _usual(odds[kin, mark])
        changes = np.abs(seen.pictures - np.median(seen.pictures[kin], axis=0)).mean(axis=(1, 2, 3))
        if changes[index] < _CHANGED + _usual(changes[kin]):
            continue
        if multipliers[index]:
            found.append(Special(x, y, signs.MULTIPLIER, int(value)))
        elif stands_out:
            found.append(Special(x, y, list(_MARKS.values())[mark]))
    # No game has both Blitz's special gems and a sweet shop's.
    blitz = [gem for gem in found if gem.kind in _BLITZ]
    return tuple(blitz if 2 * len(blitz) >= len(found) else (g for g in found if g not in blitz))


def _usual(values: Floats) -> float:
    """Gives the 40th percentile. `np.quantile` would take a third of a frame's time."""
    return float(np.interp(0.4 * (len(values) - 1), np.arange(len(values)), np.sort(values)))
