"""Templates of this game's tiles at rest, so that they are recognised without the network."""

from collections import defaultdict

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.minesweeper.position import DIGITS
from gridsight.vision.motion import differ, masked_likeness, shapes

_SAME_SHAPE = 0.96
_SAME_PART, _RIVAL_MISFIT = 0.985, 5
"""A partial tile must match one digit this well, and every other this many times worse."""
_LEAST_SEEN, _LEAST_SEEN_IN_ONE_INK = 0.04, 0.5
"""The share of a digit that must show. It is larger where all digits have one colour, since a
digit with no template yet could then pass for part of another."""
_LEAST_SEEN_OF_A_BLANK = 0.12
_NO_INK, _HIGHLIGHT, _OTHER_INK = 25, 40, 50
_MOST_TEMPLATES, _PARTIAL_TEMPLATES = 48, 4
_OTHER_COLOUR = 6


class Templates:
    def __init__(self) -> None:
        self._tiles: dict[str, list[Image]] = defaultdict(list)
        self._shapes: dict[str, list[np.ndarray]] = defaultdict(list)
        self._hidden_colours = np.zeros((0, 3), np.int16)

    def learn(self, sign: str, tile: Image) -> None:
        if not self.knows(sign, tile):
            self._tiles[sign] = [*self._tiles[sign][1 - _MOST_TEMPLATES :], tile.copy()]
            self._shapes[sign] = [*self._shapes[sign][1 - _MOST_TEMPLATES :], shapes(tile[None])[0]]

    def learn_hidden(self, tiles: Image) -> None:
        self._hidden_colours = np.unique(_middle_colours(tiles), axis=0)

    def knows(self, sign: str, tile: Image) -> bool:
        """Says whether a tile matches a template: a blank by its pixels, a glyph by its shape."""
        if not self._tiles[sign]:
            return False
        if sign == "0":
            return not differ(np.stack(self._tiles[sign]), tile).all()
        return bool((np.stack(self._shapes[sign]) @ shapes(tile[None])[0]).max() > _SAME_SHAPE)

    def match_partly(self, tiles: Image) -> list[str]:
        """Gives the digit that each tile shows between flying pieces, or "" if it is unclear."""
        known = [
            (sign, tile) for sign in DIGITS[1:] for tile in self._tiles[sign][:_PARTIAL_TEMPLATES]
        ]
        if not known or not len(tiles):
            return [""] * len(tiles)
        signs, uncovered = np.array([sign for sign, _ in known]), self._uncovered(tiles)
        likeness, share = masked_likeness(tiles, uncovered, np.stack([t for _, t in known]))
        least = _LEAST_SEEN if self._inks_differ() else _LEAST_SEEN_IN_ONE_INK
        digits = []
        for tile, visible, row, seen in zip(tiles, uncovered, likeness, share, strict=True):
            best = int(row.argmax())
            rival = row[signs != signs[best]].max(initial=0)
            alone = 1 - rival > _RIVAL_MISFIT * max(1 - row[best], 0.005)
            plain = row[best] > _SAME_PART and alone and seen[best] > least
            # Blank only if some of every digit would have shown.
            blank = seen.min() > _LEAST_SEEN_OF_A_BLANK and self._is_blank_where(visible, tile)
            digits.append("0" if blank else str(signs[best]) if plain else "")
        return digits

    def _inks_differ(self) -> bool:
        inks = [_ink(self._tiles[sign][0]) for sign in "12" if self._tiles[sign]]
        return len(inks) == 2 and bool(np.abs(inks[0] - inks[1]).max() > _OTHER_INK)

    def _is_blank_where(self, visible: np.ndarray, tile: Image) -> bool:
        pixels = tile[4:-4, 4:-4][visible[4:-4, 4:-4]]
        if not (len(pixels) and self._tiles["0"]) or np.ptp(pixels, axis=0).max() > _NO_INK:
            return False
        blanks = _middle_colours(np.stack(self._tiles["0"][:_PARTIAL_TEMPLATES]))
        return bool(np.abs(blanks - pixels.mean(axis=0)).max(axis=1).min() < _HIGHLIGHT)

    def _uncovered(self, tiles: Image) -> np.ndarray:
        """Gives the pixels that are not of a hidden tile's colour, nor blended with one."""
        strip = tiles.reshape(-1, *tiles.shape[2:])
        low, high = self._hidden_colours.min(axis=0), self._hidden_colours.max(axis=0)
        pieces = cv2.inRange(strip, low - 2.0 * _OTHER_COLOUR, high + 2.0 * _OTHER_COLOUR)
        return cv2.dilate(pieces, np.ones((3, 3), np.uint8)).reshape(tiles.shape[:3]) == 0

    def unlike_hidden(self, tiles: Image) -> np.ndarray:
        """Says whether each tile has a colour that no hidden tile, nor a piece of one, has."""
        gaps = np.abs(_middle_colours(tiles)[:, None] - self._hidden_colours).max(axis=2)
        return np.asarray((gaps > _OTHER_COLOUR).all(axis=1))


def _ink(tile: Image) -> np.ndarray:
    pixels = tile[3:-3, 3:-3].reshape(-1, 3).astype(np.int16)
    return pixels[np.abs(pixels - pixels[0]).sum(axis=1).argmax()]


def _middle_colours(tiles: Image) -> np.ndarray:
    return np.asarray(tiles[:, 8:16, 8:16].mean(axis=(1, 2)), np.int16)
