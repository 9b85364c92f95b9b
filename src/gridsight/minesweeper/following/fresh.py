"""Knows a fresh board by its sameness, whatever its tiles look like."""

import re

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.refusals import Fault
from gridsight.core.screen import Image
from gridsight.minesweeper.position import HIDDEN, MAX_SIDE, Position
from gridsight.minesweeper.sight.naming import Namer
from gridsight.minesweeper.sight.profiles import Profile
from gridsight.minesweeper.sight.reader import NO_BOARD, Candidate, judge_all
from gridsight.vision.candidates import boards_among, missing_part
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.finder import find_grids
from gridsight.vision.grids import Grid
from gridsight.vision.lattice import Lattice
from gridsight.vision.similarity import cluster, thumbnails

_NAMES_THE_GAME = re.compile(
    r"mine ?sweep|\bk?mines\b|d[eé]mineur|buscaminas|сапёр|сапер|扫雷|지뢰", re.I
)
_ALIKE, _SHORTEST_SIDE = 24, 5


def fresh_position(image: Image, lattice: Lattice) -> Position | None:
    """Gives a board of hidden cells, if its tiles are alike or alternate as on a chessboard."""
    middles = lattice.tiles(image, TILE_SIDE)[:, 4:-4, 4:-4]
    labels = cluster(thumbnails(middles, 4), _ALIKE)[0].reshape(lattice.rows, lattice.columns)
    on_black = np.indices(labels.shape).sum(axis=0) % 2 == 0
    if any(len(np.unique(labels[squares])) > 1 for squares in (on_black, ~on_black)):
        return None
    return Position((HIDDEN * lattice.columns,) * lattice.rows)


def boards_to_play(
    picture: Image, title: str, named: bool, mines: int | None, learned: Profile | None
) -> list[Candidate]:
    """Gives the boards in a window, or raises `NoBoard`.

    Where the user has `named` the window, or its title names the game, a uniform grid is a fresh
    board. Elsewhere it could be a spreadsheet.
    """
    grids = find_grids(picture)
    candidates = judge_all(grids, mines, named=True, learned=learned)
    try:
        return boards_among(candidates, NO_BOARD)
    except NoBoard as problem:
        refused = problem.refusal and problem.refusal.fault in (Fault.PAUSED, Fault.WRONG_TOTAL)
        if refused or not (named or _NAMES_THE_GAME.search(title)):
            raise
        for grid in filter(_is_whole, grids):
            if position := fresh_position(grid.image, grid.lattice):
                return [Candidate(grid, position, Namer())]
        raise


def _is_whole(grid: Grid) -> bool:
    sides = grid.lattice.columns, grid.lattice.rows
    return min(sides) >= _SHORTEST_SIDE and max(sides) <= MAX_SIDE and not missing_part(grid)
