"""A Minesweeper board as a player sees it."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell, cell_name

HIDDEN, FLAG, QUESTION, MINE, BLUNDER = ".", "F", "?", "*", "X"
COVERED = HIDDEN + FLAG + QUESTION
"""A flag may be wrong, so a marked cell is as unknown as a bare one."""
DIGITS = "012345678"
SIGNS = COVERED + DIGITS + MINE + BLUNDER
MAX_SIDE = 256

FirstClick = Literal["safe", "opening"]
State = Literal["playing", "won", "lost"]

_STRANGE_SIGN = re.compile(f"[^{re.escape(SIGNS)}]")


class ImpossiblePosition(BadInput):
    """No layout of mines fits the position. `cell` is part of the conflict."""

    def __init__(self, cell: Cell, conflict: str) -> None:
        super().__init__(f"no layout of mines fits: {conflict}")
        self.cell = cell


@dataclass(frozen=True)
class Position:
    """`rows` hold `.` hidden, `F` flag, `?` question mark, `0`-`8`, `*` mine, `X` exploded."""

    rows: tuple[str, ...]
    mines: int | None = None
    """The total on the board, or None if it is unknown."""
    first_click: FirstClick = "safe"
    doubtful: frozenset[Cell] = frozenset()
    """Cells that could not be read. Nothing is proved from them, and they are not played."""
    mines_assumed: bool = False
    """Whether the total was taken from a standard size. It guides guesses, and proves nothing."""
    start: Cell | None = None
    """A cell that the game marks as the safe first click."""
    won: bool = False
    """Whether the game says that it is won. It is kept only if the tiles allow it."""

    def __post_init__(self) -> None:
        if isinstance(self.rows, str):
            raise BadInput("rows is one string; give a list with a string for each row")
        object.__setattr__(self, "rows", tuple(self.rows))
        object.__setattr__(self, "doubtful", frozenset((x, y) for x, y in self.doubtful))
        self._check_rows()
        self._check_total()
        self._check_start()
        object.__setattr__(self, "won", self.won and self._may_be_won())
        if self.first_click not in ("safe", "opening"):
            raise BadInput(f"first_click is {self.first_click!r}; use 'safe' or 'opening'")
        for cell in self.doubtful:
            if not self.holds(cell):
                raise BadInput(f"the doubtful cell {cell_name(cell)} is off the board; remove it")

    def _check_total(self) -> None:
        if self.mines_assumed not in (True, False):
            raise BadInput(f"mines_assumed is {repr(self.mines_assumed)[:40]}; use true or false")
        cells = self.width * self.height
        if self.mines_assumed and (self.mines is None or self.mines > cells):
            object.__setattr__(self, "mines", None)
            object.__setattr__(self, "mines_assumed", False)
        if self.mines is not None and not 0 <= self.mines <= cells:
            raise BadInput(
                f"a board of {self.width}×{self.height} cannot hold {self.mines} mines; "
                "correct the total"
            )

    def _check_start(self) -> None:
        if self.start is None:
            return
        try:
            x, y = map(operator.index, self.start)
        except (TypeError, ValueError):
            raise BadInput(f"start is {repr(self.start)[:40]}; give a cell, as (x, y)") from None
        object.__setattr__(self, "start", (x, y))
        if not self.holds((x, y)):
            raise BadInput(f"the start cell {cell_name((x, y))} is off the board; remove it")

    def _check_rows(self) -> None:
        if not self.rows or not self.rows[0]:
            raise BadInput("the board has no cells; give a row of signs for each row of the board")
        if max(self.width, self.height) > MAX_SIDE:
            raise BadInput(
                f"the board is {self.width}×{self.height}; the limit is {MAX_SIDE} cells a side"
            )
        for y, row in enumerate(self.rows):
            if strange := _STRANGE_SIGN.search(row):
                raise BadInput(
                    f"{strange[0]!r} at {cell_name((strange.start(), y))} is not a tile; "
                    "use . for hidden, F for a flag and 0-8 for open cells"
                )
            if len(row) != self.width:
                raise BadInput(
                    f"the rows are ragged: row {y} has {len(row)} cells and row 0 has "
                    f"{self.width}; make them the same length"
                )

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self, signs: str) -> Iterator[Cell]:
        """Gives the cells that show any of `signs`, in reading order."""
        for y, row in enumerate(self.rows):
            yield from ((x, y) for x, sign in enumerate(row) if sign in signs)

    def count(self, signs: str) -> int:
        return sum(map("".join(self.rows).count, signs))

    def neighbours(self, cell: Cell) -> list[Cell]:
        return neighbours(cell, self.width, self.height)

    def without_assumption(self) -> "Position":
        """Gives the position that proofs may use, in which an assumed total is unknown."""
        return replace(self, mines=None) if self.mines_assumed else self

    @property
    def is_lost(self) -> bool:
        shown = self.cells(MINE + BLUNDER) if self.count(MINE + BLUNDER) else ()
        return not self.won and any(cell not in self.doubtful for cell in shown)

    @property
    def state(self) -> State:
        """Says whether the game is won, lost or still in play.

        With no sure total, a board is won if its numbers need a mine in every covered cell.
        """
        if self.is_lost or self.won:
            return "won" if self.won else "lost"
        if self.mines is None or self.mines_assumed:
            return "won" if self._is_filled_by_mines() else "playing"
        opened = self.count(DIGITS) - sum(self[cell] in DIGITS for cell in self.doubtful)
        return "won" if opened and self.width * self.height - opened == self.mines else "playing"

    def _may_be_won(self) -> bool:
        """Says whether every number is met by the marks beside it, or by the covered cells."""
        numbers = list(self.cells(DIGITS))
        return (
            bool(numbers)
            and not self.count(BLUNDER)
            and any(
                all(
                    int(self[cell]) == sum(self[other] in mines for other in self.neighbours(cell))
                    for cell in numbers
                )
                for mines in (FLAG + MINE, COVERED + MINE)
            )
        )

    def _is_filled_by_mines(self) -> bool:
        if self.doubtful or not self.count(DIGITS):
            return False
        unaccounted = set(self.cells(HIDDEN + QUESTION))
        for cell in self.cells(DIGITS):
            covered = [other for other in self.neighbours(cell) if self[other] in COVERED]
            if int(self[cell]) != len(covered):
                return False
            unaccounted.difference_update(covered)
        return not unaccounted

    def __str__(self) -> str:
        total = "an unknown number of" if self.mines is None else self.mines
        mines = f"{total} mine{'' if total == 1 else 's'}"
        return (
            f"{self.width}×{self.height} with {mines}{' (assumed)' if self.mines_assumed else ''}"
        )


def neighbours(cell: Cell, width: int, height: int) -> list[Cell]:
    x, y = cell
    return [
        (i, j)
        for j in range(max(y - 1, 0), min(y + 2, height))
        for i in range(max(x - 1, 0), min(x + 2, width))
        if i != x or j != y
    ]
