"""Plays vast boards to the last cell through `solve`, for the slowest move and the peak memory.

python -m benchmarks.large_boards [--effort max]

A guess on a mine is forgiven: the nearest safe cell is opened in its place. Not for Windows.
"""

import argparse
import math
import random
import resource
import sys
import time
from functools import partial

from gridsight.core.player import Move
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.position import HIDDEN
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.tables.simulated import SimulatedTable


def play(level: Level, effort: str, seed: int) -> None:
    start = Position((HIDDEN * level.width,) * level.height, level.mines)
    mines = frozenset(random.Random(seed).sample(list(start.cells(HIDDEN))[1:], level.mines))
    table, seconds, forgiven, sampled = SimulatedTable(start, None, mines), [], 0, 0
    while not (seen := table.observe()).result:
        began = time.perf_counter()
        answer = solve(seen.position, effort)
        seconds.append(time.perf_counter() - began)
        cells, sampled = answer.safe or [answer.best], sampled + (not answer.exact)
        if not answer.safe and answer.best in mines:
            clear = set(seen.position.cells(HIDDEN)) - mines
            cells, forgiven = (
                [min(sorted(clear), key=partial(math.dist, answer.best))],
                forgiven + 1,
            )
        for cell in cells:
            table.perform(Move(OPEN, (cell,)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )
    print(
        f"{start}: {seen.result} in {len(seconds)} turns, {forgiven} forgiven, {sampled} sampled; "
        f"slowest {max(seconds):.2f} s, all {sum(seconds):.0f} s; peak memory {peak:.0f} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    load_solver()
    for level in (Level(100, 100, 2000), Level(200, 200, 8000)):
        play(level, options.effort, options.seed)
