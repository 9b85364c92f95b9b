"""Plays the efficient style on seeded boards: python -m benchmarks.efficiency [GAMES] [SEED]

Efficiency is a won board's 3BV over the clicks that were made, flags and chords included.
"""

import sys
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from gridsight.bench.statistics import mean_interval
from gridsight.core.events import Event, GameEnded, Observed
from gridsight.core.loop import Loop
from gridsight.core.series import Series
from gridsight.core.table import Result
from gridsight.minesweeper.coach.bbbv import bbbv_parts
from gridsight.minesweeper.coach.uncovering import uncovered
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.players import create_player
from gridsight.minesweeper.simulator import Simulator, simulator_for

_PLAIN_GAMES = 200


class Outcome(NamedTuple):
    guesses: int
    efficiency: float | None
    """None for a lost game."""


def play(simulator: Simulator, number: int, options: Options) -> Outcome:
    latest: dict[type, Event] = {}
    table, _ = simulator.replay(number)
    Loop(table, create_player(options), [lambda event: latest.update({type(event): event})]).run()
    ending, seen = latest[GameEnded], latest[Observed]
    if ending.result is not Result.WON:
        return Outcome(ending.guesses, None)
    return Outcome(ending.guesses, len(bbbv_parts(uncovered([seen.position], []))) / ending.moves)


def _mean(outcomes: Sequence[Outcome]) -> str:
    won = [each.efficiency for each in outcomes if each.efficiency]
    low, high = mean_interval(won) or (0, 0)
    return f"{fmean(won):.1%} ({low:.1%}-{high:.1%}) on {len(won):,} won of {len(outcomes):,}"


def main(games: int = 2000, seed: int = 1000) -> None:
    simulator = simulator_for(Series("minesweeper", {"level": "expert"}, seed=seed))
    outcomes = [play(simulator, number, Options(style="efficient")) for number in range(games)]
    usual = simulator.play(0, games)
    differ = sum(bool(a.efficiency) != b for a, b in zip(outcomes, usual.results, strict=True))
    guesses = sum(each.guesses for each in outcomes)
    print(f"Efficient: {_mean(outcomes)}, with {guesses:,} guesses.")
    print(f"`bench` won {sum(usual.results):,} with {usual.guesses:,} guesses; {differ} differ.")
    plain = [play(simulator, number, Options()) for number in range(min(games, _PLAIN_GAMES))]
    print(f"Plain: {_mean(plain)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
