"""The lines of a grid in a picture, and the tiles between them."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box, Cell, Point
from gridsight.core.screen import Image
from gridsight.vision.images import resampled

Lines = tuple[float, ...]


def pitch_of(lines: Lines) -> float:
    return (lines[-1] - lines[0]) / (len(lines) - 1)


def extended(lines: Lines, before: int, after: int) -> Lines:
    """Gives more lines at each end, at the same pitch."""
    pitch = pitch_of(lines)
    return (
        *(lines[0] - pitch * step for step in range(before, 0, -1)),
        *lines,
        *(lines[-1] + pitch * step for step in range(1, after + 1)),
    )


@dataclass(frozen=True)
class Lattice:
    """Each line is kept, since tiles may differ by a pixel or two across a board."""

    xs: Lines
    ys: Lines

    @classmethod
    def even(cls, box: Box, columns: int, rows: int) -> "Lattice":
        xs, ys = (
            np.linspace(box.left, box.right, columns + 1),
            np.linspace(box.top, box.bottom, rows + 1),
        )
        return cls(tuple(xs.tolist()), tuple(ys.tolist()))

    @property
    def columns(self) -> int:
        return len(self.xs) - 1

    @property
    def rows(self) -> int:
        return len(self.ys) - 1

    @property
    def pitch(self) -> float:
        """Gives the shorter side of a tile."""
        return min(pitch_of(self.xs), pitch_of(self.ys))

    @cached_property
    def box(self) -> Box:
        return Box(round(self.xs[0]), round(self.ys[0]), round(self.xs[-1]), round(self.ys[-1]))

    def cell_box(self, cell: Cell) -> Box:
        x, y = cell
        return Box(*map(round, (self.xs[x], self.ys[y], self.xs[x + 1], self.ys[y + 1])))

    def centre(self, cell: Cell) -> Point:
        return self.cell_box(cell).centre

    def moved(self, x: float, y: float) -> "Lattice":
        return Lattice(tuple(line + x for line in self.xs), tuple(line + y for line in self.ys))

    def part(self, cells: Box) -> "Lattice":
        return Lattice(self.xs[cells.left : cells.right + 1], self.ys[cells.top : cells.bottom + 1])

    @cached_property
    def _pixel_map(self) -> NDArray[np.int16]:
        across, down = np.meshgrid(_pixels_between(self.xs), _pixels_between(self.ys))
        return np.dstack([across, down])

    def mosaic(self, image: Image) -> Image:
        """Gives the tiles side by side at one whole size, so that like tiles have like pixels."""
        edge = cv2.BORDER_REPLICATE
        return cast(
            Image, cv2.remap(image, self._pixel_map, np.empty(0), cv2.INTER_NEAREST, None, edge)
        )

    def flattened(self, image: Image, side: int) -> Image:
        """Gives the board at `side` pixels a tile."""
        return resampled(self.mosaic(image), self.columns * side, self.rows * side)

    def tiles(self, image: Image, side: int) -> Image:
        """Gives one square picture for each cell, in reading order."""
        grid = self.flattened(image, side).reshape(self.rows, side, self.columns, side, 3)
        return grid.swapaxes(1, 2).reshape(-1, side, side, 3)


def _pixels_between(lines: Lines) -> NDArray[np.int16]:
    size = round(pitch_of(lines))
    centres = (np.array(lines[1:]) + np.array(lines[:-1])) / 2
    starts = np.floor(centres - size / 2 + 0.5)
    return cast(NDArray[np.int16], (starts[:, None] + np.arange(size)).ravel().astype(np.int16))
