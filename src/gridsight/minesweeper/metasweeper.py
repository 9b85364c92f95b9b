"""Reads what Metasweeper and ms-toollib write: `.board` text, and an array of numbers."""

import json
import re

from gridsight.core.errors import BadInput
from gridsight.core.geometry import cell_name
from gridsight.minesweeper.board_file import BoardFile, covered_over, miscounted
from gridsight.minesweeper.position import BLUNDER, DIGITS, FLAG, HIDDEN, MINE, SIGNS, Position

BOARD_SECTION = re.compile(r"^[ \t]*\[(real|view)\][ \t]*$", re.MULTILINE | re.IGNORECASE)

_BOARD_SIGNS = str.maketrans("U⬜🚩❓💥#❌@💣", "..F?XXX**")
_BURIED_MINE = -1
_CODES = dict(enumerate(DIGITS)) | {_BURIED_MINE: MINE, 16: MINE, 14: BLUNDER, 15: BLUNDER}
_CODES |= {10: HIDDEN, 11: FLAG, 12: HIDDEN}


def parse_board(text: str) -> BoardFile:
    """Takes the position from the `[view]` grid, and the layout from the `[real]` one."""
    head, *sections = BOARD_SECTION.split(text)
    height, width, total = (_number(head, key) for key in ("rows", "columns", "mines"))
    grids: dict[str, tuple[str, ...]] = {}
    for name, body in zip(map(str.lower, sections[::2]), sections[1::2], strict=True):
        if name in grids:
            raise BadInput(f"there are two [{name}] grids; keep one board")
        grids[name] = rows = _rows(body)
        if len(rows) != height or any(len(row) != width for row in rows):
            raise BadInput(
                f"the [{name}] grid is not {height} rows of {width} columns, as the lines above "
                "it say; correct one of them"
            )
    real = covered_over(grids["real"]) if "real" in grids else None
    # Before the first click no mine is laid yet.
    laid = real.layout if real and real.layout else None
    if laid and len(laid) != total:
        raise BadInput(f"the [real] grid has {len(laid)} mines, not {total}; correct one of them")
    return BoardFile(Position(grids.get("view") or (HIDDEN * width,) * height, total), laid)


def _number(head: str, key: str) -> int:
    found = re.findall(rf"^[ \t]*{key}[ \t]*:[ \t]*(\d{{1,5}})[ \t]*$", head, re.MULTILINE | re.I)
    if len(found) != 1:
        raise BadInput(f"a .board file needs one line such as `{key}: 9` above its grids; add it")
    return int(found[0])


def _rows(body: str) -> tuple[str, ...]:
    def is_comment(line: str) -> bool:
        # A row may begin with the same sign, which there is a wrong flag.
        return line.startswith("#") and not set(line.translate(_BOARD_SIGNS)) <= set(SIGNS)

    lines = filter(None, map(str.strip, body.splitlines()))
    kept = (line for line in lines if not is_comment(line) and not line.startswith("```"))
    return tuple(line.translate(_BOARD_SIGNS) for line in kept)


def parse_array(text: str) -> BoardFile:
    """Reads rows of numbers: a position, or with -1 for its mines a whole layout."""
    remedy = "write rows such as [[0, 1, 10], [0, 1, 11]], with 10 for hidden and 11 for a flag"
    try:
        codes = json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput(f"the array of numbers is not well formed; {remedy}") from None
    if not all(isinstance(row, list) and all(type(n) is int for n in row) for row in codes):
        raise BadInput(f"the array is not a list of rows; {remedy}")
    for y, row in enumerate(codes):
        for x, code in enumerate(row):
            if code not in _CODES:
                raise BadInput(f"{str(code)[:20]} at {cell_name((x, y))} is not a tile; {remedy}")
    position = Position(tuple("".join(_CODES[code] for code in row) for row in codes))
    if not any(_BURIED_MINE in row for row in codes):
        return BoardFile(position)
    # Other programs write -1 for hidden, so it is a mine only where every number agrees.
    if position.count(HIDDEN + FLAG) or not position.count(DIGITS) or miscounted(position):
        raise BadInput(f"-1 could mean a mine or hidden; {remedy}")
    return covered_over(position.rows)
