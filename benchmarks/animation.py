"""Plays the animated skin at hard, through its animation.

python -m benchmarks.animation --games 50
"""

import argparse

from benchmarks.figures import rate, spread
from gridsight.core.control import Control
from gridsight.core.events import Event, GameEnded
from gridsight.core.loop import Loop
from gridsight.core.table import Result
from gridsight.minesweeper.following.follower import MinesweeperFollower
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.tables.first_click import FirstClickLearner
from gridsight.screens.following.table import ScreenTable
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target
from harness.pages import open_bundled


def measure(count: int, seed: int) -> None:
    events: list[Event] = []
    control = Control()
    with open_bundled("minesweeper", seed, skin="meadow") as page:
        table = ScreenTable(Guard(page.as_screen(), control), Target(), MinesweeperFollower())
        Loop(FirstClickLearner(table, "opening"), SolverPlayer(), [events.append], control).run(
            count
        )
    games = [event for event in events if isinstance(event, GameEnded)]
    wins = [game for game in games if game.result is Result.WON]
    losses = [game.last_move for game in games if game.result is Result.LOST]
    print(f"won {rate(len(wins), len(games))}")
    print(f"  losses not on a declared guess: {sum(not (m and m.move.guess) for m in losses)}")
    print(f"  a win: {spread([game.seconds for game in wins], 's')}")
    for stage in ("observe", "decide", "act"):
        print(f"    {stage}: {spread([game.spent[stage] for game in wins], 's')}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    measure(options.games, options.seed)
