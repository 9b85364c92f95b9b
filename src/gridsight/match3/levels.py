"""A board's size, its number of kinds, and its shape if it has one."""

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
    name: str = ""
    layout: tuple[str, ...] = ()
    """The rows of a shaped level: `.` a gem, `!` a locked one, `-` a hole and `#` a blocker."""

    def __str__(self) -> str:
        return self.name or f"{self.width}x{self.height}/{self.kinds}"


LOCK_SIGN = "!"
_LAYOUTS = {
    "courtyard": """
        --.....--
        -.......-
        .........
        ....#....
        ...#-#...
        ....#....
        .........
        -.......-
        --.....--
    """,
    "quarry": """
        ........
        ........
        ........
        ........
        ........
        #......#
        ###..###
        ########
    """,
    "vault": """
        .........
        .........
        ..!...!..
        -.......-
        -..!.!..-
        -.......-
        ..!...!..
        .........
        ##.....##
    """,
}
_SHAPED_KINDS = 6
SHAPED_LEVELS = tuple(_LAYOUTS)


def parse_level(text: str | None) -> Level:
    if text is None:
        return Level()
    if (name := text.strip().lower()) in _LAYOUTS:
        layout = tuple(_LAYOUTS[name].split())
        return Level(len(layout[0]), len(layout), _SHAPED_KINDS, name, layout)
    found = re.fullmatch(r"(\d{1,4})[x×*](\d{1,4})(?:/(\d{1,4}))?", "".join(text.lower().split()))
    if not found:
        raise BadInput(
            f"{text[:40]!r} is no match-3 level; write WxH/KINDS, such as 8x8/7, "
            f"or one of {', '.join(SHAPED_LEVELS)}"
        )
    level = Level(int(found[1]), int(found[2]), int(found[3] or Level().kinds))
    if not SHORTEST_SIDE <= min(level[:2]) <= max(level[:2]) <= MAX_SIDE:
        raise BadInput(f"a board has {SHORTEST_SIDE} to {MAX_SIDE} gems a side; change --level")
    if not FEWEST_KINDS <= level.kinds <= MOST_KINDS:
        raise BadInput(f"a board has {FEWEST_KINDS} to {MOST_KINDS} kinds of gem; change --level")
    return level
