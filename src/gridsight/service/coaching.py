"""Answers a player's questions about one position."""

from collections.abc import Sequence
from typing import Any

from gridsight.core.coach import Coach, Lesson
from gridsight.core.game import AnyGame
from gridsight.core.geometry import Cell
from gridsight.service.games import required
from gridsight.service.solving import Problem


def coach_of(game: AnyGame) -> Coach[Any, Any, Any]:
    return required(game, game.coach, "has no coach to explain, value or review its moves")


def explain_cell(problem: Problem[Any, Any, Any], cell: Cell) -> Lesson:
    """Says what can be proved of a cell, and how."""
    return coach_of(problem.game).explain(problem.position, cell)


def consider_cells(problem: Problem[Any, Any, Any], cells: Sequence[Cell]) -> Lesson:
    """Values the best move, and each of these against it."""
    return coach_of(problem.game).consider(problem.position, cells, problem.options)


def position_file(problem: Problem[Any, Any, Any], suffix: str) -> bytes:
    """Gives the position as the contents of a file with that ending."""
    return coach_of(problem.game).position_file(problem.position, suffix)
