"""Board sizes, and the mine totals that go with the standard ones."""

import re
from typing import NamedTuple

from gridsight.core.errors import BadInput
from gridsight.minesweeper.position import MAX_SIDE


class Level(NamedTuple):
    width: int
    height: int
    mines: int


LEVELS = {
    "beginner": Level(9, 9, 10),
    "intermediate": Level(16, 16, 40),
    "expert": Level(30, 16, 99),
}

# The classic beginner board, expert on its side, and Google's three.
_ALSO_STANDARD = [(8, 8, 10), (16, 30, 99), (10, 8, 10), (18, 14, 40), (24, 20, 99)]
_TOTALS = {(width, height): mines for width, height, mines in [*LEVELS.values(), *_ALSO_STANDARD]}


def standard_total(width: int, height: int) -> int | None:
    return _TOTALS.get((width, height))


def level_name(level: Level) -> str:
    named = (name for name, standard in LEVELS.items() if standard == level)
    return next(named, "{}x{}/{}".format(*level))


def parse_level(text: str) -> Level:
    """Parses a level's name, or WxH/M."""
    text = text.strip().lower()
    if text in LEVELS:
        return LEVELS[text]
    match = re.fullmatch(r"(\d{1,9}) *[x×] *(\d{1,9}) */ *(\d{1,9})", text)
    if not match:
        raise BadInput(
            f"no level is called {text!r}; use {', '.join(LEVELS)} or WxH/M, as 20x12/35"
        )
    level = Level(*map(int, match.groups()))
    if not all(1 <= side <= MAX_SIDE for side in level[:2]):
        raise BadInput(f"the level {text} is out of range; use 1 to {MAX_SIDE} cells a side")
    if not 0 < level.mines < level.width * level.height:
        raise BadInput(f"the level {text} needs a mine and a safe cell; change the number of mines")
    return level
