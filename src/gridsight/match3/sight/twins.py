"""Uses a board's own repeats to check the network, which may not know the theme.

A picture that shows in several cells, alike to the pixel, is one of the board's ordinary kinds,
even if it looks like a coin, a hypercube or a flame.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gridsight.match3.sight.gem_classes import CUBE, NO_GEM, PLAIN
from gridsight.match3.sight.sighting import SURE, Floats, Sighting

ALIKE, UNLIKE = 12, 28
_CONTRAST = 35
"""These are mean differences in levels of colour. An empty cell has no contrast."""
_FEWEST, _FEWEST_DOUBTED, _FEWEST_CUBES = 3, 4, 6


@dataclass(frozen=True)
class Repeats:
    middles: Floats

    def corrected(self, seen: Sighting) -> Sighting:
        """A real flame or star has the middle of its kind's plain gems, so those chances stay."""
        twins, chances = self.twins(seen), seen.chances.copy()
        chances[twins, PLAIN] += chances[twins, CUBE:].sum(axis=1)
        chances[twins, CUBE:] = 0
        return replace(seen, chances=chances)

    def twins(self, seen: Sighting) -> NDArray[np.bool_]:
        return np.asarray((differences(seen.middles, self.middles) < ALIKE).any(axis=1))

    def ordinary(self, seen: Sighting) -> NDArray[np.bool_]:
        """The cells that surely hold a gem of one of the kinds."""
        return self.twins(seen) | (seen.chances[:, PLAIN] > SURE)


def repeats_in(seen: Sighting) -> Repeats:
    alike = differences(seen.middles, seen.middles) < ALIKE
    left = np.abs(seen.colours() - seen.corners()).max(axis=1) > _CONTRAST
    left |= seen.middles.reshape(len(left), -1, 3).std(axis=1).max(axis=1) > _CONTRAST / 2
    samples = []
    while (counts := (alike & left).sum(axis=1) * left).max() >= _FEWEST:
        twins = alike[best := counts.argmax()] & left
        usual, left = np.median(seen.chances[twins], axis=0), left & ~twins
        needed = _FEWEST_CUBES if usual[CUBE] > 0.9 else _FEWEST_DOUBTED * (usual[NO_GEM] > 0.5)
        if twins.sum() >= needed:
            samples.append(best)
    return Repeats(seen.middles[samples])


def differences(ones: Floats, others: Floats) -> Floats:
    return np.asarray(np.abs(ones[:, None] - others).mean(axis=2))
