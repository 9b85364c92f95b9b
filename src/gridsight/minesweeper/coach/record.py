"""A game to review: where it began, what lay under the cells, and each click."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import HIDDEN, MINE, Position, neighbours

MOST_CELLS_TIMES_CLICKS = 40_000_000
TOO_LONG = (
    f"a review is limited to {MOST_CELLS_TIMES_CLICKS:,} cells times clicks; give a shorter game"
)

Rows = tuple[str, ...]


@dataclass(frozen=True)
class Click:
    action: str
    cell: Cell
    t: float | None = None
    """Seconds since the game began."""


@dataclass(frozen=True)
class Record:
    start: Position
    solution: Rows
    """Each cell's number or `*`; `.` for one that was never seen."""
    clicks: tuple[Click, ...]
    seen: Literal["every click", "changes", "the end"] = "every click"
    """How much of the play was seen. From changes, the clicks were worked out."""
    seconds: float | None = None
    """The game's own time, if it differs from the clicks'."""
    stray_clicks: int = 0
    """Clicks off the board, which count against efficiency."""
    result: str | None = None
    """What the game said, for when its cells do not show it."""

    def __post_init__(self) -> None:
        if self.start.width * self.start.height * len(self.clicks) > MOST_CELLS_TIMES_CLICKS:
            raise BadInput(TOO_LONG)

    @property
    def layout(self) -> list[Cell] | None:
        """Gives the mines, if they are all known."""
        if any(HIDDEN in row for row in self.solution):
            return None
        return list(Position(self.solution).cells(MINE))


def solution_of(width: int, height: int, mines: Collection[Cell]) -> Rows:
    counts = [[0] * width for _ in range(height)]
    for mine in mines:
        for x, y in neighbours(mine, width, height):
            counts[y][x] += 1
    signs = [list(map(str, row)) for row in counts]
    for x, y in mines:
        signs[y][x] = MINE
    return tuple(map("".join, signs))


def blank_start(width: int, height: int, mines: int) -> Position:
    return Position((HIDDEN * width,) * height, mines)
