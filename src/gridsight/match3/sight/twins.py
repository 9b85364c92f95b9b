"""Uses a board's own repeats to check the network, which may not know the theme.

A picture that shows in several cells, alike to the pixel, is one of the board's ordinary kinds, even
if it looks like a coin, a hypercube or a flame.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gridsight.match3.sight.gem_classes import CLASSES, CUBE, FLAME, NO_GEM, PLAIN, STAR
from gridsight.match3.sight.sighting import SURE, Floats, Sighting

ALIKE, UNLIKE = 12, 28
_CONTRAST = 35
"""These are mean differences in levels of colour. An empty cell has no contrast."""
_FEWEST, _FEWEST_DOUBTED, _FEWEST_CUBES = 3, 4, 6


@dataclass(frozen=True)
class Repeats:
    middles: Floats
    glowing: NDArray[np.bool_]
    """Which of them the network takes for flames or stars. A real one of those has the middle of
    the plain gems of its kind, so otherwise the network is believed."""

    def corrected(self, seen: Sighting) -> Sighting:
        twins, chances = differences(seen.middles, self.middles) < ALIKE, seen.chances.copy()
        special = (chances[:, [FLAME, STAR]] > SURE).any(axis=1)
        plain = (twins.any(axis=1) & ~special) | twins[:, self.glowing].any(axis=1)
        chances[plain] = np.eye(CLASSES)[PLAIN]
        return replace(seen, chances=chances)


def repeats_in(seen: Sighting) -> Repeats:
    alike = differences(seen.middles, seen.middles) < ALIKE
    left = np.abs(seen.colours() - seen.corners()).max(axis=1) > _CONTRAST
    samples, glowing = [], []
    while (counts := (alike & left).sum(axis=1) * left).max() >= _FEWEST:
        twins = alike[best := counts.argmax()] & left
        usual, left = np.median(seen.chances[twins], axis=0), left & ~twins
        needed = _FEWEST_CUBES if usual[CUBE] > 0.9 else _FEWEST_DOUBTED * (usual[NO_GEM] > 0.5)
        if twins.sum() >= needed:
            samples.append(best)
            glowing.append(usual[FLAME] + usual[STAR] > 0.3 and twins.sum() >= _FEWEST_DOUBTED)
    return Repeats(seen.middles[samples], np.array(glowing, bool))


def differences(ones: Floats, others: Floats) -> Floats:
    return np.asarray(np.abs(ones[:, None] - others).mean(axis=2))
