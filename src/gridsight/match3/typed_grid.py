"""Reads a grid of letters, as people type it or paste it from a spreadsheet."""

import re
from itertools import pairwise
from string import ascii_uppercase

from gridsight.core.errors import BadInput
from gridsight.core.typed_rows import refuse_uneven_gaps
from gridsight.match3.position import Position

_GEMS = re.compile(r"""[^\s,;|"']+""")
_DELIMITER = re.compile(r"[,;|\t]")
_NO_ROW = re.compile(r"\s*(```\w*|sep=.)\s*")
"""A code fence from a chat, or the line in which a spreadsheet names its delimiter."""
_SHORTEST_HEADER = 4


def parse_typed_grid(text: str) -> Position:
    """Gives the board that the text shows, or raises `BadInput` with what is unclear in it."""
    lines = {
        number: line.upper()
        for number, line in enumerate(text.splitlines(), 1)
        if _GEMS.search(line) and not _NO_ROW.fullmatch(line)
    }
    for number, line in lines.items():
        _refuse_words(number, line)
    position = Position(tuple("".join(_GEMS.findall(line)) for line in lines.values()))
    _refuse_empty_cells(lines)
    refuse_uneven_gaps(pairwise(lines))
    if position.width >= _SHORTEST_HEADER and ascii_uppercase.startswith(position.rows[0]):
        raise BadInput(f"line {min(lines)} could be the columns' letters; remove it, or use JSON")
    return position


def _refuse_words(number: int, line: str) -> None:
    """Refuses a word among single gems. Any letter can be a gem, so it would widen the board."""
    groups = _GEMS.findall(line)
    longest = max(groups, key=len)
    if len(longest) > 1 and 2 * sum(len(group) == 1 for group in groups) > len(groups):
        raise BadInput(f"{longest[:40]!r} in line {number} is not one gem; use one letter a cell")


def _refuse_empty_cells(lines: dict[int, str]) -> None:
    """Refuses an empty field in a column that has gems, since the rest of its row would shift."""
    filled = {
        number: {x for x, field in enumerate(_DELIMITER.split(line)) if _GEMS.search(field)}
        for number, line in lines.items()
    }
    columns = set[int]().union(*filled.values())
    for number, own in filled.items():
        if len(own) > 1 and own != set(range(min(columns), max(columns) + 1)):
            raise BadInput(f"line {number} has an empty cell; write - for a hole, or ? if unknown")
