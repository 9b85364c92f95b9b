"""Splits files and standard input into the positions that they hold."""

import re
import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import islice
from typing import Any, cast

from gridsight.core.errors import BadInput
from gridsight.core.files import (
    MAX_POSITION_BYTES,
    POSITION_TOO_LONG,
    File,
    is_image,
    json_object,
    json_text,
    read_file,
    refuse_heic,
)

_LINES_SAMPLED = 10_000
_GRID_BYTES = frozenset(b"012345678.Ff?*Xx#_-Hh ,;\t")

Item = File | dict[str, Any] | BadInput
"""An image or a game's own format, a JSON position, or why the next one cannot be read."""


def items_in(name: str, engine: bool) -> Iterator[Item]:
    """Yields a file's inputs. An `engine` reads `-` by lines, as its caller awaits each answer."""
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


def items_of(file: File) -> Iterator[Item]:
    """Yields the inputs in a file that has been read."""
    refuse_heic(file.data)
    return _document(file)


def only_item_in(file: File) -> Item:
    """Gives the one input that a file holds, and raises `BadInput` if it holds several."""
    first, *others = islice(items_of(file), 2)
    if others:
        raise BadInput("there are several positions here; give one at a time")
    return first


def _is_document(start: bytes) -> bool:
    """Says whether what has arrived so far is the start of an image, a grid or indented JSON."""
    lines = [
        line.strip() for line in start.removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip()
    ]
    if is_image(start) or b"\0" in start[:4]:
        return True
    if not lines or any(line.startswith(b"{") and line.endswith(b"}") for line in lines):
        return False
    return len(lines) > 1 or lines[0] == b"{" or _GRID_BYTES.issuperset(lines[0])


def _engine_lines() -> Iterator[Item]:
    while line := sys.stdin.buffer.readline(MAX_POSITION_BYTES):
        if len(line) == MAX_POSITION_BYTES and not line.endswith(b"\n"):
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_POSITION_BYTES)
            yield BadInput(
                f"the line is past the limit of {MAX_POSITION_BYTES >> 20} MB; shorten it"
            )
        elif line.strip():
            yield _position(line.decode("utf-8-sig", "replace"))


def _document(file: File) -> Iterator[Item]:
    if not file.data.strip():
        raise BadInput("it is empty; give a screenshot, JSON or a typed grid")
    if is_image(file.data) or (start := json_text(file.data[:MAX_POSITION_BYTES])) is None:
        yield file
        return
    lines, whole = list(islice(_lines(start), _LINES_SAMPLED)), len(file.data) <= MAX_POSITION_BYTES
    if sum(line[0] + line[-1] == "{}" for line in lines) * 2 >= len(lines):
        if (text := start if whole else json_text(file.data)) is None:
            raise BadInput("it begins as JSON but holds other bytes; save it again")
        yield from map(_position, _lines(text))
    else:
        yield _position(start) if whole else BadInput(POSITION_TOO_LONG)


def _lines(text: str) -> Iterator[str]:
    return (found[0].rstrip() for found in re.finditer(r"\S[^\r\n]*", text))


def _position(text: str) -> Item:
    try:
        return json_object(text)
    except BadInput as error:
        return error
