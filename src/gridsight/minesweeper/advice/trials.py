"""The fixed positions on which advice is scored. `training.guessing.trials` makes them."""

import json
from functools import cache
from pathlib import Path

from gridsight.core.advice import SOLVER, Trial
from gridsight.minesweeper.advice.prompt import candidates
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.analysis import chances_in
from gridsight.minesweeper.solver.answer import solve

TRIALS = Path(__file__).with_name("trials.jsonl")


@cache
def load_trials() -> list[Trial]:
    return [_trial(line) for line in TRIALS.read_text().splitlines()]


def _trial(line: str) -> Trial:
    stored = json.loads(line)
    position = Position(stored["rows"], stored["mines"])
    to_win = {(x, y): wins / stored["layouts"] for x, y, wins in stored["wins"]}
    chances, own = chances_in(position), solve(position).best
    assert own
    offered = candidates(position, chances, own)
    lowest = chances[offered[0][::-1]] + 1e-9
    baselines = {
        SOLVER: (own,),
        "a safest cell": tuple(cell for cell in to_win if chances[cell[::-1]] <= lowest),
        "any candidate": tuple(offered),
        "any hidden cell": tuple(to_win),
    }
    return Trial(stored["level"], position, to_win, baselines)
