"""Positions and answers as JSON, and the way in for every other file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import (
    File,
    cells_in,
    check_sizes,
    is_cell,
    json_document,
    whole_number,
)
from gridsight.core.geometry import Cell
from gridsight.core.reasons import in_words
from gridsight.minesweeper.board_file import BoardFile
from gridsight.minesweeper.files import LAYOUT_SUFFIXES, parse_board_file
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import FLAG, Position
from gridsight.minesweeper.solver.answer import Answer
from gridsight.minesweeper.solver.chains.step import Step
from gridsight.minesweeper.solver.explanations.wording import WORDING


def parse_any(file: File) -> BoardFile:
    if (
        not file.name.lower().endswith(LAYOUT_SUFFIXES)
        and (data := json_document(file.data)) is not None
    ):
        return BoardFile(position_from_json(data))
    return parse_board_file(file.data, file.name)


def position_from_file(file: File) -> Position:
    return parse_any(file).position


def with_options(position: Position, options: Options) -> Position:
    if options.mines is not None:
        position = replace(position, mines=options.mines, mines_assumed=False)
    return replace(position, first_click=options.first_click) if options.first_click else position


def position_from_json(data: Mapping[str, Any]) -> Position:
    rows = data.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings, such as ["01...", "01F.."]')
    position = Position(
        rows=tuple(row.upper() for row in rows),
        mines=whole_number(data, "mines"),
        first_click=data.get("first_click") or "safe",
        doubtful=cells_in(data, "doubtful"),
        mines_assumed=_is_assumed(data.get("mines_assumed")),
        start=_start(data.get("start")),
        won=data.get("state") == "won",
    )
    check_sizes(data, position.width, position.height)
    return position


def _is_assumed(value: object) -> bool:
    if value is None or isinstance(value, bool):
        return bool(value)
    raise BadInput('"mines_assumed" must be true or false, without quotes')


def _start(value: object) -> Cell | None:
    if value is None:
        return None
    if is_cell(value):
        return value[0], value[1]
    raise BadInput('"start" must be a cell, such as [3, 0], or null')


def position_to_json(position: Position) -> dict[str, Any]:
    return {
        "game": "minesweeper",
        "width": position.width,
        "height": position.height,
        "mines": position.mines,
        "mines_assumed": position.mines_assumed,
        "rows": list(position.rows),
        "start": None if position.start is None else list(position.start),
        "first_click": position.first_click,
        "state": position.state,
        "doubtful": [list(cell) for cell in sorted(position.doubtful)],
    }


def hints_to_json(position: Position, answer: Answer) -> dict[str, Any]:
    return {
        "answer": answer_to_json(answer, Options(probabilities=True)),
        "wrong_flags": [cell for cell in answer.safe if position[cell] == FLAG],
    }


def step_to_json(step: Step) -> dict[str, Any]:
    return {
        "numbers": step.numbers,
        "safe": step.safe,
        "mines": step.mines,
        "rests_on": step.rests_on,
        "uses_total": step.uses_total,
        "pattern": step.pattern,
        "reason": in_words([step.reason], WORDING),
    }


def answer_to_json(answer: Answer, options: Options) -> dict[str, Any]:
    return {
        "safe": answer.safe,
        "mines": answer.mines,
        "best": answer.best,
        "strategy": answer.strategy,
        "reason": answer.reason,
        "confidence": answer.confidence,
        "exact": answer.exact,
        **({} if answer.exact else {"margin": answer.margin}),
        "win": answer.win,
        "steps": list(map(step_to_json, answer.steps)),
        "pattern": answer.pattern,
        **({"p": answer.p} if options.probabilities else {}),
    }
