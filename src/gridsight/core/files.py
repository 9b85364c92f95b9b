"""Files that a person names: read within limits, and told apart by what is in them."""

import json
import re
import sys
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from gridsight.core.errors import BadInput
from gridsight.core.text import decode_text

MAX_FILE_BYTES = 256 * 2**20
MAX_POSITION_BYTES = 4 * 2**20
MAX_NESTING = 200
POSITION_TOO_LONG = f"a position is limited to {MAX_POSITION_BYTES >> 20} MB; give a smaller one"

_FENCE_OR_COMMENT = re.compile(r"^[ \t]*(```|//).*", re.MULTILINE)
NUMBER_ARRAY = re.compile(r"\s*\[\s*\[\s*-?\d[-\d\s,\[\]]*")
"""Rows of numbers are a game's own format, though they are JSON too."""
_CONTROL_CODE = re.compile(r"[\x01-\x08]")
_IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"II*\x00", b"MM\x00*")


class File(NamedTuple):
    name: str
    data: bytes


def read_file(name: str, limit: int = MAX_FILE_BYTES) -> File:
    """Reads a file, or standard input if its name is `-`."""
    try:
        if name == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput("there is no such file; check the path") from None
    except OSError as error:
        cause = "it is a folder" if Path(name).is_dir() else (error.strerror or "").lower()
        raise BadInput(f"it cannot be read ({cause}); give a file that you can open") from None
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise BadInput(f"it is past the limit of {size}; give a smaller file")
    refuse_heic(data)
    return File(name, data)


def refuse_heic(data: bytes) -> None:
    """Names the format of a phone's photograph, which no library here can open."""
    if data[4:8] == b"ftyp" and b"hei" in data[8:32]:
        raise BadInput("this is a HEIC picture, which cannot be opened; save it as JPEG or PNG")


def read_named_file(name: str) -> File:
    """Reads the one input of a command, and names it in any error."""
    try:
        return read_file(name)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def is_image(data: bytes) -> bool:
    is_bitmap = data.startswith(b"BM") and data[6:10] == bytes(4)
    return is_bitmap or data.startswith(_IMAGE_SIGNATURES)


def json_text(data: bytes) -> str | None:
    """Gives the text, if it sets out to be JSON."""
    try:
        text = _FENCE_OR_COMMENT.sub("", decode_text(data)).strip()
    except BadInput:
        return None
    if NUMBER_ARRAY.fullmatch(text):
        return None
    return text if text.startswith(("{", "[")) and not _CONTROL_CODE.search(text) else None


def json_document(data: bytes) -> dict[str, Any] | None:
    if len(data) > MAX_POSITION_BYTES:
        raise BadInput(POSITION_TOO_LONG)
    text = json_text(data)
    return None if text is None else json_object(text)


def json_object(text: str) -> dict[str, Any]:
    remedy = 'write a position as {"game": "NAME", "rows": ["ROW", "ROW"]}'
    too_deep = BadInput(f"the JSON is nested past the limit of {MAX_NESTING} deep; {remedy}")
    if len(text) > MAX_POSITION_BYTES:
        raise BadInput(POSITION_TOO_LONG)
    try:
        value = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise BadInput(f"this is not JSON ({error.msg.lower()} at {place}); {remedy}") from None
    except RecursionError:
        raise too_deep from None
    except ValueError:
        raise BadInput(f"the JSON has too long a number; {remedy}") from None
    if text.count("[") + text.count("{") > MAX_NESTING and _depth(value) > MAX_NESTING:
        raise too_deep
    if not isinstance(value, dict):
        raise BadInput(f"the JSON is not an object; {remedy}")
    return value


def _depth(value: object) -> int:
    level, depth = [value], 0
    while level := [each for each in level if isinstance(each, list | dict)]:
        contents = (each.values() if isinstance(each, dict) else each for each in level)
        level, depth = list(chain.from_iterable(contents)), depth + 1
    return depth


def whole_number(data: Mapping[str, Any], key: str) -> int | None:
    value = data.get(key)
    if value is None or type(value) is int:
        return value
    if isinstance(value, str | float) and re.fullmatch(r"\s*\d{1,9}(\.0*)?\s*", str(value)):
        return int(float(value))
    raise BadInput(f'"{key}" is {json.dumps(value)[:40]}; give a whole number, or null if unknown')


def is_cell(value: object) -> TypeGuard[list[int]]:
    return isinstance(value, list) and [type(part) for part in value] == [int, int]


def cells_in(data: Mapping[str, Any], key: str) -> frozenset[tuple[int, int]]:
    cells = data.get(key) or []
    if isinstance(cells, list) and all(map(is_cell, cells)):
        return frozenset((x, y) for x, y in cells)
    raise BadInput(f'"{key}" must be a list of cells, such as [[3, 0], [4, 1]]')


def check_sizes(data: Mapping[str, Any], width: int, height: int) -> None:
    for key, actual in (("width", width), ("height", height)):
        if whole_number(data, key) not in (None, actual):
            raise BadInput(
                f'"{key}" is {data[key]}, but the rows give {actual}; correct one of them'
            )
