"""A board's 3BV: the fewest clicks that clear it without a flag or a chord."""

from gridsight.core.geometry import Cell
from gridsight.minesweeper.coach.record import Rows
from gridsight.minesweeper.position import DIGITS, Position


def bbbv_parts(solution: Rows) -> list[list[Cell]]:
    """Gives what each of those clicks must open: an area of blanks, or a number beside none."""
    board = Position(solution)
    parts, reached = list[list[Cell]](), set[Cell]()
    for first in board.cells("0"):
        if first not in reached:
            reached.add(first)
            parts.append(area := [first])
            for cell in area:
                fresh = [other for other in board.neighbours(cell) if other not in reached]
                reached.update(fresh)
                area += [other for other in fresh if board[other] == "0"]
    return parts + [[cell] for cell in board.cells(DIGITS) if cell not in reached]


def bbbv_solved(parts: list[list[Cell]], position: Position) -> int:
    return sum(all(position[cell] in DIGITS for cell in part) for part in parts)
