"""Tells apart the files that players exchange, and reads .mine positions and .mbf boards."""

import re

from gridsight.core.errors import BadInput
from gridsight.core.files import NUMBER_ARRAY
from gridsight.core.geometry import cell_name
from gridsight.core.text import decode_text
from gridsight.minesweeper.board_file import BoardFile
from gridsight.minesweeper.metasweeper import BOARD_SECTION, parse_array, parse_board
from gridsight.minesweeper.position import DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.spoilers import has_spoilers, parse_spoilers
from gridsight.minesweeper.typed_grid import parse_typed_grid
from gridsight.minesweeper.typed_signs import plain_text

LAYOUT_SUFFIXES = (".mbf", ".abf")

_MINE_HEADER = re.compile(r"(\d{1,9})x(\d{1,9})x(\d{1,9})", re.IGNORECASE)
_MINE_SIGNS = dict.fromkeys("HhmI?", HIDDEN) | dict.fromkeys("FfMO", FLAG)
"""JSMinesweeper writes `?` for the mines of a lost game, and reads them back as covered."""


def parse_board_file(data: bytes, name: str = "") -> BoardFile:
    if name.lower().endswith(LAYOUT_SUFFIXES) or _has_layout_length(data):
        return _parse_layout(data)
    text = plain_text(decode_text(data))
    if BOARD_SECTION.search(text):
        return parse_board(text)
    if NUMBER_ARRAY.fullmatch(text):
        return parse_array(text)
    if has_spoilers(text):
        return parse_spoilers(text)
    header, *lines = [line.strip() for line in text.splitlines() if line.strip()] or [""]
    size = _MINE_HEADER.fullmatch(header)
    # A typed grid may have the same first line; it is told apart by its signs.
    if (
        size
        and lines
        and set(lines[0]) <= {*DIGITS, *_MINE_SIGNS}
        and not _looks_typed(lines, size)
    ):
        return _parse_mine(lines, *map(int, size.groups()))
    return BoardFile(parse_typed_grid(text))


def _looks_typed(lines: list[str], size: re.Match[str]) -> bool:
    signs = set("".join(lines[: int(size[2])]))
    return bool(signs & set(".#_-")) or not signs & set("HhmIMOF")


def _parse_mine(lines: list[str], width: int, height: int, total: int) -> BoardFile:
    rows, later = lines[:height], lines[height:]
    # Programs add messages after the rows, but one more row is no message.
    spare = later and len(later[0]) == width and set(later[0]) <= {*DIGITS, *_MINE_SIGNS}
    if any(map(_MINE_HEADER.fullmatch, later)):
        raise BadInput("there is a second board below the first; give one board to a file")
    if spare or len(rows) < height or any(len(row) != width for row in rows):
        raise BadInput(
            f"the first line says {width}x{height}, but the rows differ; correct one of them"
        )
    seen = ("".join(s if s in DIGITS else _MINE_SIGNS.get(s, HIDDEN) for s in row) for row in rows)
    mines = frozenset((x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s in "mM")
    return BoardFile(Position(tuple(seen), total), mines if mines and len(mines) == total else None)


def _has_layout_length(data: bytes) -> bool:
    """Says whether the data looks like an .mbf file.

    Text has no byte under 9, and its length would have to be a fluke.
    """
    return len(data) == 4 + 2 * int.from_bytes(data[2:4]) > 4 and all(data[:2]) and min(data) < 9


def _parse_layout(data: bytes) -> BoardFile:
    if len(data) < 4 or not all(data[:2]):
        raise BadInput("this board file has no size in its first bytes; export it again")
    width, height, total = data[0], data[1], int.from_bytes(data[2:4])
    if len(data) != 4 + 2 * total:
        raise BadInput(
            f"a board file with {total} mines has {4 + 2 * total} bytes, but this has {len(data)}; "
            "export it again"
        )
    mines = frozenset(zip(data[4::2], data[5::2], strict=True))
    position = Position((HIDDEN * width,) * height, total)
    for cell in sorted(mines):
        if not position.holds(cell):
            raise BadInput(f"the mine at {cell_name(cell)} is off the board; export the file again")
    if len(mines) < total:
        raise BadInput("the board file lists a mine twice; export it again")
    return BoardFile(position, mines)
