"""Places on a board and on a screen.

Everything outside `screens/` works in physical pixels, those of a captured picture.
"""

from typing import NamedTuple

Cell = tuple[int, int]
"""Column and row, from 0 at the top left."""


class Point(NamedTuple):
    x: int
    y: int


class Box(NamedTuple):
    """A rectangle whose right and bottom edges lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    @property
    def centre(self) -> Point:
        return Point((self.left + self.right) // 2, (self.top + self.bottom) // 2)

    def holds(self, point: Point) -> bool:
        return self.left <= point.x < self.right and self.top <= point.y < self.bottom

    def overlap(self, other: "Box") -> "Box":
        return Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )

    def grown(self, pixels: int) -> "Box":
        return Box(self.left - pixels, self.top - pixels, self.right + pixels, self.bottom + pixels)

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


def cell_name(cell: Cell) -> str:
    """Writes a cell as every message does."""
    return f"[{cell[0]}, {cell[1]}]"
