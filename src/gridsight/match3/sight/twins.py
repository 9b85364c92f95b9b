"""Finds plain gems that the network mistakes, such as a kind that looks like a coin or a flame.

Whatever shows in several cells, alike to the pixel, is one of the board's ordinary kinds.
"""

from dataclasses import replace

import numpy as np

from gridsight.match3.sight.gem_classes import CLASSES, CUBE, PLAIN
from gridsight.match3.sight.sighting import SURE, Floats, Sighting

_FEWEST, _FEWEST_CUBES = 4, 6
_ALIKE = 14
_CONTRAST = 35
"""Both are differences in levels of colour. An empty cell has no contrast."""


def mistaken_gems(seen: Sighting) -> Floats:
    """The middle of one cell of each such kind."""
    middles, plain = seen.middles(), seen.chances[:, PLAIN] > SURE
    alike = _alike(middles, middles)
    doubted = ~plain & (np.abs(seen.colours() - seen.corners()).max(axis=1) > _CONTRAST)
    samples = []
    while (counts := (alike & doubted).sum(axis=1) * doubted).max() >= _FEWEST:
        twins = alike[best := counts.argmax()] & doubted
        cubes = seen.chances[twins, CUBE].mean() > 0.5
        # A flame or a star has the middle of the plain gems of its kind.
        if (alike[best] & plain).sum() < twins.sum() and (
            not cubes or twins.sum() >= _FEWEST_CUBES
        ):
            samples.append(best)
        doubted &= ~twins
    return middles[samples]


def corrected(seen: Sighting, mistaken: Floats) -> Sighting:
    if not len(mistaken):
        return seen
    chances = seen.chances.copy()
    chances[_alike(seen.middles(), mistaken).any(axis=1)] = np.eye(CLASSES)[PLAIN]
    return replace(seen, chances=chances)


def _alike(ones: Floats, others: Floats) -> np.ndarray:
    return np.asarray(np.abs(ones[:, None] - others).mean(axis=2) < _ALIKE)
