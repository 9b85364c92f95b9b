"""Reads the lines of words around a typed grid, which may give its size and its total."""

import re
from collections.abc import Sequence

from gridsight.core.errors import BadInput
from gridsight.minesweeper.typed_cells import DELIMITERS, is_a_run
from gridsight.minesweeper.typed_signs import SIGNS_IN_USE

_SIZE = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?: ?[x×/] ?(\d{1,5}))?(?!\d)", re.IGNORECASE)
_NUMBER = r"(\d+(?:[.,]\d+)*)"
_COUNT = re.compile(
    rf"\b(?:mines|bombs)\b[\s:=,;|\"*]*{_NUMBER}(?![\d/x×])"
    rf"|(?<![\d/x×]){_NUMBER} (?:mines?|bombs?)\b",
    re.IGNORECASE,
)
_LEFT_OVER = re.compile(r"\b(left|remain\w*|to go)\b", re.IGNORECASE)
_END_OF_CLAUSE = re.compile(r"[,;.()|\t]| [-–—] ")
_BESIDE_A_TOTAL = re.compile(
    r"total|in|all|with|has|number|of|the|a|an|board|game|minesweeper"
    r"|beginner|intermediate|expert|custom|easy|medium|hard",
    re.IGNORECASE,
)
_FIELD = re.compile(r'[^\s,;|"]+')
_DECORATION = '\t,;| "#'


def is_words(line: str) -> bool:
    """Says whether a line is a title or a note, and not a row with one kind of strange sign."""
    strange = (set(word.lower()) - SIGNS_IN_USE for word in re.findall(r"[^\W\d_]{2,}", line))
    return any(len(letters) > 1 for letters in strange) and not is_a_run(list(line.strip()))


def is_note(line: str, lines: Sequence[str]) -> bool:
    """Says whether a line is words or a size. Among rows with x for hidden, `1x2x1` is a row."""
    if not _SIZE.fullmatch(line.strip(_DECORATION)):
        return is_words(line)
    alike = sum(len(other) == len(line) and "x" in other.lower() for other in lines)
    return alike < 2


def refuse_mistyped_rows(notes: Sequence[str], width: int) -> None:
    """Stops a first or last row with a word in it from being dropped as a title."""
    for note in notes:
        cells = _FIELD.findall(note)
        cells = list(cells[0]) if len(cells) == 1 else cells
        tiles = sum(cell in SIGNS_IN_USE and not cell.isalpha() for cell in cells)
        known = _is_understood(note, cells[1:])
        if len(cells) - width in (0, 1) and 2 * tiles >= len(cells) and not known:
            raise _title_or_row(note)


def refuse_words_among_empty_cells(notes: Sequence[str]) -> None:
    """Stops a row such as `,,NaN,,` from being dropped as a title, where empty fields are cells."""
    for note in notes:
        if note[0] in DELIMITERS and not _is_understood(note, _FIELD.findall(note)):
            raise _title_or_row(note)


def _is_understood(note: str, labels: Sequence[str]) -> bool:
    """Says whether a note gives a count or a size, or its `labels` name the columns."""
    return bool(_COUNT.search(note) or _SIZE.search(note)) or is_a_run(labels)


def _title_or_row(note: str) -> BadInput:
    return BadInput(
        f"the line {note.strip()[:40]!r} could be a title or a mistyped row; "
        "correct it or remove it"
    )


def sizes_in(notes: Sequence[str]) -> list[tuple[int, int]]:
    """Gives each size that the notes mention, as it is written."""
    return [(int(size[1]), int(size[2])) for note in notes for size in _SIZE.finditer(note)]


def check_size(notes: Sequence[str], width: int, height: int) -> None:
    """Refuses a grid whose title gives another size. People write the two sides in either order."""
    for note in notes:
        for size in _SIZE.finditer(note):
            # A sentence may speak of a part of the board, such as a 2x2 box.
            of_the_board = size[3] or size[0] == note.strip(_DECORATION)
            if of_the_board and {int(size[1]), int(size[2])} != {width, height}:
                raise BadInput(
                    f"the title says {size[0]}, but the grid is {width}×{height}; "
                    "correct one of them"
                )


def total_in(notes: Sequence[str]) -> int | None:
    """Gives the total. A count that might be of something else, such as mines left, is refused."""
    totals = set()
    for note in notes:
        totals |= {int(size[3]) for size in _SIZE.finditer(note) if size[3]}
        for count in _COUNT.finditer(_SIZE.sub("", note)):
            number = count[1] or count[2]
            if not (re.fullmatch(r"\d{1,9}", number) and _is_the_total(count)):
                raise BadInput(
                    f"{note.strip()[:40]!r} is not the total, or not clearly; "
                    "write that as `mines: N`, or remove the line"
                )
            totals.add(int(number))
    if len(totals) > 1:
        raise BadInput("the mine total is given twice, differently; keep one")
    return totals.pop() if totals else None


def _is_the_total(count: re.Match[str]) -> bool:
    before = _END_OF_CLAUSE.split(count.string[: count.start()])[-1]
    after = _END_OF_CLAUSE.split(count.string[count.end() :])[0]
    words = re.findall(r"[^\W\d_]+", f"{before} {after}")
    return all(map(_BESIDE_A_TOTAL.fullmatch, words)) and not _LEFT_OVER.search(count.string)
