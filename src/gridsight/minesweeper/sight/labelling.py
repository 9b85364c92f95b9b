"""Names every tile of a board: by look first, then by what the rules allow."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image
from gridsight.minesweeper.position import BLUNDER, DIGITS, FLAG, HIDDEN, MINE, QUESTION, Position
from gridsight.minesweeper.sight.blanks import find_blanks
from gridsight.minesweeper.sight.masks import cells_of
from gridsight.minesweeper.sight.naming import EMPTY, SURE, Namer, among, best_names
from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, TILE_CLASSES
from gridsight.minesweeper.solver.analysis import fits
from gridsight.vision.clusters import cluster, pooled
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.images import cropped, resampled
from gridsight.vision.lattice import Lattice

_ALIKE = 12
_MOST_RESCUES, _MOST_CLOSE_UPS = 6, 40
_PLAIN_RING = 30
_CANDIDATE, _RIVAL = 0.25, 0.02
_SHIFTS = ((-1, -1), (-1, 1), (1, -1), (1, 1), (0, 2), (2, 0), (0, -2), (-2, 0))

Chances = NDArray[np.float32]


def label_tiles(
    image: Image, lattice: Lattice, tiles: Image, namer: Namer
) -> tuple[Position, Chances]:
    """The position, with no total, and the chances that each tile's name rests on."""
    labels, leaders = cluster(pooled(tiles, TILE_SIDE // 2), _ALIKE)
    chances, width = _second_opinions(tiles[leaders], namer), lattice.columns
    if lattice.pitch > TILE_SIDE:
        _look_closer(image, lattice, leaders, chances, namer)
    chances = chances[labels].reshape(-1, width, len(TILE_CLASSES))
    names = best_names(chances.reshape(len(tiles), -1))
    signs = names.signs.reshape(-1, width)
    # A small chance of being no tile at all counts for less than a rival name.
    confidence = names.confidence.reshape(signs.shape) + 0.5 * chances[..., -1]
    doubtful = (confidence < SURE) | (signs == NOT_A_TILE)
    if (mines := among(signs, MINE + BLUNDER)).sum() < min(doubtful.sum() / 2, 3):
        # Among much that is unreadable, a few blobs are more of the same and not a lost game.
        doubtful |= mines
    signs[doubtful] = NOT_A_TILE
    blank, undecided = find_blanks(signs, tiles)
    signs[blank], doubtful = "0", doubtful | undecided
    signs = np.where((signs == EMPTY) | doubtful, HIDDEN, signs)
    if namer.profile:
        taught = namer.profile.match(tiles).reshape(signs.shape)
        signs, doubtful = np.where(taught == "", signs, taught), doubtful & (taught == "")
    position = Position(tuple(map("".join, signs)), doubtful=cells_of(doubtful))
    if len(position.doubtful) <= _MOST_RESCUES and position.state != "lost":
        for x, y in sorted(position.doubtful):
            position = _settled_by_the_rules(position, (x, y), chances[y, x])
    return position, chances


def _second_opinions(tiles: Image, namer: Namer) -> Chances:
    """A tile that is unsure is looked at again from a little to each side."""
    chances = namer.chances(tiles)
    names = best_names(chances)
    unsure = np.flatnonzero((names.confidence < 0.9) | _marks_in_doubt(chances))
    if 0 < len(unsure) <= 40:
        padded = np.pad(tiles[unsure], ((0, 0), (2, 2), (2, 2), (0, 0)), "edge")
        views = [padded[:, 2 + y :, 2 + x :][:, :TILE_SIDE, :TILE_SIDE] for x, y in _SHIFTS]
        others = namer.chances(np.concatenate(views)).reshape(len(views), len(unsure), -1)
        chances[unsure] = (others.sum(axis=0) + 2 * chances[unsure]) / (len(views) + 2)
    return chances


def _look_closer(
    image: Image, lattice: Lattice, indices: list[int], chances: Chances, namer: Namer
) -> None:
    """Some games keep a small font however large their tiles. Mends `chances` for such digits."""
    names = best_names(chances)
    unnamed = np.flatnonzero((names.confidence < SURE) | (names.signs == NOT_A_TILE))
    for place in unnamed[:_MOST_CLOSE_UPS]:
        row, column = divmod(indices[place], lattice.columns)
        box = lattice.cell_box((column, row))
        middle = box.grown(-round(lattice.pitch / 4))
        ring = cropped(image, box.grown(-round(lattice.pitch / 8))).copy()
        inset = round(lattice.pitch * 0.18)
        ring[inset:-inset, inset:-inset] = ring[0, 0]
        if np.ptp(ring, axis=(0, 1)).max() < _PLAIN_RING:
            closer = namer.chances(resampled(cropped(image, middle), TILE_SIDE, TILE_SIDE)[None])[0]
            if closer.max() >= SURE and TILE_CLASSES[int(closer.argmax())] in DIGITS[1:]:
                chances[place] = closer


def _marks_in_doubt(chances: Chances) -> NDArray[np.bool_]:
    return chances[..., [TILE_CLASSES.index(FLAG), TILE_CLASSES.index(QUESTION)]].min(axis=-1) > 0.2


def _settled_by_the_rules(position: Position, cell: Cell, chances: Chances) -> Position:
    """Takes a likely digit if every other name that the tile might have is impossible."""
    named = chances[:-1] / chances[:-1].sum()
    options = {TILE_CLASSES[index] for index in np.flatnonzero(named >= _RIVAL)}
    if opened := _touches_a_blank(position, cell):
        options.discard(HIDDEN)
    elif chances[-1] >= _RIVAL:
        options.add(HIDDEN)
    possible = [
        (sign, trial) for sign in options if fits(trial := _with_sign(position, cell, sign))
    ]
    if len(possible) == 1 and possible[0][0] in (DIGITS if opened else DIGITS[1:]):
        sign, trial = possible[0]
        if named[TILE_CLASSES.index(sign)] >= _CANDIDATE:
            return trial
    return position


def _touches_a_blank(position: Position, cell: Cell) -> bool:
    return any(position[other] == "0" for other in position.neighbours(cell))


def _with_sign(position: Position, cell: Cell, sign: str) -> Position:
    x, y = cell
    rows = list(position.rows)
    rows[y] = rows[y][:x] + sign + rows[y][x + 1 :]
    return replace(position, rows=tuple(rows), doubtful=position.doubtful - {cell})
