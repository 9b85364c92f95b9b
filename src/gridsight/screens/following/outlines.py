"""Tells a board from a window that has come over it, on a desktop that names no windows.

A follower allows for a game that recolours its tiles, so it may take a plain window for them. The
tiles' outlines outlast a new colour, a flag and a highlight, and no other window has them.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Frames, Image
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice

_OUTSIDE, _INSIDE = 2, 0.15
"""An outline reaches so many pixels beyond its tile, and that share of the tile into it."""
_LEAST_LIKENESS = 0.7


class Outlines:
    def __init__(self, frames: Frames, lattice: Lattice) -> None:
        """Notes a board that is in view now."""
        self._frames, self._lattice = frames, lattice
        self._box = lattice.box.grown(_OUTSIDE).overlap(frames.area())
        self._as_found = frames.grab(self._box)

    def show_at(self, point: Point) -> bool:
        """Says whether the tile there, or one that touches it, has the outline that it had."""
        lattice = self._lattice
        if not lattice.box.holds(point):
            return True
        column, row = (
            int(np.searchsorted(edges, at, "right")) - 1
            for edges, at in ((lattice.xs, point.x), (lattice.ys, point.y))
        )
        around = Box(column, row, column + 1, row + 1).grown(1)
        left, top, right, bottom = around.overlap(Box(0, 0, lattice.columns, lattice.rows))
        cells = ((x, y) for x in range(left, right) for y in range(top, bottom))
        return any(self._is_unchanged(lattice.cell_box(cell)) for cell in cells)

    def show_anywhere(self) -> bool:
        lattice = self._lattice
        cells = ((x, y) for x in range(lattice.columns) for y in range(lattice.rows))
        return any(self._is_unchanged(lattice.cell_box(cell)) for cell in cells)

    def _is_unchanged(self, tile: Box) -> bool:
        box = tile.grown(_OUTSIDE).overlap(self._box)
        before = _outline(cropped(self._as_found, box.moved(-self._box.left, -self._box.top)))
        now = _outline(self._frames.grab(box))
        # A dark theme turns light lines dark, so the sign does not count.
        return abs(before @ now) > _LEAST_LIKENESS * np.linalg.norm(before) * np.linalg.norm(now)


def _outline(tile: Image) -> NDArray[np.float64]:
    grey = cv2.cvtColor(tile, cv2.COLOR_BGR2GRAY)
    depth = _OUTSIDE + round(_INSIDE * len(grey))
    rim = np.ones(grey.shape, bool)
    rim[depth:-depth, depth:-depth] = False
    return grey[rim] - grey[rim].mean()
