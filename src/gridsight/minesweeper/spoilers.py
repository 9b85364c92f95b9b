"""Reads a game posted in a chat, where each covered cell is a spoiler."""

import re
from dataclasses import replace

from gridsight.core.errors import BadInput
from gridsight.minesweeper.board_file import BoardFile, covered_over
from gridsight.minesweeper.position import DIGITS, HIDDEN, MINE
from gridsight.minesweeper.typed_notes import is_words
from gridsight.minesweeper.typed_signs import SQUARES

_CELL = re.compile(r"\|\|[ `]*([^\s|`])[ `]*\|\||>![ `]*([^\s`])[ `]*!<|([^\s`])")
_SIGNS = dict.fromkeys(SQUARES, "0") | dict.fromkeys("💣💥*Xx", MINE) | {n: n for n in DIGITS}


def has_spoilers(text: str) -> bool:
    """Says whether the text has spoilers, and not bars between cells of which some are empty."""
    if "||" not in text and ">!" not in text:
        return False
    cells = [cell for line in _grid_lines(text) for cell in _CELL.findall(line)]
    return any(not shown for *_, shown in cells) and all(shown != "|" for *_, shown in cells)


def parse_spoilers(text: str) -> BoardFile:
    """Keeps what the spoilers hide as the layout, so that the solver never sees it."""
    real, view = [], []
    for line in _grid_lines(text):
        cells = _CELL.findall(line)
        for sign in map("".join, cells):
            if sign not in _SIGNS:
                raise BadInput(f"{sign!r} among the spoilers is not a tile; use 0-8, and 💣")
        real.append("".join(_SIGNS["".join(cell)] for cell in cells))
        view.append("".join(_SIGNS[shown] if shown else HIDDEN for *_, shown in cells))
    board = covered_over(real)
    return replace(board, position=replace(board.position, rows=tuple(view)))


def _grid_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip(" \t`") and not is_words(line)]
