"""Splits the positions that were seen of a person's play into games."""

from gridsight.core.coach import Followed
from gridsight.core.events import MoveMade
from gridsight.core.game import Json
from gridsight.core.geometry import Cell
from gridsight.core.table import Result
from gridsight.minesweeper.coach.field import Field
from gridsight.minesweeper.coach.inferring import moves_between
from gridsight.minesweeper.coach.uncovering import start_of, uncovered
from gridsight.minesweeper.formats import position_to_json
from gridsight.minesweeper.position import BLUNDER, DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.solver.analysis import fits
from gridsight.minesweeper.solver.losses import covered_again, fatal_cells

_MOST_CELLS = 4_000_000
"""The most cells in all of a game's positions. Past that, each new one replaces the last."""


class Scribe:
    def __init__(self) -> None:
        self._views: list[tuple[Position, float]] = []

    def see(self, position: Position, seconds: float) -> Followed | None:
        """Gives a game that has ended, or that this position shows to have been left."""
        if not fits(covered_again(position).without_assumption()):
            return None
        left = None
        if self._views and not _continues(self._views[-1][0], position):
            left = self.finish()
        if not position.count(DIGITS) and position.state == "playing":
            self._views = []
        elif len(self._views) * position.width * position.height > _MOST_CELLS:
            self._views.pop()
        if self._views or position.state == "playing":
            self._views.append((position, seconds))
        return left or (None if position.state == "playing" else self.finish())

    def finish(self) -> Followed | None:
        """Gives the game so far, if a move was made in it, and forgets it."""
        timed, self._views = self._views, []
        if len(timed) < 2:
            return None
        views = [view for view, _ in timed]
        fatal = _fatal(*views[-2:])
        solution = uncovered(views, fatal)
        start = start_of(views, solution)
        field, moves = Field(start, solution), list[MoveMade]()
        positions: dict[int, Json] = {0: position_to_json(views[0])}
        began, at = None, 0.0
        for view, seconds in timed[1:]:
            if made := list(moves_between(field, view, fatal if view is views[-1] else [])):
                began = seconds if began is None else began
                moves, at = [*moves, *made], round(seconds - began, 3)
            if moves:
                positions[len(moves)] = position_to_json(view) | {"t": at}
        state = views[-1].state
        result = Result.STOPPED if state == "playing" else Result(state)
        return Followed(result, str(start), tuple(moves), positions, at) if moves else None


def _continues(before: Position, after: Position) -> bool:
    """Says whether most of the numbers are still there. A few may have been misread."""
    if (before.width, before.height) != (after.width, after.height):
        return False
    if before.count(DIGITS) and not after.count(DIGITS):
        return False
    numbers = [cell for cell in before.cells(DIGITS) if cell not in after.doubtful]
    return 4 * sum(before[cell] == after[cell] for cell in numbers) >= 3 * len(numbers)


def _fatal(before: Position, lost: Position) -> list[Cell]:
    """A cell that bore a flag a moment ago is a wrong flag, and not the mine that was hit."""
    rows = [list(row) for row in lost.rows]
    for x, y in before.cells(FLAG):
        rows[y][x] = HIDDEN if rows[y][x] == BLUNDER else rows[y][x]
    return fatal_cells(Position(tuple(map("".join, rows)), doubtful=lost.doubtful))
