"""Positions and answers as JSON, and the way in for typed grids."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import File, cells_in, check_sizes, json_document, whole_number
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.text import decode_text
from gridsight.match3.answer import Answer
from gridsight.match3.options import Options
from gridsight.match3.position import MAX_MULTIPLIER, MULTIPLIER, UNKNOWN, Position, Special
from gridsight.match3.rules import PLAIN
from gridsight.match3.typed_grid import parse_typed_grid


def position_from_file(file: File) -> Position:
    if (data := json_document(file.data)) is not None:
        return position_from_json(data)
    return parse_typed_grid(decode_text(file.data))


def with_options(position: Position, options: Options) -> Position:
    return position if options.rules is None else replace(position, rules=options.rules)


def position_from_json(data: Mapping[str, Any]) -> Position:
    rows, rules = data.get("rows"), data.get("rules") or PLAIN
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise BadInput('"rows" must be a list of strings, such as ["RGRB", "YRPB"]')
    specials, multiplier = _specials(data.get("specials") or []), whole_number(data, "multiplier")
    if multiplier is None:
        multiplier = multiplier_shown_by(specials) or 1
    rows, landing = tuple(row.upper() for row in rows), cells_in(data, "landing")
    position = Position(
        rows, str(rules), specials, multiplier, landing, whole_number(data, "moves_left")
    )
    for x, y in landing:
        if not (0 <= x < position.width and 0 <= y < position.height):
            raise BadInput(f"the landing cell {cell_name((x, y))} is off the board; remove it")
    check_sizes(data, position.width, position.height)
    return position.with_signs(dict.fromkeys(cells_in(data, "doubtful"), UNKNOWN))


def multiplier_shown_by(specials: tuple[Special, ...]) -> int | None:
    """Gives the multiplier in force, which is one less than a multiplier gem shows."""
    shown = [gem.value for gem in specials if gem.kind == MULTIPLIER and gem.value]
    return min(max(min(shown) - 1, 1), MAX_MULTIPLIER) if shown else None


def _specials(listed: object) -> tuple[Special, ...]:
    remedy = '"specials" must be a list such as [{"x": 3, "y": 0, "kind": "flame"}]'
    if not isinstance(listed, list) or not all(isinstance(gem, dict) for gem in listed):
        raise BadInput(remedy)
    specials = []
    for gem in listed:
        x, y, value = (whole_number(gem, key) for key in ("x", "y", "value"))
        if x is None or y is None or not isinstance(gem.get("kind"), str):
            raise BadInput(remedy)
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
        "multiplier": position.multiplier,
        **({"landing": sorted(position.landing)} if position.landing else {}),
        **({"moves_left": position.moves_left} if position.moves_left else {}),
        "state": "playing",
        "doubtful": sorted(map(list, {*position.cells(UNKNOWN), *doubtful})),
    }


def hints_to_json(position: Position, answer: Answer) -> dict[str, Any]:
    return {"answer": answer_to_json(answer, Options())}


def answer_to_json(answer: Answer, options: Options) -> dict[str, Any]:
    return {
        "best": answer.best,
        "strategy": answer.strategy,
        "reason": answer.reason,
        "confidence": 1.0,
        "clears": answer.clears,
    }
