"""Reads a screenshot with no memory: find, name, check."""

from dataclasses import dataclass, replace

import numpy as np

from gridsight.core.errors import NoBoard
from gridsight.core.screen import Image
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import HIDDEN, MAX_SIDE, ImpossiblePosition, Position
from gridsight.minesweeper.sight.blanks import find_blanks
from gridsight.minesweeper.sight.masks import cells_of
from gridsight.minesweeper.sight.naming import EMPTY, SURE, Namer, best_names
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE
from gridsight.minesweeper.solver.analysis import analyse, fits
from gridsight.vision.clusters import cluster, pooled
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.finder import find_grids
from gridsight.vision.lattice import Lattice

_CONVINCING_GRID = 0.85
_FEWEST_CELLS = 25
_MOST_DOUBT = 0.1
_ALIKE = 12


@dataclass(frozen=True)
class Sighting:
    position: Position
    lattice: Lattice


def read_screenshot(image: Image, mines: int | None = None) -> Sighting:
    """The one board in the picture. Raises `NoBoard` for none, or for several."""
    sightings = find_boards(image, mines)
    if len(sightings) > 1:
        places = " and ".join(",".join(map(str, one.lattice.box)) for one in sightings)
        raise NoBoard(f"there are {len(sightings)} boards, at {places}; crop the picture to one")
    return sightings[0]


def find_boards(image: Image, mines: int | None = None) -> list[Sighting]:
    """Every board in the picture. With none, raises `NoBoard` about the likeliest grid."""
    sightings: list[Sighting] = []
    refusals: list[NoBoard] = []
    namer = Namer()
    for lattice, score in find_grids(image):
        taken = any(not one.lattice.box.overlap(lattice.box.grown(-4)).empty for one in sightings)
        sized = lattice.columns * lattice.rows >= _FEWEST_CELLS
        if taken or score < _CONVINCING_GRID or not sized:
            continue
        try:
            sightings.append(Sighting(read_board(image, lattice, mines, namer), lattice))
        except NoBoard as refusal:
            refusals.append(refusal)
    if sightings:
        return sightings
    raise next(iter(refusals), NoBoard("no Minesweeper board is in view; show the whole board"))


def read_board(image: Image, lattice: Lattice, mines: int | None, namer: Namer) -> Position:
    """The position on a known lattice. Raises `NoBoard` unless it is a possible one."""
    grid = f"the {lattice.columns}×{lattice.rows} grid at {','.join(map(str, lattice.box))}"
    if max(lattice.columns, lattice.rows) > MAX_SIDE:
        raise NoBoard(f"{grid} is past the limit of {MAX_SIDE} cells a side")
    position = _name_tiles(lattice.tiles(image, TILE_SIDE), lattice, namer)
    if len(position.doubtful) > _MOST_DOUBT * position.width * position.height:
        raise NoBoard(f"{grid} does not look like Minesweeper; uncover the board, or enlarge it")
    standard = standard_total(position.width, position.height)
    if mines is not None and mines > position.width * position.height:
        raise NoBoard(f"{grid} cannot hold {mines} mines; correct --mines")
    totalled = replace(position, mines=standard if mines is None else mines)
    if totalled.state == "lost" or fits(totalled):
        return totalled
    try:
        # A custom game may have a standard size.
        return analyse(position if mines is None else totalled).position
    except ImpossiblePosition as conflict:
        raise NoBoard(f"{grid} is covered, cut off or misread, since {conflict}") from None


def _name_tiles(tiles: Image, lattice: Lattice, namer: Namer) -> Position:
    shape = (lattice.rows, lattice.columns)
    labels, leaders = cluster(pooled(tiles, TILE_SIDE // 2), _ALIKE)
    names = best_names(namer.chances(tiles[leaders])[labels])
    signs = names.signs.reshape(shape)
    doubtful = (names.confidence.reshape(shape) < SURE) | (signs == NOT_A_TILE)
    signs[doubtful] = NOT_A_TILE
    signs[find_blanks(signs, tiles)] = "0"
    signs = np.where((signs == EMPTY) | doubtful, HIDDEN, signs)
    return Position(tuple(map("".join, signs)), doubtful=cells_of(doubtful))
