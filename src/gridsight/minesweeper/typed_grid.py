"""Reads a grid as people type it, or paste it from a spreadsheet or a forum."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from gridsight.core.errors import BadInput
from gridsight.minesweeper.position import MAX_SIDE, Position
from gridsight.minesweeper.typed_signs import SIGNS_IN_USE, standard_rows

_SIZE = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3}) ?[x×/] ?(\d{1,5})(?!\d)", re.IGNORECASE)
_TOTAL = re.compile(
    r"\b(?:mines|bombs)\b[\s:=,;\"]*(\d{1,9})(?![\d/x×])|(?<![\d/x×])(\d{1,9}) (?:mines?|bombs?)\b",
    re.IGNORECASE,
)
_LEFT_OVER = re.compile(r"\b(left|remain\w*)\b", re.IGNORECASE)
_RULE = re.compile(r"[-=+|:\s─│┌┐└┘├┤┬┴┼]+|```\w*")
_LABELLED = re.compile(r"\s*(\d{1,3}|[A-Za-z]{1,2})(?:[:)]\s*|\.?\s+|\s*\|\s*)(.+)")
_DELIMITERS = "\t,;|"

Rows = list[list[str]]


def parse_typed_grid(text: str) -> Position:
    lines = [line for line in unicodedata.normalize("NFKC", text).splitlines() if _has_cells(line)]
    if len(lines) > 4 * MAX_SIDE:
        raise BadInput(f"there are {len(lines)} lines; the limit is {MAX_SIDE} cells a side")
    grid = [number for number, line in enumerate(lines) if not _is_words(line)]
    if not grid:
        raise BadInput("no grid was found; write a line for each row, such as 01F..")
    notes = lines[: grid[0]] + lines[grid[-1] + 1 :]
    for line in filter(_is_words, lines[grid[0] : grid[-1]]):
        raise BadInput(
            f"the line {line.strip()[:40]!r} interrupts the grid; move it above the grid"
        )
    rows = _without_headers(_split(_without_rules(lines[grid[0] : grid[-1] + 1])))
    position = Position(standard_rows(rows))
    for size in filter(None, map(_SIZE.search, notes)):
        if {int(size[1]), int(size[2])} != {position.width, position.height}:
            raise BadInput(
                f"the title says {size[0]}, but the grid is {position.width}×{position.height}; "
                "correct one of them"
            )
    return replace(position, mines=_total_in(notes))


def _has_cells(line: str) -> bool:
    return bool(line.strip(_DELIMITERS + ' "\x1a\ufeff'))


def _is_words(line: str) -> bool:
    """A title or a note. A row with one mistyped sign is not, so that it gets reported."""
    if _SIZE.fullmatch(line.strip(_DELIMITERS + ' "#')):
        return True
    words = re.findall(r"[^\W\d_]{2,}", line)
    strange = sum(letter not in SIGNS_IN_USE for word in words for letter in word)
    return strange >= 2 and not _is_a_run(list(line.strip()))


def _total_in(notes: Sequence[str]) -> int | None:
    totals = set()
    for note in notes:
        totals |= {int(size[3]) for size in _SIZE.finditer(note)}
        for match in _TOTAL.finditer(_SIZE.sub("", note)):
            if _LEFT_OVER.search(note):
                raise BadInput(f"{note.strip()[:40]!r} is not the total; write it as `mines: N`")
            totals.add(int(match[1] or match[2]))
    if len(totals) > 1:
        raise BadInput("the mine total is given twice, differently; keep one")
    return totals.pop() if totals else None


def _without_rules(lines: list[str]) -> list[str]:
    """A row of dashes is a ruled line, unless dashes are what the other rows use for hidden."""
    others = [line for line in lines if not _RULE.fullmatch(line)]
    if not others or any("-" in line for line in others):
        return [line for line in lines if line in others or not re.search(r"[^-\s|]|\|--", line)]
    return others


def _split(lines: list[str]) -> Rows:
    for delimiter in _DELIMITERS:
        if 2 * sum(delimiter in line.strip().strip("|") for line in lines) > len(lines):
            rows = [
                [field.strip().strip("\"'") for field in line.split(delimiter)] for line in lines
            ]
            if all(len(field) <= 3 for row in rows for field in row):
                return _without_empty_sides(rows)
    lines = [line.strip().strip("\"',;|│[]").strip() for line in lines]
    for skipped in (0, 1):
        labelled = [_LABELLED.fullmatch(line) for line in lines[skipped:]]
        if all(labelled) and _is_a_run([match[1] for match in labelled if match]):
            lines[skipped:] = [match[2] for match in labelled if match]
            break
    return [_cells_in(line) for line in lines]


def _cells_in(line: str) -> list[str]:
    fields = line.replace("|", " ").split()
    if len(fields) == 1:
        return [sign for sign in fields[0] if unicodedata.category(sign) != "Mn"]
    if max(map(len, fields), default=0) > 1 and not _is_a_run(fields) and "\ufe0f" not in line:
        raise BadInput(
            f"the spaces in {line[:40]!r} could be blank cells or only gaps; write 0 for a blank, "
            "and put a space between all cells or none"
        )
    return fields


def _without_empty_sides(rows: Rows) -> Rows:
    """Spreadsheets and tables pad with empty columns."""
    while all(row and not row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    while all(row and not row[0] for row in rows):
        rows = [row[1:] for row in rows]
    return rows


def _is_a_run(labels: Sequence[str]) -> bool:
    """Whether these count 0 1 2, 1 2 3 or a b c, either way. No true edge of a board does that."""
    labels, count = [label.lower().rstrip(":.)") for label in labels], len(labels)
    letters = [(chr(96 + n // 26) if n >= 26 else "") + chr(97 + n % 26) for n in range(count)]
    runs = [letters]
    for first in (0, 1):
        numbers = range(first, first + count)
        runs += [
            [str(n) for n in numbers],
            [str(n % 10) for n in numbers],
            [f"{n:02}" for n in numbers],
        ]
    return count > 1 and (labels in runs or labels[::-1] in runs)


def _without_headers(rows: Rows) -> Rows:
    def is_header(row: list[str]) -> bool:
        return _is_a_run(row) or (
            len(row) > 2 and not row[0].isdigit() and _is_a_run(row[1:]) and numbered
        )

    numbered = len(rows) > 2 and _is_a_run([row[0] for row in rows[1:] if row])
    if len(rows) > 1 and is_header(rows[0]):
        rows = rows[1:]
    if all(len(row) > 1 for row in rows) and _is_a_run([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    return rows
