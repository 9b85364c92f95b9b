"""Reads files and standard input, and splits them into the positions that they hold."""

import json
import sys
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

from gridsight.core.errors import BadInput
from gridsight.core.text import decode_text

MAX_FILE_BYTES = 256 * 2**20
MAX_LINE_BYTES = 4 * 2**20

_IMAGE_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"BM", b"RIFF", b"II*\x00", b"MM\x00*")
_GRID_BYTES = frozenset(b"012345678.Ff?*Xx ,;\t\r\n")

Item = bytes | str | dict[str, Any] | BadInput
"""An image file's bytes, a typed grid, a JSON position, or why the next one cannot be read."""


def read_file(name: str) -> bytes:
    try:
        if name == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise BadInput("there is no such file; check the path") from None
    except OSError as error:
        cause = "it is a folder" if Path(name).is_dir() else (error.strerror or "").lower()
        raise BadInput(f"it cannot be read ({cause}); give a file that you can open") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"it is past the limit of {MAX_FILE_BYTES >> 20} MB; give a smaller file")
    return data


def items_in(name: str, engine: bool) -> Iterator[Item]:
    """An `engine` takes standard input a line at a time, since its caller waits for each answer."""
    try:
        if (
            name == "-"
            and engine
            and not _is_document(cast(BufferedReader, sys.stdin.buffer).peek())
        ):
            yield from _engine_lines()
        else:
            yield from _document(read_file(name))
    except BadInput as error:
        yield error


def _is_document(start: bytes) -> bool:
    """Whether what has arrived so far is the start of an image, a grid or indented JSON."""
    lines = [
        line.strip() for line in start.removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip()
    ]
    if start.startswith(_IMAGE_SIGNATURES) or b"\0" in start[:4]:
        return True
    if not lines or any(line.startswith(b"{") and line.endswith(b"}") for line in lines):
        return False
    return len(lines) > 1 or lines[0] == b"{" or _GRID_BYTES.issuperset(lines[0])


def _engine_lines() -> Iterator[Item]:
    while line := sys.stdin.buffer.readline(MAX_LINE_BYTES):
        if len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_LINE_BYTES)
            yield BadInput(f"the line is past the limit of {MAX_LINE_BYTES >> 20} MB; shorten it")
        elif line.strip():
            yield _json_object(line.decode("utf-8-sig", "replace"))


def _document(data: bytes) -> Iterator[Item]:
    if data.startswith(_IMAGE_SIGNATURES):
        yield data
        return
    text = decode_text(data).strip()
    if not text:
        raise BadInput("it is empty; give a screenshot, JSON or a typed grid")
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if len(lines) > 1 and sum(line[0] + line[-1] == "{}" for line in lines) * 2 >= len(lines):
        yield from map(_json_object, lines)
    elif len(text) > MAX_LINE_BYTES:
        raise BadInput(f"a position is limited to {MAX_LINE_BYTES >> 20} MB; give a smaller one")
    else:
        yield _json_object(text) if text[0] in "{[" else text


def _json_object(text: str) -> Item:
    mend = 'write a position as {"rows": ["01...", "01F.."], "mines": 2}'
    try:
        value = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        return BadInput(f"this is not JSON ({error.msg.lower()} at {place}); {mend}")
    except (RecursionError, ValueError):
        return BadInput(f"the JSON is nested too deep or has too long a number; {mend}")
    return value if isinstance(value, dict) else BadInput(f"the JSON is not an object; {mend}")
