"""Readings, answers and hints, as JSON."""

from typing import TYPE_CHECKING, Any

from gridsight.core.errors import GridsightError
from gridsight.core.game import AnyGame, BoardReading, Json
from gridsight.service.solving import Problem

if TYPE_CHECKING:
    from gridsight.service.watching import Hint


def reading_json(game: AnyGame, reading: BoardReading[Any, Any]) -> Json:
    return game.codec().position_to_json(reading.position) | reading.details


def answer_json(problem: Problem[Any, Any, Any], answer: object, with_size: bool) -> Json:
    """Gives the answer, and `with_size` the size of the board that was read."""
    codec = problem.game.codec()
    data = codec.answer_to_json(answer, problem.options)
    if with_size:
        position = codec.position_to_json(problem.position)
        data |= {"width": position["width"], "height": position["height"]}
    return data


def board_json(game: AnyGame, position: object, answer: object | None) -> Json:
    """Gives a position with all that the dashboard draws on it."""
    codec = game.codec()
    hints = {"answer": None} if answer is None else codec.hints_to_json(position, answer)
    return {"position": codec.position_to_json(position), **hints}


def hint_json(hint: "Hint | GridsightError") -> Json:
    if isinstance(hint, GridsightError):
        return {"error": str(hint)}
    if nudge := hint.nudge:
        cells = [mark.cell for mark in hint.clue.marks] if hint.clue else []
        told = {"degree": hint.degree, "nudge": nudge, "look_at": cells}
        return board_json(hint.game, hint.position, None) | told
    return board_json(hint.game, hint.position, hint.answer)
