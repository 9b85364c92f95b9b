"""The shapes that replies must have, and the reading of them."""

import json
from typing import Any

from gridsight.adviser.provider import Schema
from gridsight.core.advice import BadReply, Verdict
from gridsight.core.geometry import Cell

_LONGEST_REASON, _LONGEST_COMMENTARY = 200, 400


def _object_of(**properties: Schema) -> Schema:
    shape = {"type": "object", "properties": properties, "required": list(properties)}
    return shape | {"additionalProperties": False}


PICK = _object_of(
    x={"type": "integer"},
    y={"type": "integer"},
    reason={"type": "string", "maxLength": _LONGEST_REASON},
)
COMMENTARY = _object_of(commentary={"type": "string", "maxLength": _LONGEST_COMMENTARY})


def pick_in(reply: str) -> tuple[Cell, str]:
    """Gives the cell and the reason in a reply.

    A server that ignores the schema may give the cell as a pair.
    """
    data = _object_in(reply)
    cell, reason = data.get("cell", [data.get("x"), data.get("y")]), data.get("reason")
    if not isinstance(cell, list) or [type(part) for part in cell] != [int, int]:
        raise BadReply(Verdict.BROKEN_JSON)
    return (cell[0], cell[1]), _shortened(reason, _LONGEST_REASON)


def commentary_in(reply: str) -> str:
    if not (text := _shortened(_object_in(reply).get("commentary"), _LONGEST_COMMENTARY)):
        raise BadReply(Verdict.BROKEN_JSON)
    return text


def without_thoughts(reply: str) -> str:
    return reply.rpartition("</think>")[2]


def _object_in(reply: str) -> dict[str, Any]:
    """Gives the reply's last JSON object. With no schema, a model may put words around it."""
    reply, last = without_thoughts(reply), None
    decoder, at = json.JSONDecoder(strict=False), 0
    while (at := reply.find("{", at)) >= 0:
        try:
            last, at = decoder.raw_decode(reply, at)
        except (ValueError, RecursionError):
            at += 1
    if not isinstance(last, dict):
        raise BadReply(Verdict.BROKEN_JSON)
    return last


def _shortened(value: object, length: int) -> str:
    text = " ".join(value.split()).encode(errors="replace").decode() if type(value) is str else ""
    return text if len(text) <= length else f"{text[: length - 1]}…"
