"""What this game's tiles have looked like at rest, so that they are known at a glance."""

from collections import defaultdict

import numpy as np

from gridsight.core.screen import Image
from gridsight.vision.motion import differ, shapes

_SAME_SHAPE = 0.96
_MOST_LOOKS = 48
_OTHER_COLOUR = 6


class Looks:
    def __init__(self) -> None:
        self._tiles: dict[str, list[Image]] = defaultdict(list)
        self._shapes: dict[str, list[np.ndarray]] = defaultdict(list)
        self._hidden_colours = np.zeros((0, 3), np.int16)

    def learn(self, sign: str, tile: Image) -> None:
        if not self.knows(sign, tile):
            self._tiles[sign] = [*self._tiles[sign][1 - _MOST_LOOKS :], tile.copy()]
            self._shapes[sign] = [*self._shapes[sign][1 - _MOST_LOOKS :], shapes(tile[None])[0]]

    def learn_hidden(self, tiles: Image) -> None:
        self._hidden_colours = np.unique(_middle_colours(tiles), axis=0)

    def knows(self, sign: str, tile: Image) -> bool:
        """A blank is known by its pixels; a glyph by its shape, whatever is behind it."""
        if not self._tiles[sign]:
            return False
        if sign == "0":
            return not differ(np.stack(self._tiles[sign]), tile).all()
        return bool((np.stack(self._shapes[sign]) @ shapes(tile[None])[0]).max() > _SAME_SHAPE)

    def unlike_hidden(self, tiles: Image) -> np.ndarray:
        """Whether each tile has a colour that no hidden tile, nor a piece of one, has."""
        gaps = np.abs(_middle_colours(tiles)[:, None] - self._hidden_colours).max(axis=2)
        return np.asarray((gaps > _OTHER_COLOUR).all(axis=1))


def _middle_colours(tiles: Image) -> np.ndarray:
    return np.asarray(tiles[:, 8:16, 8:16].mean(axis=(1, 2)), np.int16)
