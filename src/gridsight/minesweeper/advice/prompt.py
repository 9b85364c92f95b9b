"""Puts a position to a language model: the board as text, and for a guess the likeliest cells."""

from collections.abc import Collection

from gridsight.core.advice import SOLVER, BadReply, Question, Task, Trial, Verdict
from gridsight.core.compiled.structs import Array
from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.reasons import Reason
from gridsight.core.templates import Template
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.picture import draw_position
from gridsight.minesweeper.player import move_on
from gridsight.minesweeper.position import COVERED, HIDDEN, MINE, Position
from gridsight.minesweeper.solver.choice import mine_chances

_CANDIDATES = 6
_WIDEST, _TALLEST = 32, 20
"""The most that is shown, so that a prompt stays under the 2,048 tokens that any server takes."""

# The task comes first, and is always the same, so that a server can reuse its work on it.
_GUESS = """You are advising a Minesweeper player who must guess: no hidden cell is certainly safe.
Choose the hidden cell that gives the best chance of winning the whole game. That is often a \
safe one, but a cell whose number will settle other cells can be better.
On the board, a digit is an open cell and counts the mines among its eight neighbours, . is \
hidden, and * is a proved mine. x is the column and y the row, both from 0 at the top left.
Reply in JSON: {"x": column, "y": row, "reason": "one short sentence"}

{board}

Candidates, with the chance of a mine:
{candidates}"""
_DEDUCTION = """You are playing Minesweeper. At least one hidden cell can be proved to be safe, \
from the numbers and the total of mines. Find one.
On the board, a digit is an open cell and counts the mines among its eight neighbours, and . is \
hidden. x is the column and y the row, both from 0 at the top left.
Reply in JSON: {"x": column, "y": row, "reason": "one short sentence"}

{board}"""
_TEMPLATES = {Task.GUESSES: Template(_GUESS), Task.DEDUCTIONS: Template(_DEDUCTION)}


def prompt_fields(task: Task) -> tuple[str, ...]:
    plain = ("board", "rows", "width", "height", "mines")
    return (*plain, "candidates") if task is Task.GUESSES else plain


def question_about(position: Position, guess: Cell) -> Question | None:
    if position.doubtful:
        return None
    return _guess_question(position, guess, _TEMPLATES[Task.GUESSES])


def trial_question(trial: Trial, task: Task, template: Template | None) -> Question:
    assert isinstance(trial.position, Position)
    template = template or _TEMPLATES[task]
    if task is Task.GUESSES:
        return _guess_question(trial.position, trial.baselines[SOLVER][0], template)
    return _deduction_question(trial.position, template)


def _guess_question(position: Position, guess: Cell, template: Template) -> Question:
    chances = mine_chances(position)

    def risk_of(cell: Cell) -> float:
        _require_hidden(position, cell)
        if chances[cell[::-1]] >= 1:
            raise BadReply(Verdict.PROVED_MINE)
        return float(chances[cell[::-1]])

    mines = {(x, y) for x, y in position.cells(COVERED) if chances[y, x] >= 1}
    listed = (f"x={x}, y={y}: {chances[y, x]:.1%}" for x, y in candidates(position, chances, guess))
    values = _plain_fields(position) | {
        "board": _board(position, *_in_view(position, guess), mines),
        "candidates": "\n".join(listed),
    }
    return Question(template.filled(values), lambda: draw_position(position), risk_of)


def _deduction_question(position: Position, template: Template) -> Question:
    """Shows the whole board and nothing that was worked out, so a mine is a pick like any other."""
    chances = mine_chances(position)

    def risk_of(cell: Cell) -> float:
        _require_hidden(position, cell)
        return float(chances[cell[::-1]])

    board = _board(position, range(position.width), range(position.height), ())
    text = template.filled(_plain_fields(position) | {"board": board})
    return Question(text, lambda: draw_position(position), risk_of)


def _require_hidden(position: Position, cell: Cell) -> None:
    if not position.holds(cell):
        raise BadReply(Verdict.OUT_OF_BOUNDS)
    if position[cell] not in COVERED:
        raise BadReply(Verdict.ALREADY_OPEN)


def _plain_fields(position: Position) -> dict[str, str]:
    return {
        "rows": "\n".join(position.rows),
        "width": str(position.width),
        "height": str(position.height),
        "mines": "an unknown number of" if position.mines is None else str(position.mines),
    }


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


def _board(position: Position, columns: range, rows: range, mines: Collection[Cell]) -> str:
    def sign(x: int, y: int) -> str:
        if position[x, y] not in COVERED:
            return position[x, y]
        return MINE if (x, y) in mines else HIDDEN

    whole = len(columns) * len(rows) == position.width * position.height
    heading = f"The board is {position}{'' if whole else '; only a part is shown'}."
    lines = [
        f"{heading} Each row runs from x={columns[0]} to x={columns[-1]}.",
        *(f"y={y}: {' '.join(sign(x, y) for x in columns)}" for y in rows),
    ]
    return "\n".join(lines)
