"""The rule sets, one TOML file each."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gridsight.core.errors import BadInput

PLAIN, BLITZ, SWEETS = "plain", "blitz", "sweets"
NAMES = tuple(sorted(path.stem for path in Path(__file__).parent.glob("*.toml")))


@dataclass(frozen=True)
class Rules:
    name: str
    titles: tuple[str, ...] = ()
    """Words in a window's title that stand for these rules."""
    specials: bool = False
    """There are flames, stars, hypercubes and multipliers."""
    sweets: bool = False
    """There are row, column, bomb and colour pieces, and blockers and locks break."""
    pair_cross: tuple[int, ...] = (0,)
    pair_square: tuple[int, ...] = (0,)
    """The width of the cross and of the square that two special pieces clear when they are swapped,
    by how many of the two are bombs."""
    swaps_while_falling: bool = False
    balanced_refill: bool = False
    """Half of the new gems are of the rarest kind, and none is of the commonest."""
    dead_board_ends: bool = False

    gem_points: int = 0
    triple_points: int = 0
    """Each gem of a line after its second pays this."""
    step_points: int = 0
    line_points: int = 0
    """These two are paid k times over in the k-th step of a cascade."""
    flame_points: int = 0
    star_points: int = 0
    cube_points: int = 0
    """These three are for the special gem that a line of four, two lines that cross, and a line of
    five make, beside what the lines pay."""
    blast_points: int = 0
    obstacle_points: int = 0
    """Each blocker or lock that is broken pays this."""
    multiplier_points: int = 0
    """A multiplier that is collected pays this times its value."""
    multiplier_gems: tuple[int, ...] = (0,)
    """Gems that one move must clear to earn each multiplier, from ×2."""

    moves: int = 0
    """The limit on a game's moves, if it has one."""
    seconds: float = 50
    swap_seconds: float = 1
    step_seconds: float = 0
    """A simulated game's length, and the time that a swap and each step of its cascade take."""
    last_hurrah: bool = False
    speed_points: tuple[int, ...] = (0,)
    speed_seconds: float = 0
    """The bonus for each move of a chain, and the longest gap that keeps the chain."""
    blazing_moves: int = 0
    blazing_seconds: float = 0


@cache
def rules_named(name: str) -> Rules:
    if (key := name.strip().lower()) not in NAMES:
        raise BadInput(f"no rules are called {name[:40]!r}; use {', '.join(NAMES)}")
    fields = tomllib.loads(Path(__file__).with_name(f"{key}.toml").read_text("utf-8"))
    return Rules(key, **{k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()})  # type: ignore[arg-type]


def rules_for(title: str, has_specials: bool, has_sweets: bool = False) -> Rules:
    """Gives the rules that a game most likely plays by."""
    for rules in map(rules_named, NAMES):
        if any(word in title.lower() for word in rules.titles):
            return rules
    if has_sweets:
        return rules_named(SWEETS)
    return rules_named(BLITZ if has_specials else PLAIN)
