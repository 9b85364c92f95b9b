"""Works out what the signs in a typed grid mean. Programs disagree, so some mixes are refused."""

from gridsight.core.errors import BadInput
from gridsight.core.geometry import cell_name
from gridsight.minesweeper.position import BLUNDER, FLAG, HIDDEN, MINE, QUESTION, neighbours

_HIDDEN_SIGNS = ".#_-–—~HhUu□■▢▩▒█◻◼⬜⬛🟦·•"
_FLAG_SIGNS = "FfPp!>⚑⚐🚩"
_MINE_SIGNS = "*💣"

SIGNS_IN_USE = frozenset(_HIDDEN_SIGNS + _FLAG_SIGNS + _MINE_SIGNS + "Xx?")


def standard_rows(rows: list[list[str]]) -> tuple[str, ...]:
    rows = [[sign.rstrip("\ufe0f") for sign in row] for row in rows]
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if len(sign) > 1:
                raise BadInput(
                    f"{sign!r} at {cell_name((x, y))} is not a tile; use one sign a cell"
                )
    cells = [sign.upper() for row in rows for sign in row]
    hidden = sorted(set(cells) & set(_HIDDEN_SIGNS))
    meanings = dict.fromkeys(hidden, HIDDEN) | dict.fromkeys(_FLAG_SIGNS, FLAG)
    meanings |= dict.fromkeys(_MINE_SIGNS, MINE)
    if len(hidden) > 1 and set(hidden) - set("-–—"):
        raise _ambiguous(f"both {hidden[0]!r} and {hidden[1]!r} could mean hidden")
    if BLUNDER in cells:
        meanings[BLUNDER] = _meaning_of_x(cells, bool(hidden))
    if "" in cells:
        has_hidden = bool(hidden) or meanings.get(BLUNDER) == HIDDEN or QUESTION in cells
        if has_hidden == ("0" in cells):
            raise _ambiguous("an empty cell could be blank or hidden")
        meanings[""] = "0" if has_hidden else HIDDEN
    standard = tuple("".join(meanings.get(s.upper(), s) for s in row) for row in rows)
    if (
        hidden
        and QUESTION in cells
        and not {"0", ""} & set(cells)
        and _hidden_may_be_blank(standard)
    ):
        raise _ambiguous(f"{hidden[0]!r} could mean hidden, or blank with '?' for hidden")
    return standard


def _ambiguous(cause: str) -> BadInput:
    return BadInput(f"{cause}; write . for hidden, 0 for blank and F for a flag")


def _meaning_of_x(cells: list[str], has_hidden: bool) -> str:
    """One X, or several beside shown mines and blanks, is a lost game; alone, X is hidden."""
    if not has_hidden and MINE not in cells:
        return HIDDEN
    if (cells.count(BLUNDER) == 1 and has_hidden) or (
        MINE in cells and "0" in cells and has_hidden
    ):
        return BLUNDER
    raise _ambiguous("'x' could mean hidden, a flag or an exploded mine")


def _hidden_may_be_blank(rows: tuple[str, ...]) -> bool:
    """A blank never touches a covered cell."""
    width, height = min(map(len, rows)), len(rows)
    return not any(
        rows[j][i] in QUESTION + FLAG
        for y in range(height)
        for x in range(width)
        if rows[y][x] == HIDDEN
        for i, j in neighbours((x, y), width, height)
    )
