"""Splits the lines of a typed grid into cells, and takes off its headers."""

import re
from collections.abc import Sequence

from gridsight.core.errors import BadInput

DELIMITERS = "\t,;|"

_LABELLED = re.compile(r"\s*(\d{1,3}|[A-Za-z]{1,2})(?:[:)]\s*|\.?\s+|\s*\|\s*)(.+)")
_LONGEST_FIELD = 3
_FEWEST_BARE_NUMBERS = 3
"""A run of fewer numbers than this is too likely to be cells."""

Rows = list[list[str]]


def split_cells(lines: Sequence[str]) -> Rows:
    """Gives a row for each line, keeping empty fields."""
    if all(re.fullmatch(r"\s*\|.*\|\s*", line) for line in lines):
        lines = [line.strip()[1:-1] for line in lines]
    for delimiter in DELIMITERS:
        if 2 * sum(delimiter in line for line in lines) > len(lines):
            rows = [
                [field.strip().strip("\"'") for field in line.split(delimiter)] for line in lines
            ]
            # A long field in most rows is the row itself; in a few, it is a mistyped cell.
            long_rows = sum(max(map(len, row)) > _LONGEST_FIELD for row in rows)
            if 2 * long_rows <= sum(map(any, rows)):
                return rows
    bare = [line.strip().strip("\"',;|[]").strip() for line in lines]
    if labelled := _split_labelled(bare):
        return labelled
    indents = {len(line) - len(line.lstrip()) for line in lines if line.strip()}
    rows = [_cells_in(line) for line in bare]
    if len(indents) > 1 and "0" not in "".join(bare) and without_headers(rows) == rows:
        raise _unclear_spaces("at the start of some rows")
    return rows


def _split_labelled(lines: list[str]) -> Rows | None:
    """Splits rows that each begin with a label, which stays as their first field."""
    for top in (0, 1):
        labelled = [match for line in lines[top:] if (match := _LABELLED.fullmatch(line))]
        if len(labelled) == len(lines) - top and is_a_run([match[1] for match in labelled]):
            header = [_cells_in(line) for line in lines[:top]]
            return header + [[_label(match), *_cells_in(match[2])] for match in labelled]
    return None


def _label(match: re.Match[str]) -> str:
    """Ends a label with a colon if more than its place sets it apart from the cells."""
    set_apart = match.string[match.end(1)] in ":)" or " " not in match[2]
    return f"{match[1]}:" if set_apart else match[1]


def _cells_in(line: str) -> list[str]:
    fields = line.replace("|", " ").split()
    if len(fields) == 1:
        return list(fields[0])
    if max(map(len, fields), default=0) > 1 and not (is_a_run(fields) or is_a_run(fields[1:])):
        raise _unclear_spaces(f"in {line[:40]!r}")
    return fields


def _unclear_spaces(place: str) -> BadInput:
    return BadInput(
        f"the spaces {place} could be blank cells or only gaps; write 0 for a blank, "
        "and put a space between all cells or none"
    )


def is_a_run(labels: Sequence[str]) -> bool:
    """Says whether these count 0 1 2, 1 2 3 or a b c, either way. No edge of a true board does."""
    labels, count = [label.lower().rstrip(":.)") for label in labels], len(labels)
    letters = [(chr(96 + n // 26 % 27) if n >= 26 else "") + chr(97 + n % 26) for n in range(count)]
    runs = [letters]
    for first in (0, 1):
        numbers = range(first, first + count)
        runs += [
            [str(n) for n in numbers],
            [str(n % 10) for n in numbers],
            [f"{n:02}" for n in numbers],
        ]
    return count > 1 and (labels in runs or labels[::-1] in runs)


def without_headers(rows: Rows) -> Rows:
    """Takes off a row that names the columns, and a column that names the rows."""
    if len(rows) > 2 and all(rows) and is_a_run([row[0] for row in rows[1:]]):
        top, width = rows[0], len(rows[1]) - 1
        has_corner = len(top) == width + 1 and (not top[0].isdigit() or _is_header(top))
        if (has_corner or len(top) == width) and is_a_run(top[-width:]):
            return [row[1:] for row in rows[1:]]
    if len(rows) > 1 and _is_header(rows[0]):
        rows = rows[1:]
    if all(len(row) > 1 for row in rows) and _is_header([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    return rows


def _is_header(labels: list[str]) -> bool:
    return is_a_run(labels) and (len(labels) >= _FEWEST_BARE_NUMBERS or not labels[0].isdigit())
