"""A board's size and its number of kinds."""

import re
from typing import NamedTuple

from gridsight.core.errors import BadInput
from gridsight.match3.position import MAX_SIDE

SHORTEST_SIDE = 5
FEWEST_KINDS, MOST_KINDS = 4, 9


class Level(NamedTuple):
    width: int = 8
    height: int = 8
    kinds: int = 7

    def __str__(self) -> str:
        return f"{self.width}x{self.height}/{self.kinds}"


def parse_level(text: str | None) -> Level:
    if text is None:
        return Level()
    found = re.fullmatch(r"(\d{1,4})[x×*](\d{1,4})(?:/(\d{1,4}))?", "".join(text.lower().split()))
    if not found:
        raise BadInput(f"{text[:40]!r} is no match-3 level; write WxH/KINDS, such as 8x8/7")
    level = Level(*map(int, filter(None, found.groups())))
    if not SHORTEST_SIDE <= min(level[:2]) <= max(level[:2]) <= MAX_SIDE:
        raise BadInput(f"a board has {SHORTEST_SIDE} to {MAX_SIDE} gems a side; change --level")
    if not FEWEST_KINDS <= level.kinds <= MOST_KINDS:
        raise BadInput(f"a board has {FEWEST_KINDS} to {MOST_KINDS} kinds of gem; change --level")
    return level
