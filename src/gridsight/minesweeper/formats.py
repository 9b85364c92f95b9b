"""Positions and answers as JSON, and positions as typed text."""

import json
import re
from collections.abc import Mapping
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.answer import Answer

_TOTAL_LINE = re.compile(r"mines\s*[:=]?\s*(\d{1,9})|(\d{1,9})\s*mines", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;]")


def position_from_json(data: Mapping[str, Any]) -> Position:
    rows = data.get("rows")
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings, such as ["01...", "01F.."]')
    position = Position(
        rows=tuple(row.upper() for row in rows),
        mines=_whole_number(data, "mines"),
        first_click=data.get("first_click") or "safe",
        doubtful=_cells(data.get("doubtful") or []),
    )
    for key, actual in (("width", position.width), ("height", position.height)):
        if _whole_number(data, key) not in (None, actual):
            raise BadInput(
                f'"{key}" is {data[key]}, but the rows give {actual}; correct one of them'
            )
    return position


def _whole_number(data: Mapping[str, Any], key: str) -> int | None:
    value = data.get(key)
    if value is None or type(value) is int:
        return value
    if isinstance(value, str | float) and re.fullmatch(r"\s*\d{1,9}(\.0*)?\s*", str(value)):
        return int(float(value))
    raise BadInput(f'"{key}" is {json.dumps(value)[:40]}; give a whole number, or null if unknown')


def _cells(value: object) -> frozenset[Cell]:
    if isinstance(value, list) and all(
        isinstance(cell, list) and [type(part) for part in cell] == [int, int] for cell in value
    ):
        return frozenset((x, y) for x, y in value)
    raise BadInput('"doubtful" must be a list of cells, such as [[3, 0], [4, 1]]')


def position_from_text(text: str) -> Position:
    """A row of signs a line, and the total on a line of its own as `mines: 10`."""
    rows, totals = [], set()
    for line in filter(None, map(str.strip, text.splitlines())):
        if total := _TOTAL_LINE.fullmatch(line):
            totals.add(int(total[1] or total[2]))
        else:
            rows.append(_SEPARATORS.sub("", line).upper())
    if len(totals) > 1:
        raise BadInput("the mine total is given twice, differently; keep one")
    return Position(tuple(rows), totals.pop() if totals else None)


def position_to_json(position: Position) -> dict[str, Any]:
    return {
        "game": "minesweeper",
        "width": position.width,
        "height": position.height,
        "mines": position.mines,
        "rows": position.rows,
        "state": position.state,
        "doubtful": sorted(position.doubtful),
    }


def answer_to_json(answer: Answer, probabilities: bool) -> dict[str, Any]:
    return {
        "safe": answer.safe,
        "mines": answer.mines,
        "best": answer.best,
        "strategy": answer.strategy,
        "reason": answer.reason,
        "confidence": answer.confidence,
        "exact": answer.exact,
        "win": None,
        **({"p": answer.p} if probabilities else {}),
    }
