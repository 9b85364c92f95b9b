"""Turns a person's corrections of a few tiles into a profile."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.screen import Image
from gridsight.core.screenshot import MarkedGrid
from gridsight.minesweeper.position import SIGNS, Position
from gridsight.minesweeper.sight import profiles
from gridsight.minesweeper.sight.reader import Candidate, judge_all
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.finder import find_grids_in_photo
from gridsight.vision.marked_grids import screenshot_of
from gridsight.vision.similarity import cluster

_WORDS = {"hidden": ".", "blank": "0", "flag": "F", "question": "?", "mine": "*", "exploded": "X"}


def parse_corrections(texts: Sequence[str]) -> dict[Cell, str]:
    corrections = {}
    for text in texts:
        match = re.fullmatch(r"\[?(\d{1,4}) *, *(\d{1,4})\]? *= *(\S+)", text.strip())
        sign = match and _WORDS.get(match[3].lower(), match[3].upper())
        if not match or sign not in set(SIGNS):
            raise BadInput(
                f"{text[:40]!r} is no correction; write COLUMN,ROW=TILE, where TILE is 1 to 8, "
                + ", ".join(_WORDS)
            )
        corrections[int(match[1]), int(match[2])] = str(sign)
    return corrections


def _clusters_of(candidate: Candidate) -> tuple[Image, np.ndarray, list[int]]:
    tiles = candidate.lattice.tiles(candidate.grid.image, TILE_SIDE)
    return tiles, *cluster(profiles.template_of(tiles), profiles.SAME_TEMPLATE * 0.7)


def _cell(index: int, position: Position) -> Cell:
    return index % position.width, index // position.width


def tiles_to_ask_about(candidate: Candidate) -> list[Cell]:
    """Gives one cell for each kind of tile that is in doubt, the commonest first."""
    _, labels, leaders = _clusters_of(candidate)
    by_size = np.argsort(-np.bincount(labels), kind="stable")
    cells = [_cell(leaders[label], candidate.position) for label in by_size]
    return [cell for cell in cells if cell in candidate.position.doubtful]


def teach(
    image: Image, corrections: dict[Cell, str], name: str, marked: MarkedGrid | None = None
) -> Path:
    """Adds to the profile `name`. Tiles that were read surely are kept too: they are how the
    profile knows its own skin."""
    path = profiles.profile_path(name)
    earlier = profiles.load_profile(path) if path.exists() else None
    grids = screenshot_of(image, marked).search(find_grids_in_photo)
    candidate = next(iter(judge_all(grids, None, named=True)), None)
    if candidate is None:
        raise NoBoard("no grid of tiles is in view to learn from; crop the picture to the board")
    position, (tiles, labels, leaders) = candidate.position, _clusters_of(candidate)
    taught: dict[int, Cell] = {}
    for cell, sign in corrections.items():
        if not position.holds(cell):
            raise BadInput(
                f"{cell_name(cell)} is off the {position.width}×{position.height} board; "
                "columns and rows count from 0"
            )
        twin = taught.setdefault(labels[cell[1] * position.width + cell[0]], cell)
        if corrections[twin] != sign:
            raise BadInput(
                f"{cell_name(twin)} and {cell_name(cell)} look the same but were named "
                "differently; check both against `gridsight doctor`'s picture"
            )
    lesson = profiles.Profile(
        name,
        tuple(corrections.values()),
        tiles[[y * position.width + x for x, y in corrections]].reshape(-1, *tiles.shape[1:]),
    )
    recalled = lesson.match(tiles)
    lessons = list(zip(earlier.signs, earlier.tiles, strict=True)) if earlier else []
    for label, index in enumerate(leaders):
        cell = _cell(index, position)
        sign = corrections[taught[label]] if label in taught else str(recalled[index])
        if sign or cell not in position.doubtful:
            lessons.append((sign or position[cell], tiles[index]))
    lessons += zip(lesson.signs, lesson.tiles, strict=True)
    latest = {tile.tobytes(): (sign, tile) for sign, tile in lessons}.values()
    signs, pictures = zip(*latest, strict=True)
    return profiles.save_profile(profiles.Profile(name, signs, np.stack(pictures)))


def teach_skin(
    image: Image, corrections: Sequence[str], name: str, marked: MarkedGrid | None = None
) -> Path:
    """Teaches from corrections as they are typed, such as `3,0=flag`."""
    return teach(image, parse_corrections(corrections), name, marked)
