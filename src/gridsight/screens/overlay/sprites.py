"""Draws marks as thin, opaque shapes, which leave a tile's edge and its middle in view."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.clues import Clue, Look
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.vision.lattice import Lattice

Mask = NDArray[np.bool_]

REACH = 10
"""How far beyond the board a sprite's box may go."""

# Blue, green, red and opacity. Shapes differ too, for those who cannot tell the colours apart.
_COLOURS = {
    Look.MOVE: (0, 200, 255, 255),
    Look.GUESS: (0, 200, 255, 255),
    Look.SAFE: (110, 235, 40, 255),
    Look.DANGER: (50, 50, 255, 255),
    Look.HERE: (255, 110, 235, 255),
}
_DARK = (20, 20, 20, 255)
_INSET = 0.16
_BAR_GAP, _BAR_WIDTH, _DASH = 3, 4, 12


@dataclass(frozen=True)
class Sprite:
    box: Box
    """The part of the screen that it speaks of, such as a tile. It covers only some of that."""
    look: Look
    is_bar: bool = False

    @cached_property
    def picture(self) -> Image:
        """Gives blue, green, red and opacity, which is either none or full."""
        picture = np.zeros((self.box.height, self.box.width, 4), np.uint8)
        (_draw_bar if self.is_bar else _draw_mark)(picture, self.look)
        return picture

    @cached_property
    def mask(self) -> Mask:
        return self.picture[..., 3] > 0


def sprites_for(clue: Clue, lattice: Lattice) -> list[Sprite]:
    """Gives the marks, and bars beside the board: solid if there is a sure move, else broken."""
    left, top, right, bottom = lattice.box
    sides = Box(left - REACH, top, left, bottom), Box(right, top, right + REACH, bottom)
    bars = [Sprite(side, Look.SAFE if clue.is_sure else Look.GUESS, is_bar=True) for side in sides]
    fitting = [
        mark
        for mark in clue.marks
        if Box(0, 0, lattice.columns, lattice.rows).holds(Point(*mark.cell))
    ]
    return [*bars, *(Sprite(lattice.cell_box(cell), look) for cell, look in fitting)]


def _draw_bar(picture: Image, look: Look) -> None:
    picture[:, _BAR_GAP : _BAR_GAP + _BAR_WIDTH] = _DARK
    picture[:, _BAR_GAP + 1 : _BAR_GAP + _BAR_WIDTH] = _COLOURS[look]
    if look is Look.GUESS:
        picture[np.arange(len(picture)) // _DASH % 2 == 1] = 0


def _draw_mark(picture: Image, look: Look) -> None:
    height, width = picture.shape[:2]
    side = min(height, width)
    inset, line = round(side * _INSET), max(round(side * 0.075), 1)
    far = width - 1 - inset, height - 1 - inset
    if look is Look.DANGER:
        # A cross in a corner, since one in the middle could hide a small flag.
        near, end = inset, inset + max(round(side * 0.26), 4)
        for colour, thickness in ((_DARK, line + 1), (_COLOURS[look], max(line - 1, 1))):
            cv2.line(picture, (near, near), (end, end), colour, thickness)
            cv2.line(picture, (near, end), (end, near), colour, thickness)
    elif look is Look.SAFE:
        for colour, shrink in ((_DARK, 0), (_COLOURS[look], 1), ((0, 0, 0, 0), 1 + line)):
            cv2.circle(picture, (width // 2, height // 2), side // 2 - inset - shrink, colour, -1)
    else:
        for colour, shrink in ((_DARK, 0), (_COLOURS[look], 1), ((0, 0, 0, 0), 1 + line)):
            corners = (inset + shrink,) * 2, (far[0] - shrink, far[1] - shrink)
            cv2.rectangle(picture, *corners, colour, -1)
        if look is Look.GUESS:
            picture[height * 2 // 5 : height - height * 2 // 5] = 0
            picture[:, width * 2 // 5 : width - width * 2 // 5] = 0
