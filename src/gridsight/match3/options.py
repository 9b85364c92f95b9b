"""Match-3's options. Each is declared here and nowhere else."""

from dataclasses import dataclass
from typing import Annotated, Literal

from gridsight.core.options import BENCH, PLAY, READ, SOLVE, WATCH, GameOptions, Option
from gridsight.core.places import DEALT_BY_US
from gridsight.match3.levels import SHAPED_LEVELS, parse_level
from gridsight.match3.rules import NAMES, PLAIN, rules_named

_RULE_SETS = (PLAIN, *(name for name in NAMES if name != PLAIN))


@dataclass(frozen=True, kw_only=True)
class Options(GameOptions):
    level: Annotated[
        str | None,
        Option(
            "Level",
            f"WxH/KINDS, or a shaped level: {', '.join(SHAPED_LEVELS)}.",
            (PLAY, WATCH, BENCH),
            places=DEALT_BY_US,
            check=parse_level,
            usual=("8x8/7", "6x6/5", "10x10/7", "12x12/7", *SHAPED_LEVELS),
            example="9x9/6",
            deals=True,
            prominent=True,
        ),
    ] = None
    rules: Annotated[
        str | None,
        Option(
            "Rules",
            f"One of {', '.join(_RULE_SETS)}.",
            (PLAY, WATCH, BENCH, SOLVE, READ),
            check=rules_named,
            usual=_RULE_SETS,
            inferred=True,
        ),
    ] = None
    read: Annotated[
        Literal["pixels"] | None,
        Option("Read a page by", "A page is always read by pixels.", (PLAY,), in_settings=False),
    ] = None
