"""The positions on which picks are scored: the two bundled sets, and a user's own.

`training.guessing.trials` makes the guesses, and `training.deductions` the deductions.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from gridsight.core.advice import Task, Trial
from gridsight.core.errors import BadInput
from gridsight.minesweeper.advice.deductions import deduction_trial
from gridsight.minesweeper.advice.guesses import guess_trial, valued_trial
from gridsight.minesweeper.position import DIGITS, FLAG, HIDDEN, QUESTION, Position
from gridsight.minesweeper.solver.choice import prove
from gridsight.minesweeper.solver.efforts import SAFEST_CELL
from gridsight.minesweeper.solver.kernels.state.board import SAFE, UNDECIDED
from gridsight.minesweeper.solver.valuing.values import obstacle

TRIALS = Path(__file__).with_name("trials.jsonl")
DEDUCTIONS = Path(__file__).with_name("deductions.jsonl")


@cache
def load_trials(task: Task = Task.GUESSES) -> list[Trial]:
    if task is Task.GUESSES:
        return [_valued_trial(line) for line in TRIALS.read_text().splitlines()]
    stored = map(json.loads, DEDUCTIONS.read_text().splitlines())
    return [deduction_trial(Position(each["rows"], each["mines"])) for each in stored]


def task_of(position: Position) -> Task:
    position = _as_scored(position)
    if position.doubtful:
        raise BadInput("a pick cannot be scored while cells are in doubt; correct them")
    if not position.count(DIGITS):
        raise BadInput("no cell is open, so there is nothing to go by; leave it out")
    over = BadInput("this game is over; leave it out")
    if position.state != "playing":
        raise over
    proofs = prove(position, SAFEST_CELL, chances_wanted=False)
    if proofs.covered(SAFE):
        return Task.DEDUCTIONS
    if not proofs.covered(UNDECIDED):
        raise over
    if why_not := obstacle(position):
        raise BadInput(why_not)
    return Task.GUESSES


def trial_of(position: Position, task: Task) -> Trial:
    position = _as_scored(position)
    return guess_trial(position) if task is Task.GUESSES else deduction_trial(position)


def _as_scored(position: Position) -> Position:
    """Takes off the marks and an assumed total, since either may be wrong."""
    rows = tuple(row.replace(FLAG, HIDDEN).replace(QUESTION, HIDDEN) for row in position.rows)
    return replace(position.without_assumption(), rows=rows, mines_assumed=False)


def _valued_trial(line: str) -> Trial:
    stored = json.loads(line)
    to_win = {(x, y): wins / stored["layouts"] for x, y, wins in stored["wins"]}
    return valued_trial(stored["level"], Position(stored["rows"], stored["mines"]), to_win)
