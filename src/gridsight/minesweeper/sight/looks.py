"""What this game's tiles have looked like at rest, so that they are known at a glance."""

from collections import defaultdict

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.position import DIGITS
from gridsight.vision.motion import differ, masked_likeness, shapes

_SAME_SHAPE = 0.96
_OTHER_SHAPE = 0.75
_LEAST_SEEN = 0.35
_MOST_LOOKS, _GLIMPSE_LOOKS = 48, 4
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

    def glimpse(self, tiles: Image) -> list[str]:
        """The digit that each tile shows between pieces of hidden tiles, or "" if not plain."""
        known = [(sign, tile) for sign in DIGITS[1:] for tile in self._tiles[sign][:_GLIMPSE_LOOKS]]
        if not known or not len(tiles):
            return [""] * len(tiles)
        signs, uncovered = np.array([sign for sign, _ in known]), self._uncovered(tiles)
        likeness, share = masked_likeness(tiles, uncovered, np.stack([t for _, t in known]))
        digits = []
        for tile, visible, row, seen in zip(tiles, uncovered, likeness, share, strict=True):
            best = int(row.argmax())
            rival = row[signs != signs[best]].max(initial=0)
            plain = row[best] > _SAME_SHAPE and rival < _OTHER_SHAPE and seen[best] > _LEAST_SEEN
            # Blank only if enough of every digit would have shown.
            blank = seen.min() > _LEAST_SEEN and self._is_blank_where(visible, tile)
            digits.append("0" if blank else str(signs[best]) if plain else "")
        return digits

    def _is_blank_where(self, visible: np.ndarray, tile: Image) -> bool:
        middle = np.s_[3:-3, 3:-3]
        return any(
            cv2.absdiff(tile, blank)[middle][visible[middle]].max(initial=0) <= _OTHER_COLOUR
            for blank in self._tiles["0"][:_GLIMPSE_LOOKS]
        )

    def _uncovered(self, tiles: Image) -> np.ndarray:
        """The pixels that are not of a hidden tile's colour, nor blended with one."""
        strip = tiles.reshape(-1, *tiles.shape[2:])
        low, high = self._hidden_colours.min(axis=0), self._hidden_colours.max(axis=0)
        pieces = cv2.inRange(strip, low - 2.0 * _OTHER_COLOUR, high + 2.0 * _OTHER_COLOUR)
        return cv2.dilate(pieces, np.ones((3, 3), np.uint8)).reshape(tiles.shape[:3]) == 0

    def unlike_hidden(self, tiles: Image) -> np.ndarray:
        """Whether each tile has a colour that no hidden tile, nor a piece of one, has."""
        gaps = np.abs(_middle_colours(tiles)[:, None] - self._hidden_colours).max(axis=2)
        return np.asarray((gaps > _OTHER_COLOUR).all(axis=1))


def _middle_colours(tiles: Image) -> np.ndarray:
    return np.asarray(tiles[:, 8:16, 8:16].mean(axis=(1, 2)), np.int16)
