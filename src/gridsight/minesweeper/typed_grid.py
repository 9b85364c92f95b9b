"""Reads a grid as people type it, or paste it from a spreadsheet, a forum or a chat.

No row or column is dropped unless it cannot be cells. What could mean two boards is refused.
"""

import re
from dataclasses import replace
from itertools import pairwise

from gridsight.core.errors import BadInput
from gridsight.core.typed_rows import refuse_uneven_gaps
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import MAX_SIDE, Position
from gridsight.minesweeper.typed_cells import (
    DELIMITERS,
    Rows,
    is_a_run,
    split_cells,
    without_headers,
)
from gridsight.minesweeper.typed_notes import (
    check_size,
    is_note,
    refuse_mistyped_rows,
    refuse_words_among_empty_cells,
    sizes_in,
    total_in,
)
from gridsight.minesweeper.typed_signs import DASHES, HIDDEN_SIGNS, plain_text, standard_rows

_MOST_LINES = 4 * MAX_SIDE
_LONGEST_LINE = 16 * MAX_SIDE
_NO_GRID = "no grid was found; write a line for each row, such as 01F.."
_RULE = re.compile(r"[-=+|:\s─┌┐└┘├┤┬┴┼]+|\s*```\w*\s*")
_DASHES_ALONE = re.compile(r"[-|\s]+")
_UNDER_A_HEADER = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?\s*")

NumberedLines = dict[int, str]
"""Lines by their numbers in the file, so that gaps can be seen and named."""


def parse_typed_grid(text: str) -> Position:
    """Gives the board that the text shows, or raises `BadInput` with what is unclear in it."""
    lines, notes = _grid_and_notes(_lines_of(plain_text(text)))
    lines = _without_rules(_without_table_head(lines))
    rows = split_cells(list(lines.values()))
    if any("" in row for row in without_headers(_without_empty_sides(rows))):
        refuse_words_among_empty_cells(notes)
    rows = _board_in(rows, sizes_in(notes))
    _refuse_gaps(lines, len(rows))
    position = Position(standard_rows(rows))
    refuse_mistyped_rows(notes, position.width)
    check_size(notes, position.width, position.height)
    return replace(position, mines=total_in(notes))


def _lines_of(text: str) -> NumberedLines:
    lines = {n: line for n, line in enumerate(text.splitlines(), 1) if line.strip(' "')}
    if len(lines) > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in lines.values()):
        raise BadInput(f"there is too much text; the limit is {MAX_SIDE} cells a side")
    return lines


def _is_empty(line: str) -> bool:
    return not line.strip(DELIMITERS + ' "')


def _grid_and_notes(lines: NumberedLines) -> tuple[NumberedLines, list[str]]:
    texts = list(lines.values())
    notes = {n: line for n, line in lines.items() if is_note(line, texts)}
    others = [n for n in lines if n not in notes]
    filled = [n for n in others if not (_is_empty(lines[n]) or _is_ruled(lines[n]))] or others
    if not filled:
        raise BadInput(_NO_GRID)
    for line in (notes[n] for n in notes if filled[0] < n < filled[-1]):
        raise BadInput(
            f"the line {line.strip()[:40]!r} interrupts the grid; move it above the grid"
        )
    above = max((n for n in notes if n < filled[0]), default=0)
    below = min((n for n in notes if n > filled[-1]), default=max(lines) + 1)
    return {n: lines[n] for n in others if above < n < below}, list(notes.values())


def _is_ruled(line: str) -> bool:
    """Says whether a line is surely a rule. Dashes alone might be hidden cells."""
    return bool(_RULE.fullmatch(line) and not _DASHES_ALONE.fullmatch(line)) and not _is_empty(line)


def _names_columns(line: str) -> bool:
    fields = re.findall(r'[^\s,;|"]+', line) or [""]
    after_a_corner = fields[0].isalpha() and len(fields) > 3 and is_a_run(fields[1:])
    return after_a_corner or is_a_run(fields) or is_a_run(list(line.strip()))


def _hides_with_other_than_dashes(lines: NumberedLines) -> bool:
    rows = (line for line in lines.values() if not (_RULE.fullmatch(line) or _names_columns(line)))
    signs = set("".join(rows))
    return signs.isdisjoint(DASHES) and not signs.isdisjoint(HIDDEN_SIGNS + "Xx")


def _without_table_head(lines: NumberedLines) -> NumberedLines:
    """Takes out the second line of a Markdown table, and the first if that is empty."""
    table = [n for n, line in lines.items() if not line.lstrip().startswith("```")]
    if len(table) < 3 or not _UNDER_A_HEADER.fullmatch(rule := lines[table[1]]):
        return lines
    head, *body = (lines[n] for n in table if n != table[1])
    surely = re.search("--|:", rule) or _is_empty(head) or _names_columns(head)
    if "|" not in head or (_DASHES_ALONE.fullmatch(head) and "--" in head):
        return lines
    if not (surely or _hides_with_other_than_dashes(lines)):
        raise BadInput(
            f"line {table[1]} could be hidden cells or the rule under a table's header; "
            "write . for hidden, or --- for a rule"
        )
    kept = dict(zip(table[2:], body, strict=True))
    return kept if _is_empty(head) else {table[1]: head} | kept


def _without_rules(lines: NumberedLines) -> NumberedLines:
    dashes_are_rules = _hides_with_other_than_dashes(lines)
    kept = {
        n: line
        for n, line in lines.items()
        if _is_empty(line) or not (_is_ruled(line) or (dashes_are_rules and _RULE.fullmatch(line)))
    }
    if not kept:
        raise BadInput(_NO_GRID)
    return kept


def _refuse_gaps(lines: NumberedLines, height: int) -> None:
    """Refuses two boards in one file. A spreadsheet's empty row is no gap, but cells."""
    numbers = [n for n, line in lines.items() if not _is_empty(line)][-height:]
    refuse_uneven_gaps(
        (a, b) for a, b in pairwise(numbers) if lines.keys().isdisjoint(range(a + 1, b))
    )


def _board_in(rows: Rows, sizes: list[tuple[int, int]]) -> Rows:
    """Decides whether empty outer rows and columns are a spreadsheet's padding, or cells."""
    inner = _without_empty_sides(rows)
    board = without_headers(inner)
    # Two labels each way could be the numbers around a lone opening.
    framed = (
        sum(map(len, board)) > 4 and len(board) < len(inner) and len(board[-1]) < len(inner[-1])
    )
    if framed or _has_no_empty_cells(board) or inner == rows:
        return board
    whole = without_headers(rows)
    width, height = max(map(len, whole)), len(whole)
    if standard_total(width, height) or {(width, height), (height, width)} & set(sizes):
        return whole
    raise BadInput(
        f"the empty outer rows or columns could be cells of a {width}×{height} board, or padding; "
        f"write {width}x{height} above the grid, or . for hidden and 0 for blank"
    )


def _without_empty_sides(rows: Rows) -> Rows:
    filled = [y for y, row in enumerate(rows) if any(row)]
    rows = rows[filled[0] : filled[-1] + 1] if filled else []
    columns = [x for row in rows for x, field in enumerate(row) if field]
    left, right = min(columns, default=0), max(columns, default=0) + 1
    return [row[left:right] for row in rows]


def _has_no_empty_cells(board: Rows) -> bool:
    """Says whether an empty field beyond this board could be neither hidden nor blank."""
    hidden = set(HIDDEN_SIGNS + "Xx*")
    signs = {sign for row in board for sign in row}
    if "" in signs or not (signs & hidden and all(board)):
        return False
    sides = (board[0], board[-1], [row[0] for row in board], [row[-1] for row in board])
    # A blank never touches a hidden cell.
    return not signs.isdisjoint("0Oo") or all(hidden.intersection(side) for side in sides)
