"""The tiles whose meaning play has shown. They are kept for the run."""

import cv2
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
_PLAY, _SHARE_OF_CONTRAST = 4, 0.25
"""Pixels by which a tile may lie off; and the misfit that its edges then add."""


class Lessons:
    def __init__(self) -> None:
        self._tiles: Image = np.zeros((0, TILE_SIDE, TILE_SIDE, 3), np.uint8)
        self._signs: Signs = np.zeros(0, "U1")

    @property
    def profile(self) -> Profile | None:
        return self._profile_of(np.ones(len(self._signs), np.bool_))

    @property
    def profile_without_zeros(self) -> Profile | None:
        """Leaves out the zero, which only its neighbours tell from a tile that is held down."""
        return self._profile_of(self._signs != "0")

    def _profile_of(self, chosen: np.ndarray) -> Profile | None:
        signs = tuple(self._signs[chosen].tolist())
        return Profile("play", signs, self._tiles[chosen], _SAME_TILE) if signs else None

    def recall(self, tiles: Image) -> Signs:
        """Gives each tile's sign, or "" for one that has not been seen."""
        profile = self.profile
        return profile.match(tiles) if profile else np.full(len(tiles), "", "U1")

    def resemble(self, tile: Image) -> str:
        """Gives the sign of a learned tile with the same middle, a few pixels off, or else "".

        Hidden tiles and zeros may differ only at their rims, so a plain middle gives `EMPTY`.
        """
        middle = tile[_PLAY:-_PLAY, _PLAY:-_PLAY]
        if not len(self._tiles):
            return ""
        strip = self._tiles.reshape(-1, TILE_SIDE, 3)
        misfits = cv2.matchTemplate(strip, middle, cv2.TM_SQDIFF).min(axis=1)
        misfits[np.arange(len(misfits)) % TILE_SIDE > 2 * _PLAY] = np.inf
        contrast = float(middle.std(axis=(0, 1)).mean())
        if (
            np.sqrt(max(misfits.min(), 0) / middle.size)
            > _SAME_TILE + _SHARE_OF_CONTRAST * contrast
        ):
            return ""
        sign = str(self._signs[misfits.argmin() // TILE_SIDE])
        return EMPTY if sign == HIDDEN or (sign == "0" and contrast < _SAME_TILE) else sign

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
