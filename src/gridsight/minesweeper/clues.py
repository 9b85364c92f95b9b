"""What each degree of hint gives away of a Minesweeper answer."""

from collections.abc import Sequence

from gridsight.core import reasons
from gridsight.core.clues import Clue, Degree, Look, Mark
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.reasons import Cells, Reason
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, Position
from gridsight.minesweeper.solver.answer import Answer

_MOST_NAMED = 4


def clue(position: Position, answer: Answer, degree: Degree) -> Clue | None:
    if answer.best is None:
        return None
    is_first = not position.count(DIGITS)
    is_sure = is_first or answer.best in answer.safe
    if degree is Degree.ANSWER:
        return Clue(is_sure, _marks(position, answer, Look.MOVE if is_sure else Look.GUESS))
    if is_first:
        return Clue(is_sure, reason=Reason("first"))
    if degree is Degree.WHETHER:
        return Clue(is_sure, reason=Reason("safe-cell" if is_sure else "no-safe-cell"))
    numbers = tuple(dict.fromkeys(cell for step in answer.steps for cell in step.numbers))
    if is_sure and numbers:
        reason = Reason("numbers", {"cells": numbers}, {"pattern": answer.pattern})
    elif is_sure:
        reason = Reason("count")
    else:
        reason = Reason("guess-among", {"cells": (numbers := _around(position, answer.best))})
    return Clue(is_sure, tuple(Mark(cell, Look.HERE) for cell in numbers), reason)


def _marks(position: Position, answer: Answer, best: Look) -> tuple[Mark, ...]:
    looks = {cell: Look.DANGER for cell in answer.mines if position[cell] != FLAG}
    looks |= dict.fromkeys(answer.safe, Look.SAFE)
    if answer.best:
        looks[answer.best] = best
    return tuple(Mark(*each) for each in looks.items())


def _around(position: Position, cell: Cell) -> Cells:
    """Gives the hidden cells of a fixed block that holds the cell, so that it is not the middle."""
    left, top = (at - at % 4 for at in cell)
    block = ((x, y) for y in range(top, top + 4) for x in range(left, left + 4))
    return tuple(each for each in block if position.holds(each) and position[each] in COVERED)


def in_words(reason: Reason) -> str:
    return reasons.in_words([reason], _WORDING)


def _numbers(cells: Sequence[Cell], pattern: str | None) -> str:
    named = ", ".join(map(cell_name, cells[:_MOST_NAMED]))
    more = f" and {len(cells) - _MOST_NAMED} more" if len(cells) > _MOST_NAMED else ""
    name = f" The pattern: {pattern}." if pattern else ""
    return f"Look at the number{'s' if len(cells) > 1 else ''} at {named}{more}.{name}"


def _guess_among(cells: Sequence[Cell]) -> str:
    xs, ys = zip(*cells, strict=True)
    corners = cell_name((min(xs), min(ys))), cell_name((max(xs), max(ys)))
    return "No cell is safe. The best guess lies between {} and {}.".format(*corners)


_WORDING: reasons.Wording = {
    "first": lambda: "Nothing is open yet; make your first click.",
    "safe-cell": lambda: "There is a safe cell.",
    "no-safe-cell": lambda: "No cell can be proved safe; you must guess.",
    "count": lambda: "Count the mines that are left.",
    "numbers": _numbers,
    "guess-among": _guess_among,
}
