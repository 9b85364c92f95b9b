"""Turns stored positions into the models' inputs, with the solver's own code."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gridsight.core.compiled.kernels import entry_kernel
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.guess.cell_features import CELL_FEATURES, SAFETY
from gridsight.minesweeper.solver.kernels.guess.outcome_features import NEW_MINES_SHOWN
from gridsight.minesweeper.solver.kernels.guess.rounds import value_of
from gridsight.minesweeper.solver.kernels.guess.shortlist import draw_up
from gridsight.minesweeper.solver.kernels.guessing import find_chances
from gridsight.minesweeper.solver.kernels.proving import (
    Tiles,
    deduce,
    load_tiles,
    prove_by_counting,
)
from gridsight.minesweeper.solver.kernels.state.workspace import Solver, Workspace, set_effort
from training.guessing.shards import Shard

_SHORTLIST = 20
"""The cells that the quick model learns from, in each position."""


@entry_kernel
def _set_up(solver: Solver, tiles: Tiles, total: int, length: int) -> None:
    load_tiles(solver, tiles, total)
    deduce(solver, False)
    prove_by_counting(solver)
    find_chances(solver)
    list_live_numbers(solver.board, solver.probe.frontier.live)
    draw_up(solver.board, solver.counter, solver.chances, solver.shortlist, length)


@entry_kernel
def _look_at(solver: Solver, cell: int, deep: bool) -> tuple[float, int]:
    return value_of(solver, cell, deep), solver.outlook.outcomes


def _workspace(models: Path) -> Workspace:
    space = Workspace(models)
    set_effort(space.solver, EFFORTS["normal"])
    return space


def _positions(space: Workspace, shard: Shard, length: int) -> Iterator[int]:
    for row, (width, height, total) in enumerate(shard["levels"].tolist()):
        bordered = shard["tiles"][row, : (width + 2) * (height + 2)].reshape(-1, width + 2)
        _set_up(space.solver, bordered[1:-1, 1:-1].astype(np.uint8), total, length)
        yield row


def describe_outcomes(models: Path, path: Path) -> Shard:
    """Gives the value models a row for each outcome of each cell that was measured."""
    space, shard = _workspace(models), dict(np.load(path))
    its_shares, its_features = space.solver.outlook.shares, space.solver.outlook.features
    outcomes, features = np.zeros(shard["cells"].shape, np.int64), []
    shares, seen = [], []
    for row in _positions(space, shard, EFFORTS["normal"].shortlist):
        for place, cell in enumerate(np.trim_zeros(shard["cells"][row]).tolist()):
            outcomes[row, place] = count = _look_at(space.solver, cell, True)[1]
            shares.append(its_shares[:count].astype(np.float32))
            features.append(its_features[:count].astype(np.float16))
            seen.append(_shares_seen(its_features[:count], shard["shown"][row, place]))
    rows = {"shares": shares, "seen": seen, "features": features}
    kept = {"outcomes": outcomes, "scores": shard["scores"], "levels": shard["levels"]}
    return kept | {name: np.concatenate(parts) for name, parts in rows.items()}


def _shares_seen(features: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """Gives each outcome's share of the rollouts, times the cell's safety.

    To predict with these, and not the true shares, takes the luck of the first number out.
    """
    counts = np.add.reduceat(shown, features[:, NEW_MINES_SHOWN].astype(np.int64), dtype=np.float32)
    return counts * features[0, SAFETY] / max(counts.sum(), 1)


def value_shortlists(models: Path, path: Path) -> Shard:
    """Gives the quick model each position's shortlist, and the value model's view of it."""
    space, shard = _workspace(models), dict(np.load(path))
    ranking, its_features = space.solver.shortlist.ranking, space.solver.outlook.features
    values = np.zeros((len(shard["levels"]), _SHORTLIST), np.float32)
    features = np.zeros((*values.shape, CELL_FEATURES), np.float16)
    for row in _positions(space, shard, _SHORTLIST):
        for place, cell in enumerate(ranking.cells[: ranking.count].tolist()):
            values[row, place] = _look_at(space.solver, cell, False)[0]
            features[row, place] = its_features[0, :CELL_FEATURES]
    return {"values": values, "features": features}
