"""Picks out the flames, stars and multipliers among the gems that have a kind."""

import numpy as np
from numpy.typing import NDArray

from gridsight.match3 import position as signs
from gridsight.match3.position import Special
from gridsight.match3.sight.gem_classes import FLAME, NO_GEM, STAR, TIMES_TWO
from gridsight.match3.sight.sighting import Sighting

_LIKELY = 0.4
_STANDS_OUT = 60
"""Some plain gems look a little fiery, so a flame's odds must be this many times its kind's."""
_BRIGHTER = 7
"""It gives off light, too."""
_VALUES = np.arange(2, 2 + NO_GEM - TIMES_TWO)


def specials_among(seen: Sighting, cells: NDArray[np.str_]) -> tuple[Special, ...]:
    named = (cells != signs.UNKNOWN) & (cells != signs.CUBE)
    multipliers, found = named & seen.multipliers(), []
    # All show one value, and a game reaches the high ones less often.
    value = _VALUES[(seen.chances[multipliers, TIMES_TWO:NO_GEM].prod(axis=0) / _VALUES).argmax()]
    glows = seen.chances[:, [FLAME, STAR]].clip(1e-6, 1 - 1e-6)
    odds, light = glows / (1 - glows), seen.middles.mean(axis=1)
    for index in np.flatnonzero(multipliers | (named & (glows.max(axis=1) > _LIKELY))).tolist():
        (y, x), mark = divmod(index, seen.width), glows[index].argmax()
        kin = cells == cells[index]
        stands_out = odds[index, mark] > _STANDS_OUT * np.quantile(odds[kin, mark], 0.4)
        if multipliers[index]:
            found.append(Special(x, y, signs.MULTIPLIER, int(value)))
        elif stands_out and light[index] > np.median(light[kin]) + _BRIGHTER:
            found.append(Special(x, y, (signs.FLAME, signs.STAR)[mark]))
    return tuple(found)
