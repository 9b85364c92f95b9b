"""The tiles whose meaning play has shown. They are kept for the run."""

import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.position import HIDDEN
from gridsight.minesweeper.sight.naming import EMPTY, SURE, Namer, Signs, among
from gridsight.minesweeper.sight.profiles import Profile, template_of
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.similarity import cluster

_SAME_TILE = 5
"""A game draws a tile alike each time, so a learned one is matched more strictly than a taught."""
_MOST_OF_A_SIGN = 24


class Lessons:
    def __init__(self) -> None:
        self._tiles: Image = np.zeros((0, TILE_SIDE, TILE_SIDE, 3), np.uint8)
        self._signs: Signs = np.zeros(0, "U1")

    @property
    def profile(self) -> Profile | None:
        return self._profile_of(np.ones(len(self._signs), np.bool_))

    def _profile_of(self, chosen: np.ndarray) -> Profile | None:
        signs = tuple(self._signs[chosen].tolist())
        return Profile("play", signs, self._tiles[chosen], _SAME_TILE) if signs else None

    def recall(self, tiles: Image) -> Signs:
        """Gives each tile's sign, or "" for one that has not been seen."""
        profile = self.profile
        return profile.match(tiles) if profile else np.full(len(tiles), "", "U1")

    def learn(self, tiles: Image, signs: Signs) -> None:
        """Learns the tiles that are new. A picture keeps the first meaning that it was given."""
        if not len(tiles) or not (new := self.recall(tiles) == "").any():
            return
        leaders = cluster(template_of(tiles[new]), _SAME_TILE)[1]
        tiles = np.concatenate([self._tiles, tiles[new][leaders]])
        signs = np.concatenate([self._signs, signs[new][leaders]])
        later_ones = np.array([(signs[at:] == sign).sum() for at, sign in enumerate(signs)])
        kept = later_ones <= _MOST_OF_A_SIGN
        self._tiles, self._signs = tiles[kept], signs[kept]

    def namer(self, network: Namer) -> Namer:
        """Gives a namer that knows the tiles which `network` does not. Each costs time in play."""
        names = network.name(self._tiles)
        expected = np.where(among(self._signs, "0" + HIDDEN), EMPTY, self._signs)
        corrections = self._profile_of((names.signs != expected) | (names.confidence < SURE))
        return Namer(network.profile, corrections) if corrections else network
