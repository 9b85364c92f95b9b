"""Times the solver beside ms-toollib, in one run: whole games, and exact probabilities.

pip install ms-toollib==1.5.20
python -m benchmarks.solver_speed [POSITIONS.jsonl.gz]
"""

import argparse
import gzip
import json
import random
import statistics
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import ms_toollib

from benchmarks.figures import rate
from gridsight.core.series import Series
from gridsight.minesweeper import Position
from gridsight.minesweeper.position import neighbours
from gridsight.minesweeper.simulator import simulator_for
from gridsight.minesweeper.solver.analysis import chances_in

WIDTH, HEIGHT, MINES = 30, 16, 99
PEER_GAMES = 1_000
OUR_GAMES = {"safest-cell": 40_000, "fast": 20_000, "normal": 4_000, "max": 600}
ROUNDS = 5
"""The players take turns, so that a busy spell on the machine slows them alike."""
THEIR_HIDDEN = 10

around = cache(partial(neighbours, width=WIDTH, height=HEIGHT))


def peer_wins(seed: int) -> bool:
    """Plays from a corner, opening every cell that ms-toollib finds safe, or else the safest."""
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    mines = set(random.Random(seed).sample(cells[1:], MINES))
    board, hidden, waiting = [[THEIR_HIDDEN] * WIDTH for _ in range(HEIGHT)], set(cells), [(0, 0)]
    while mines.isdisjoint(waiting):
        while waiting:
            if (cell := waiting.pop()) in hidden:
                hidden.remove(cell)
                board[cell[1]][cell[0]] = number = len(mines.intersection(around(cell)))
                waiting += [] if number else around(cell)
        if len(hidden) == MINES:
            return True
        chances, _ = ms_toollib.cal_probability_onboard(board, MINES)
        waiting = [(x, y) for x, y in hidden if chances[y][x] == 0]
        waiting = waiting or [min(hidden, key=lambda c: (chances[c[1]][c[0]], len(around(c))))]
    return False


def time_games() -> None:
    seconds, wins = dict.fromkeys(["ms-toollib", *OUR_GAMES], 0.0), 0
    for turn in range(ROUNDS):
        start = time.process_time()
        wins += sum(map(peer_wins, range(turn, PEER_GAMES, ROUNDS)))
        seconds["ms-toollib"] += time.process_time() - start
        for player, games in OUR_GAMES.items():
            simulator = simulator_for(Series("minesweeper", player=player, seed=1000))
            seconds[player] += simulator.play(turn * games // ROUNDS, games // ROUNDS).cpu_seconds
    baseline = PEER_GAMES / seconds["ms-toollib"]
    print(
        f"ms-toollib, safest cell: {baseline:.1f} games a CPU-second; won {rate(wins, PEER_GAMES)}"
    )
    for player, games in OUR_GAMES.items():
        speed = games / seconds[player]
        print(f"{player}: {speed:,.1f} games a CPU-second, {speed / baseline:.2f}× that")


def microseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1e6 * (time.perf_counter() - start)


def time_probabilities(path: Path) -> None:
    """Times each solver from Python, with the position already in the form that it takes."""
    ours, theirs = [], []
    with gzip.open(path, "rt") as lines:
        for case in map(json.loads, lines):
            position = Position(case["rows"], case["mines"])
            board = [[int(s) if s.isdigit() else THEIR_HIDDEN for s in row] for row in case["rows"]]
            peer = partial(ms_toollib.cal_probability_onboard, board, case["mines"])
            for times, work in ((ours, partial(chances_in, position)), (theirs, peer)):
                times.append(statistics.median(microseconds(work) for _ in range(ROUNDS)))
    for name, summary in (("median", statistics.median), ("mean", statistics.mean)):
        us, them = summary(ours), summary(theirs)
        print(f"probabilities, {name}: {us:.0f} µs against {them:.0f} µs, {them / us:.1f}× as fast")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, nargs="?")
    if positions := parser.parse_args().positions:
        time_probabilities(positions)
    time_games()
