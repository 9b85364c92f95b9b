"""A match-3 board as a person sees it."""

import re
import string
from dataclasses import dataclass, replace
from typing import NamedTuple

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell, cell_name
from gridsight.match3.rules import PLAIN, rules_named

CUBE, UNKNOWN = "H", "?"
HOLE, BLOCKER = "-", "#"
WALLS = HOLE + BLOCKER
"""The signs of cells that hold no gem, and are never swapped or matched."""
FLAME, STAR, MULTIPLIER = "flame", "star", "multiplier"
ROW, COLUMN, BOMB, LOCKED = "row", "column", "bomb", "locked"
SWEET_PIECES = ROW, COLUMN, BOMB
MAX_SIDE, MAX_KINDS, MAX_MULTIPLIER, MAX_MOVES = 16, 15, 8, 9999

COLOUR_NAMES = {
    "R": "red", "O": "orange", "Y": "yellow", "G": "green", "B": "blue", "P": "purple",
    "W": "white", "C": "cyan", "K": "black",
}  # fmt: skip
LETTERS = "".join(dict.fromkeys([*COLOUR_NAMES, *string.ascii_uppercase.replace(CUBE, "")]))
"""Every letter that a kind of gem may have, the usual ones first."""

Swap = tuple[Cell, Cell]

_LINE = re.compile(f"([{LETTERS}])\\1{{2,}}")


class Special(NamedTuple):
    x: int
    y: int
    kind: str
    value: int | None = None


@dataclass(frozen=True)
class Position:
    rows: tuple[str, ...]
    rules: str = PLAIN
    specials: tuple[Special, ...] = ()
    multiplier: int = 1
    landing: frozenset[Cell] = frozenset()
    """Cells whose gems are only expected there, and cannot be swapped yet."""
    moves_left: int | None = None
    """Counting the one to be made, where the game has a limit and it is known."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "rules", rules_named(self.rules).name)
        if not self.rows or not self.rows[0]:
            raise BadInput("the board is empty; give rows such as RGRB")
        if max(self.height, *map(len, self.rows)) > MAX_SIDE:
            raise BadInput(f"the board is past the limit of {MAX_SIDE} gems a side")
        for y, row in enumerate(self.rows):
            if len(row) != self.width:
                raise BadInput(
                    f"row {y} has {len(row)} gems and row 0 has {self.width}; even them up"
                )
            if stray := row.strip(LETTERS + CUBE + UNKNOWN + WALLS):
                cell = cell_name((row.index(stray[0]), y))
                raise BadInput(
                    f"{stray[0]!r} at {cell} is no gem; "
                    "use a letter, ? if unknown, - for a hole or # for a blocker"
                )
        if len(self.kinds) > MAX_KINDS:
            raise BadInput(f"{len(self.kinds)} kinds of gem are past the limit of {MAX_KINDS}")
        if not 1 <= self.multiplier <= MAX_MULTIPLIER:
            raise BadInput(f"the multiplier is {self.multiplier}; give 1 to {MAX_MULTIPLIER}")
        if self.moves_left is not None and not 1 <= self.moves_left <= MAX_MOVES:
            raise BadInput(f"moves_left must be 1 to {MAX_MOVES}; leave it out if it is not known")
        for x, y, kind, _ in self.specials:
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise BadInput(f"the {kind[:40]} at {cell_name((x, y))} is off the board; move it")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def kinds(self) -> str:
        present = set("".join(self.rows))
        return "".join(letter for letter in LETTERS if letter in present)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def __str__(self) -> str:
        return f"{self.width}×{self.height}, {len(self.kinds)} kinds, {self.rules} rules"

    def cells(self, signs: str) -> set[Cell]:
        return {(x, y) for y, row in enumerate(self.rows) for x, s in enumerate(row) if s in signs}

    def locked(self) -> set[Cell]:
        """Gives the gems that may be matched, but not swapped."""
        locks = {(x, y) for x, y, kind, _ in self.specials if kind == LOCKED}
        return {cell for cell in locks if self[cell] not in WALLS}

    def lines(self) -> set[Cell]:
        """Gives the gems in lines of three or more."""
        found: set[Cell] = set()
        for y, row in enumerate(self.rows):
            found |= {(x, y) for line in _LINE.finditer(row) for x in range(*line.span())}
        for x, column in enumerate(map("".join, zip(*self.rows, strict=True))):
            found |= {(x, y) for line in _LINE.finditer(column) for y in range(*line.span())}
        return found

    def with_signs(self, signs: dict[Cell, str]) -> "Position":
        """Gives the position with those cells changed. They lose their special gems."""
        rows = (
            "".join(signs.get((x, y), sign) for x, sign in enumerate(row))
            for y, row in enumerate(self.rows)
        )
        specials = tuple(special for special in self.specials if special[:2] not in signs)
        return replace(self, rows=tuple(rows), specials=specials)

    def hiding(self, cells: set[Cell]) -> "Position":
        """Makes those gems unknown. Holes and blockers stay, since they do not move."""
        gems = cells and cells - self.cells(WALLS)
        return self.with_signs(dict.fromkeys(gems, UNKNOWN)) if gems else self

    def hiding_lines(self) -> "Position":
        """Makes unknown each line that is about to clear, and all that is above it."""
        return self.hiding(and_above(self.lines()))

    def at_rest(self) -> "Position":
        return replace(self.hiding(set(self.landing)), landing=frozenset())

    def struck_by(self, swap: Swap) -> set[Cell]:
        """Gives the gems that a swap clears before any blast or cascade; none if it is not
        legal."""
        one, other = (self[cell] for cell in swap)
        if {one, other} & {UNKNOWN, HOLE, BLOCKER} or self.locked() & set(swap):
            return set()
        if CUBE in (one, other):
            return self.cells((one + other).replace(CUBE, "") or LETTERS + CUBE) | set(swap)
        if pieces := self.pair_in(swap):
            return self._struck_by_pair(max(swap), pieces.count(BOMB)) | set(swap)
        return self.with_signs({swap[0]: other, swap[1]: one}).lines() - self.lines()

    def pair_in(self, swap: Swap) -> tuple[str, ...]:
        """Gives the two special pieces that a swap sets off together, if it does."""
        if not rules_named(self.rules).sweets:
            return ()
        pieces = {(x, y): kind for x, y, kind, _ in self.specials if kind in SWEET_PIECES}
        pieces |= {cell: CUBE for cell in swap if self[cell] == CUBE}
        return tuple(sorted(pieces[cell] for cell in swap)) if set(swap) <= set(pieces) else ()

    def _struck_by_pair(self, centre: Cell, bombs: int) -> set[Cell]:
        rules = rules_named(self.rules)
        struck = set()
        for x, y in self.cells(LETTERS + CUBE):
            near, far = sorted((abs(x - centre[0]), abs(y - centre[1])))
            if 2 * near < rules.pair_cross[bombs] or 2 * far < rules.pair_square[bombs]:
                struck.add((x, y))
        return struck


def and_above(cells: set[Cell]) -> set[Cell]:
    """Gives the cells, with every cell that would fall if they were cleared."""
    return {(x, row) for x, y in cells for row in range(y + 1)}
