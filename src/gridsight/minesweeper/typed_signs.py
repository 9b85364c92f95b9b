"""Works out what the signs in a typed grid mean. Programs disagree, so some mixes are refused."""

import re
import unicodedata

from gridsight.core.errors import BadInput
from gridsight.core.geometry import cell_name
from gridsight.minesweeper.board_file import miscounted
from gridsight.minesweeper.position import (
    BLUNDER,
    DIGITS,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION,
    Position,
)

DASHES = "-–—"
SQUARES = "□■▢▩▒█◻◼◽◾⬜⬛🟦🟩🟫🔲🔳"
HIDDEN_SIGNS = ".#_~HhUu·•" + DASHES + SQUARES

_FIXED = dict.fromkeys("FfPp!>⚑⚐🚩⛳", FLAG) | dict.fromkeys("💥❌", BLUNDER)
_FIXED |= {"💣": MINE, "❓": QUESTION, "❔": QUESTION}
SIGNS_IN_USE = frozenset([*HIDDEN_SIGNS, *_FIXED, *DIGITS, *"Xx?*"])

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_EMOJI_NAMES = dict(zip(_NUMBER_NAMES, DIGITS, strict=True)) | {
    "bomb": "💣", "boom": "💥", "x": "❌", "question": "❓", "triangular_flag_on_post": "🚩",
    "white_large_square": "⬜", "black_large_square": "⬛", "blue_square": "🟦",
}  # fmt: skip
_EMOJI_NAME = re.compile(f":({'|'.join(_EMOJI_NAMES)}):")
_UNSEEN = re.compile("[\ufe0e\ufe0f\u20e3\u200b\ufeff\x1a]")
"""These style an emoji or put a digit on a key; or an editor left them, and they do not show."""


def plain_text(text: str) -> str:
    """Gives the text with one character for each tile, however a chat or an editor wrote it."""
    text = _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).replace("│", "|")
    return "\n".join(_EMOJI_NAME.sub(lambda name: _EMOJI_NAMES[name[1]], text).splitlines())


def standard_rows(rows: list[list[str]]) -> tuple[str, ...]:
    """Gives the rows in a position's own signs."""
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if len(sign) > 1:
                raise BadInput(
                    f"{sign[:20]!r} at {cell_name((x, y))} is not a tile; use one sign a cell"
                )
    cells = [sign.upper() for row in rows for sign in row]
    used = set(cells)
    hidden = sorted(used & set(HIDDEN_SIGNS))
    meanings = _meanings(cells, hidden)
    board = Position(tuple("".join(meanings.get(s.upper(), s) for s in row) for row in rows))
    for sign in used & {"", "O"}:
        # Each of these could be something else, and a blank never touches a hidden cell.
        places = [
            (x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s.upper() == sign
        ]
        around = (board[other] for cell in places for other in board.neighbours(cell))
        if meanings[sign] == "0" and HIDDEN in around:
            raise _ambiguous(f"{repr(sign) if sign else 'an empty cell'} is not clearly a blank")
    if hidden and not board.count("0") and _hidden_may_be_blank(board):
        raise _ambiguous(f"{hidden[0]!r} could mean hidden, or blank with another sign for hidden")
    if MINE in used and not (hidden or board.count(HIDDEN + QUESTION + BLUNDER) or "💣" in used):
        return _with_stars_hidden(board)
    return board.rows


def _meanings(cells: list[str], hidden: list[str]) -> dict[str, str]:
    meanings = dict.fromkeys(hidden, HIDDEN) | _FIXED
    if len(hidden) > 1 and set(hidden) - set(DASHES):
        raise _ambiguous(f"both {hidden[0]!r} and {hidden[1]!r} could mean hidden")
    if BLUNDER in cells:
        meanings[BLUNDER] = _meaning_of_x(cells, bool(hidden))
    has_hidden = bool(hidden) or meanings.get(BLUNDER) == HIDDEN
    if "O" in cells:
        if not has_hidden:
            raise _ambiguous("'O' could mean blank or hidden")
        meanings["O"] = "0"
    if "" in cells:
        has_hidden |= QUESTION in cells
        if has_hidden == ("0" in cells or "O" in cells) and any(cells):
            raise _ambiguous("an empty cell could be blank or hidden")
        meanings[""] = "0" if has_hidden else HIDDEN
    return meanings


def _ambiguous(cause: str) -> BadInput:
    return BadInput(f"{cause}; write . for hidden, 0 for blank and F for a flag")


def _meaning_of_x(cells: list[str], has_hidden: bool) -> str:
    """Decides what X stands for.

    One X, or several beside shown mines and blanks, is a lost game; alone, X is hidden.
    """
    if not has_hidden and MINE not in cells:
        return HIDDEN
    if has_hidden and (cells.count(BLUNDER) == 1 or (MINE in cells and "0" in cells)):
        return BLUNDER
    raise _ambiguous("'x' could mean hidden, a flag or an exploded mine")


def _hidden_may_be_blank(board: Position) -> bool:
    """Says whether the hidden sign could be a blank, which never touches a covered cell or a
    mine."""
    around = (board[other] for cell in board.cells(HIDDEN) for other in board.neighbours(cell))
    return bool(board.count(QUESTION + MINE)) and {QUESTION, FLAG, MINE}.isdisjoint(around)


def _with_stars_hidden(board: Position) -> tuple[str, ...]:
    """Takes stars for hidden cells, unless they fit the numbers as mines."""
    if board.count(DIGITS) and not miscounted(board):
        raise _ambiguous("'*' could mean hidden or a mine")
    return tuple(row.replace(MINE, HIDDEN) for row in board.rows)
