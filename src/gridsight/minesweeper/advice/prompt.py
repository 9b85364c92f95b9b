"""Puts a guess to a language model: the board as text, and the likeliest cells."""

from gridsight.core.advice import BadReply, Question, Verdict
from gridsight.core.compiled.structs import Array
from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.reasons import Reason
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.picture import draw_position
from gridsight.minesweeper.player import move_on
from gridsight.minesweeper.position import COVERED, Position
from gridsight.minesweeper.solver.choice import mine_chances

_CANDIDATES = 6
_WIDEST, _TALLEST = 32, 20
"""The most that is shown, so that a prompt stays under the 2,048 tokens that any server takes."""

# First, and always the same, so that a server can reuse its work on it.
_TASK = """You are advising a Minesweeper player who must guess: no hidden cell is certainly safe.
Choose the hidden cell that gives the best chance of winning the whole game. That is often a \
safe one, but a cell whose number will settle other cells can be better.
On the board, a digit is an open cell and counts the mines among its eight neighbours, . is \
hidden, and * is a proved mine. x is the column and y the row, both from 0 at the top left.
Reply in JSON: {"x": column, "y": row, "reason": "one short sentence"}"""


def question_about(position: Position, guess: Cell) -> Question | None:
    if position.doubtful:
        return None
    chances = mine_chances(position)

    def risk_of(cell: Cell) -> float:
        if not position.holds(cell):
            raise BadReply(Verdict.OUT_OF_BOUNDS)
        if position[cell] not in COVERED:
            raise BadReply(Verdict.ALREADY_OPEN)
        if chances[cell[::-1]] >= 1:
            raise BadReply(Verdict.PROVED_MINE)
        return float(chances[cell[::-1]])

    listed = (f"x={x}, y={y}: {chances[y, x]:.1%}" for x, y in candidates(position, chances, guess))
    text = "\n".join(
        [_TASK, "", *_board(position, chances, guess), "", "Candidates, with the chance of a mine:"]
    )
    return Question("\n".join([text, *listed]), lambda: draw_position(position), risk_of)


def guess_at(position: Position, cell: Cell, reason: Reason) -> Move:
    return move_on(position, cell, OPEN, [reason], guess=True)


def candidates(position: Position, chances: Array, guess: Cell) -> list[Cell]:
    """Gives the safest cells in view. The player's own guess is among them, unmarked."""
    columns, rows = _in_view(position, guess)

    def order(cell: Cell) -> tuple[float, Cell]:
        return round(float(chances[cell[::-1]]), 9), cell[::-1]

    cells = [(x, y) for x in columns for y in rows if position[x, y] in COVERED]
    others = sorted((c for c in cells if c != guess and chances[c[::-1]] < 1), key=order)
    return sorted([guess, *others[: _CANDIDATES - 1]], key=order)


def _in_view(position: Position, around: Cell) -> tuple[range, range]:
    def span(middle: int, length: int, most: int) -> range:
        start = max(min(middle - most // 2, length - most), 0)
        return range(start, min(start + most, length))

    return span(around[0], position.width, _WIDEST), span(around[1], position.height, _TALLEST)


def _board(position: Position, chances: Array, guess: Cell) -> list[str]:
    columns, rows = _in_view(position, guess)

    def sign(x: int, y: int) -> str:
        return position[x, y] if position[x, y] not in COVERED else ".*"[int(chances[y, x] >= 1)]

    whole = len(columns) * len(rows) == position.width * position.height
    heading = f"The board is {position}{'' if whole else '; only a part is shown'}."
    return [
        f"{heading} Each row runs from x={columns[0]} to x={columns[-1]}.",
        *(f"y={y}: {' '.join(sign(x, y) for x in columns)}" for y in rows),
    ]
