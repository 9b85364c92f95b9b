"""Writes the opening book: races the likely moves in each position that often recurs."""

import json
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.position import DIGITS, HIDDEN, FirstClick, Position
from gridsight.minesweeper.solver.analysis import analyse
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.kernels.guess.book import MOST_OPENED
from gridsight.minesweeper.solver.kernels.self_play import Game
from gridsight.minesweeper.solver.kernels.state.workspace import (
    BOOK,
    MODELS,
    Workspace,
    load_book,
    load_models,
    prepare,
    set_effort,
    workspace_at,
)
from gridsight.minesweeper.solver.strategies import LOOK_AHEAD
from gridsight.minesweeper.tables.simulated import SimulatedTable
from training.guessing.examples import TUNING_SEED
from training.guessing.rollouts import Trial, score_games, score_guesses

# For each level: how many positions, and how many layouts in the first heat of a race.
_BUDGETS = {
    Level(30, 16, 99): (5, 3_000),
    Level(16, 16, 40): (6, 6_000),
    Level(9, 9, 10): (8, 12_000),
    Level(8, 8, 10): (10, 12_000),
}
_RUNNERS, _HEATS, _SAMPLED_GAMES = 8, 3, 3_000
_STANDARD_ERRORS = 2
_CHOOSER = replace(EFFORTS["max"], end_game_layouts=600, book=False)
_ROLLOUTS = replace(EFFORTS["fast"], book=False)

Entry = dict[str, Any]
Scorer = Callable[[list[Cell], int, int], np.ndarray]
"""From cells, the first layout and how many, to scores by layout and cell."""


def write_book(work: Path, jobs: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        chapters = list(pool.map(partial(_chapter, work), _BUDGETS))
    BOOK.write_text("".join(json.dumps(entry) + "\n" for chapter in chapters for entry in chapter))


def _chapter(work: Path, level: Level) -> list[Entry]:
    """Races a level's openings. Each race is logged, so that a run that is cut off resumes."""
    log, (positions, layouts) = work / "book-{}x{}.jsonl".format(*level), _BUDGETS[level]
    raced = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    while len(raced) < 2 + positions:
        if len(raced) < 2:
            entry = _race_first_clicks(level, ("safe", "opening")[len(raced)], layouts)
        else:
            entry = _race_guesses(_commonest(level, raced), layouts)
        raced.append(entry)
        log.write_text("".join(json.dumps(each) + "\n" for each in raced))
        print(entry, flush=True)
    return raced


def _race(position: Position, cells: list[Cell], layouts: int, score: Scorer) -> Entry:
    """Races the cells. The first, the solver's own choice, gives way only to a clear winner."""
    leads, played = np.zeros((0, len(cells))), 0
    for heat in range(_HEATS):
        scores = score(cells, played, layouts << heat)
        leads, played = np.vstack([leads, scores - scores[:, :1]]), played + len(scores)
        rivals = 1 + np.argsort(-leads.mean(axis=0)[1:])
        kept = [0, *rivals[: max(len(rivals) // 2, 1)]]
        cells, leads = [cells[index] for index in kept], leads[:, kept]
    gain, error = leads[:, 1].mean(), leads[:, 1].std() / played**0.5
    wins = gain > _STANDARD_ERRORS * error
    return {
        "level": [position.width, position.height, position.mines],
        "first_click": position.first_click,
        "numbers": _numbers(position),
        "best": list(cells[int(wins)]),
        "gain": round(gain, 5) if wins else 0,
        "layouts": played,
    }


def _numbers(position: Position) -> list[list[int]]:
    return [[x, y, int(position[x, y])] for x, y in position.cells(DIGITS)]


def _race_first_clicks(level: Level, rule: FirstClick, layouts: int) -> Entry:
    solver, game = Workspace().solver, Game.zeroed()
    set_effort(solver, _ROLLOUTS)
    game.width, game.height, game.total = level
    solver.opens_a_zero = rule == "opening"

    def score(cells: list[Cell], first: int, count: int) -> np.ndarray:
        scores = np.zeros((len(cells), count))
        for cell, row in zip(cells, scores, strict=True):
            entry = {"level": level, "first_click": rule, "numbers": [], "best": cell}
            load_book(solver, [json.dumps(entry)])
            score_games(solver, game, TUNING_SEED, first, row)
        return scores.T

    cells = [(0, 0), (1, 0), (2, 2)]
    if rule == "opening":
        cells = [(2, 2), (3, 3), (3, 2), (2, 3), (4, 3), (4, 2), (2, 1)]
        cells[:2] = cells[1::-1] if level.width > 16 else cells[:2]
    blank = Position((HIDDEN * level.width,) * level.height, level.mines, rule)
    return _race(blank, cells, layouts, score)


def _race_guesses(position: Position, layouts: int) -> Entry:
    analysis, solver, trial = (
        analyse(position, _CHOOSER),
        workspace_at(_CHOOSER).solver,
        Trial.zeroed(),
    )
    listed = solver.weighed.cells[: min(solver.weighed.count, _RUNNERS)].tolist()
    indices = dict.fromkeys([analysis.pick.cell, *listed, analysis.pick.safest])
    prepare(trial.solver)
    load_models(trial.solver, MODELS)
    set_effort(trial.solver, _ROLLOUTS)

    def score(cells: list[Cell], _: int, count: int) -> np.ndarray:
        scores = np.zeros((count, len(cells)))
        score_guesses(solver, trial, np.array([analysis.index(cell) for cell in cells]), scores)
        return scores

    return _race(position, [analysis.cell(index) for index in indices], layouts, score)


def _commonest(level: Level, raced: list[Entry]) -> Position:
    """Gives the commonest forced guess when the book so far is followed under classic rules."""
    book = {str(e["numbers"]): tuple(e["best"]) for e in raced if e["first_click"] == "safe"}
    analysed = cache(partial(analyse, effort=_CHOOSER))
    table, seen = SimulatedTable.at_level(level, TUNING_SEED), Counter[Position]()
    for _ in range(_SAMPLED_GAMES):
        table.restart()
        while not (now := table.observe()).result and now.position.count(DIGITS) <= MOST_OPENED:
            cell = book.get(str(_numbers(now.position)))
            if cell is None and analysed(now.position).layer == LOOK_AHEAD:
                seen[now.position] += 1
            table.perform(Move(OPEN, (cell or analysed(now.position).best,)))
    return seen.most_common(1)[0][0]
