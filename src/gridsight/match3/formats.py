"""Positions and answers as JSON, and typed grids of letters."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import File, check_sizes, doubtful_cells, json_document, whole_number
from gridsight.core.geometry import Cell
from gridsight.core.text import decode_text
from gridsight.match3.answer import Answer
from gridsight.match3.position import MAX_MULTIPLIER, MULTIPLIER, UNKNOWN, Position, Special
from gridsight.match3.rules import PLAIN

_SEPARATORS = re.compile(r"""[\s,;|"']+""")


def parse_file(file: File) -> Position:
    if (data := json_document(file.data)) is not None:
        return position_from_json(data)
    lines = (_SEPARATORS.sub("", line) for line in decode_text(file.data).splitlines())
    return Position(tuple(line.upper() for line in lines if line))


def position_from_json(data: Mapping[str, Any]) -> Position:
    rows, rules = data.get("rows"), data.get("rules") or PLAIN
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings, such as ["RGRB", "YRPB"]')
    specials, multiplier = _specials(data.get("specials") or []), whole_number(data, "multiplier")
    if multiplier is None:
        multiplier = multiplier_shown_by(specials) or 1
    position = Position(tuple(row.upper() for row in rows), str(rules), specials, multiplier)
    check_sizes(data, position.width, position.height)
    return position.with_signs(dict.fromkeys(doubtful_cells(data), UNKNOWN))


def multiplier_shown_by(specials: tuple[Special, ...]) -> int | None:
    """A multiplier gem shows the next value."""
    shown = [gem.value for gem in specials if gem.kind == MULTIPLIER and gem.value]
    return min(max(min(shown) - 1, 1), MAX_MULTIPLIER) if shown else None


def _specials(listed: object) -> tuple[Special, ...]:
    mend = '"specials" must be a list such as [{"x": 3, "y": 0, "kind": "flame"}]'
    if not isinstance(listed, list) or not all(isinstance(gem, dict) for gem in listed):
        raise BadInput(mend)
    specials = []
    for gem in listed:
        x, y, value = (whole_number(gem, key) for key in ("x", "y", "value"))
        if x is None or y is None or not isinstance(gem.get("kind"), str):
            raise BadInput(mend)
        specials.append(Special(x, y, gem["kind"].strip().lower(), value))
    return tuple(specials)


def position_to_json(position: Position, doubtful: Iterable[Cell] = ()) -> dict[str, Any]:
    return {
        "game": "match3",
        "width": position.width,
        "height": position.height,
        "rules": position.rules,
        "rows": list(position.rows),
        "specials": [
            {key: value for key, value in gem._asdict().items() if value is not None}
            for gem in position.specials
        ],
        "state": "playing",
        "doubtful": sorted(map(list, {*position.cells(UNKNOWN), *doubtful})),
    }


def answer_to_json(answer: Answer) -> dict[str, Any]:
    return {
        "best": answer.best,
        "strategy": answer.strategy,
        "reason": answer.reason,
        "confidence": 1.0,
        "clears": answer.clears,
    }
