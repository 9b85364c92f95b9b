"""Plays a seeded series for `bench`."""

import time
from dataclasses import dataclass, replace
from pathlib import Path

from gridsight import __version__
from gridsight.core.advice import SOLVER
from gridsight.core.compiled.fingerprint import digest
from gridsight.core.errors import BadInput
from gridsight.core.loop import play_games
from gridsight.core.player import Player
from gridsight.core.series import Batch, Series, summed
from gridsight.core.table import Table
from gridsight.match3.answer import GREEDY, load_search
from gridsight.match3.levels import parse_level
from gridsight.match3.players import player_named
from gridsight.match3.position import Position
from gridsight.match3.rules import PLAIN, SWEETS, rules_named
from gridsight.match3.tables.simulated import SimulatedTable

_PACKAGE = Path(__file__).parent
_SHAPES_THE_MOVES = (
    "search/*.py", "search/*.json", "search/*.bitcode", "rules/*.py", "rules/*.toml",
    "tables/simulated.py", "levels.py",
)  # fmt: skip


def simulator_for(series: Series) -> "Simulator":
    """Checks the series, and fills in its defaults."""
    player = SOLVER if series.player is None else series.player.strip()
    player_named(player, series.effort)
    level = parse_level(series.options.get("level"))
    rules = rules_named(series.options.get("rules", SWEETS if level.layout else PLAIN))
    if level.layout and not rules.sweets:
        raise BadInput(f"the level {level} is played by the {SWEETS} rules; leave out --rules")
    options = {**series.options, "level": str(level), "rules": rules.name}
    return Simulator(replace(series, options=options, player=player, scored=True))


@dataclass(frozen=True)
class Simulator:
    series: Series

    @property
    def batch_size(self) -> int:
        return 10 if {self.series.player, self.series.effort} & {GREEDY, "fast"} else 1

    def engine(self) -> str:
        return f"{__version__}+{digest(_PACKAGE, *_SHAPES_THE_MOVES)[:10]}"

    def play(self, first: int, count: int) -> Batch:
        load_search(max(parse_level(self.series.options["level"])[:2]))
        table, player = self.replay(first)
        start = time.thread_time()
        games = play_games(table, player, count)
        scores, strategies = tuple(g.score or 0 for g in games), summed(g.strategies for g in games)
        return Batch(first, scores, 0, strategies, time.thread_time() - start, self.engine())

    def replay(self, number: int) -> tuple[Table[Position], Player[Position]]:
        series = self.series
        rules, level = rules_named(series.options["rules"]), parse_level(series.options["level"])
        table = SimulatedTable(rules, level, series.seed or 0, number)
        return table, player_named(series.player or SOLVER, series.effort)
