"""A grid that was found: whose it is, and whether all of it is in view."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from gridsight.core.geometry import Box, Cell
from gridsight.core.screen import Image
from gridsight.vision.features import GEM, OUTSIDE, Floats
from gridsight.vision.lattice import Lattice, extended, pitch_of

SIDES = ("left", "top", "right", "bottom")

_SLIVER = 0.3
"""The share of a tile that a crop may take from a board, or leave of the next tile, unnoticed."""
_UNCLEAR = 0.4
"""An edge is unclear if the line within it is not this much more like a board than the next."""


@dataclass(frozen=True)
class Grid:
    image: Image
    """The picture that the lattice lies in, which may have been straightened."""
    lattice: Lattice
    chances: Floats
    """Of each of the lattice network's classes, for the cells and a ring around them."""
    half_covered: Floats
    """The chance, for the same cells, that the edge of a window lies across them."""
    warp: np.ndarray | None = None
    """From the picture as it was given to `image`."""

    def __str__(self) -> str:
        size = f"{self.lattice.columns}×{self.lattice.rows}"
        return f"the {size} grid at {','.join(map(str, self.box))}"

    def with_line(self, side: str) -> "Grid":
        """Gives the grid with one more line of cells on that side, like the last one there."""
        far, down = divmod(SIDES.index(side), 2)
        lines = [self.lattice.xs, self.lattice.ys]
        lines[down] = extended(lines[down], 1 - far, far)
        repeats = np.ones(self.chances.shape[1 - down], int)
        repeats[-2 if far else 1] = 2
        chances, half = (a.repeat(repeats, 1 - down) for a in (self.chances, self.half_covered))
        return Grid(self.image, Lattice(*lines), chances, half, self.warp)

    @property
    def box(self) -> Box:
        """Gives its box in the picture as it was given. A tilted side counts at its middle."""
        box = self.lattice.box
        if self.warp is None:
            return box
        x, y = box.centre
        middles = np.array([[(box.left, y), (x, box.top), (box.right, y), (x, box.bottom)]], float)
        points = cv2.perspectiveTransform(middles, np.linalg.inv(self.warp))[0]
        return Box(*(round(point[index % 2]) for index, point in enumerate(points)))

    @property
    def scores(self) -> Floats:
        """Gives each cell's chance of belonging to a board, the ring included."""
        return 1 - self.chances[..., OUTSIDE]

    @cached_property
    def score(self) -> float:
        return float(self.scores[1:-1, 1:-1].mean())

    def share(self, kind: int) -> float:
        """Gives the chance that, if it is a board, its cells are of this class."""
        return float(self.chances[1:-1, 1:-1, kind].mean()) / max(self.score, 1e-6)

    def evidence_of(self, kind: int) -> float:
        """Gives the area, in pixels, of its cells that are of this class."""
        return float(self.chances[1:-1, 1:-1, kind].mean()) * self.box.width * self.box.height

    def may_hold(self, kind: int, named: bool) -> bool:
        """Says whether a game's reader should look at it. Naming the game is a prior."""
        return self.share(kind) > (0.0005 if named else 0.001)

    def log_odds(self, kind: int) -> float:
        """Gives the log-odds that its typical cell is of this class."""
        typical = np.median(self.chances[1:-1, 1:-1, kind]).clip(1e-6, 1 - 1e-6)
        return float(np.log(typical / (1 - typical)))

    def room(self) -> dict[str, float]:
        """Gives the cells that would fit between each side and the picture's edge."""
        xs, ys, (height, width) = self.lattice.xs, self.lattice.ys, self.image.shape[:2]
        across, down = pitch_of(xs), pitch_of(ys)
        room = (xs[0] / across, ys[0] / down, (width - xs[-1]) / across, (height - ys[-1]) / down)
        return dict(zip(SIDES, room, strict=True))

    @property
    def flush_sides(self) -> list[str]:
        """Gives the sides at the picture's edge, beyond which there may be more of the board."""
        return [side for side, room in self.room().items() if room < _SLIVER]

    @property
    def cut_side(self) -> str | None:
        for turns, (side, room) in enumerate(self.room().items()):
            goes_on = _SLIVER / 2 < room < 1 and np.rot90(self.scores, turns)[1:-1, 0].mean() > 0.6
            if room < -_SLIVER or goes_on:
                return side
        return None

    @property
    def foreign_patch(self) -> Cell | None:
        """The corner of four cells within the grid that are surely no board's."""
        out = self.scores[1:-1, 1:-1] < 0.05
        patches = np.argwhere(out[1:, 1:] & out[1:, :-1] & out[:-1, 1:] & out[:-1, :-1]).tolist()
        return (patches[0][1], patches[0][0]) if patches else None

    @property
    def covered_side(self) -> str | None:
        """Gives a side along which a window's edge runs, or beyond which some of the board
        shows."""
        for turns, side in enumerate(SIDES):
            # Turned so that this side is on the left.
            scores, half = (
                np.rot90(each, turns)[1:-1, :2] for each in (self.scores, self.half_covered)
            )
            ring, edge = scores.T
            # A match-3 board that goes on under a window is still safe to play, so it needs more.
            half = half[:, 1:] if self.share(GEM) > 0.5 else half
            unclear = np.quantile(edge, 0.7) - ring.mean() < _UNCLEAR
            if unclear or (ring > 0.95).sum() > 1 or half.mean(axis=0).max() > 0.75:
                return side
        return None
