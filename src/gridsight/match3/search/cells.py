"""A set of cells in one machine integer: 64 bits up to 8×8, 144 up to 12×12, and 256 beyond.

Cell (x, y) is bit `x * side + y`. The kernels are compiled once for each side.
"""

from dataclasses import dataclass
from typing import Annotated

from gridsight.core.compiled.bits import WORD
from gridsight.core.compiled.kernels import intrinsic
from gridsight.core.compiled.signatures import EachOf

SIDES = (8, 12, 16)
SMALL_SIDE, MAX_SIDE = SIDES[0], SIDES[-1]
WORDS = 4
"""The words of 64 bits that the largest plane takes."""

Side = Annotated[int, EachOf(SIDES)]


@dataclass(frozen=True, slots=True)
class Cells:
    """Holds a set of cells as a bit plane. Compiled, it is just the `bits`."""

    side: int
    bits: int

    def __and__(self, other: "Cells") -> "Cells":
        return Cells(self.side, self.bits & other.bits)

    def __or__(self, other: "Cells") -> "Cells":
        return Cells(self.side, self.bits | other.bits)

    def __xor__(self, other: "Cells") -> "Cells":
        return Cells(self.side, self.bits ^ other.bits)

    def __invert__(self) -> "Cells":
        return _within(self.side, ~self.bits)

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __repr__(self) -> str:
        places = (divmod(bit, self.side) for bit in range(self.side**2) if self.bits >> bit & 1)
        return f"Cells({list(places)})"


def _within(side: int, bits: int) -> Cells:
    return Cells(side, bits & (1 << side * side) - 1)


def _moved(bits: int, places: int) -> int:
    return bits << places if places >= 0 else bits >> -places


@intrinsic
def no_cells(side: int) -> Cells:
    return Cells(side, 0)


@intrinsic
def shifted(cells: Cells, across: int, down: int) -> Cells:
    """Moves them across and down, each by less than 8. What leaves the square is lost."""
    side = cells.side
    column = (1 << side) - 1
    top_row = ((1 << side * side) - 1) // column
    rows = (_moved(column, down) & column) * top_row
    return _within(side, _moved(_moved(cells.bits, down) & rows, across * side))


@intrinsic
def stepped_past(cells: Cells, obstacles: Cells) -> Cells:
    """Moves each down to the next cell that is no obstacle. Its column must have one."""
    # The sum's carry runs through each stretch of obstacles.
    return _within(cells.side, (2 * cells.bits + obstacles.bits) & ~obstacles.bits)


@intrinsic
def count(cells: Cells) -> int:
    return cells.bits.bit_count()


@intrinsic
def first(cells: Cells) -> Cells:
    """Gives the top one in the leftmost column."""
    return Cells(cells.side, cells.bits & -cells.bits)


@intrinsic
def cell_at(like: Cells, x: int, y: int) -> Cells:
    """Gives the set of one cell. `like` gives only the side, as it does for `from_words`."""
    return _within(like.side, 1 << x * like.side + y)


@intrinsic
def word(cells: Cells, index: int) -> int:
    """Gives 64 of the bits, as a signed number."""
    bits = cells.bits >> 64 * index & WORD
    return bits - (bits >> 63 << 64)


@intrinsic
def from_words(like: Cells, a: int, b: int, c: int, d: int) -> Cells:
    return _within(like.side, sum((w & WORD) << 64 * at for at, w in enumerate((a, b, c, d))))
