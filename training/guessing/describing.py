"""Turns stored positions into the models' inputs, with the solver's own code."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gridsight.core.compiled.kernels import entry_kernel
from gridsight.minesweeper.solver.efforts import EFFORTS
from gridsight.minesweeper.solver.kernels.counting.frontier import list_live_numbers
from gridsight.minesweeper.solver.kernels.guess.cell_features import CELL_FEATURES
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


@entry_kernel
def _set_up(solver: Solver, tiles: Tiles, total: int) -> None:
    load_tiles(solver, tiles, total)
    deduce(solver, False)
    prove_by_counting(solver)
    find_chances(solver)
    list_live_numbers(solver.board, solver.probe.frontier.live)
    draw_up(solver.board, solver.counter, solver.chances, solver.shortlist, _SHORTLIST)


@entry_kernel
def _look_at(solver: Solver, cell: int, deep: bool) -> tuple[float, int]:
    return value_of(solver, cell, deep), solver.outlook.outcomes


def _workspace(models: Path) -> Workspace:
    space = Workspace(models)
    set_effort(space.solver, EFFORTS["normal"])
    return space


def _positions(space: Workspace, shard: Shard) -> Iterator[int]:
    for row, (width, height, total) in enumerate(shard["levels"].tolist()):
        bordered = shard["tiles"][row, : (width + 2) * (height + 2)].reshape(-1, width + 2)
        _set_up(space.solver, bordered[1:-1, 1:-1].astype(np.uint8), total)
        yield row


def describe_outcomes(models: Path, path: Path) -> Shard:
    """Gives the value models a row for each outcome of each cell that was measured."""
    space, shard = _workspace(models), dict(np.load(path))
    its_shares, its_features = space.solver.outlook.shares, space.solver.outlook.features
    outcomes, shares, features = np.zeros(shard["cells"].shape, np.int64), [], []
    for row in _positions(space, shard):
        for place, cell in enumerate(np.trim_zeros(shard["cells"][row]).tolist()):
            outcomes[row, place] = count = _look_at(space.solver, cell, True)[1]
            shares.append(its_shares[:count].astype(np.float32))
            features.append(its_features[:count].astype(np.float16))
    rows = {"shares": np.concatenate(shares), "features": np.concatenate(features)}
    return rows | {"outcomes": outcomes, "scores": shard["scores"]}


def value_shortlists(models: Path, path: Path) -> Shard:
    """Gives the quick model each position's shortlist, and the value model's view of it."""
    space, shard = _workspace(models), dict(np.load(path))
    ranking, its_features = space.solver.shortlist.ranking, space.solver.outlook.features
    values = np.zeros((len(shard["levels"]), _SHORTLIST), np.float32)
    features = np.zeros((*values.shape, CELL_FEATURES), np.float16)
    for row in _positions(space, shard):
        for place, cell in enumerate(ranking.cells[: ranking.count].tolist()):
            values[row, place] = _look_at(space.solver, cell, False)[0]
            features[row, place] = its_features[0, :CELL_FEATURES]
    return {"values": values, "features": features}
