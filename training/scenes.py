"""Whole pictures for the lattice network: a board of either game or of neither, on a desktop."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.match3.sight.gem_classes import HOLE
from gridsight.vision.features import GEM, OUTSIDE, TILE
from training import clutter, icons, paint, surroundings
from training.damage import photographed
from training.gems.boards import UNLABELLED, backdrop, draw_board
from training.gems.sprites import CELL
from training.gems.themes import Theme
from training.paint import Picture
from training.positions import any_position
from training.puzzles import any_puzzle
from training.skins import any_skin
from training.surroundings import Edges

MARGIN = 3
"""Cells of window and desktop on every side of the board."""


@dataclass(frozen=True)
class Scene:
    image: NDArray[np.uint8]
    cells: NDArray[np.int8]
    """The lattice network's class for each cell, the margin included."""
    half_covered: NDArray[np.int8]
    """Whether a window's edge runs across a cell of the board."""


def any_scene(rng: Random) -> Scene:
    columns, rows = rng.randint(5, 11), rng.randint(5, 10)
    painter = rng.choices([_minesweeper, _match3, _other], [46, 32, 22])[0]
    picture, inside = painter(rng, columns, rows)
    cells = np.pad(inside.astype(np.int8), MARGIN, constant_values=OUTSIDE)
    pitch = len(picture) // len(cells)
    covered = _cover(rng, picture, pitch) if rng.random() < 0.15 else np.zeros(cells.shape)
    half = (cells > OUTSIDE) * np.where(np.abs(covered - 0.5) < 0.32, 1, UNLABELLED * (covered > 0))
    cells[(covered > 0.35) & (cells > OUTSIDE)] = UNLABELLED
    cells[covered > 0.65] = OUTSIDE
    if pitch > 28 or rng.random() < 0.2:
        pitch = rng.randint(14, 26)
        size = (cells.shape[1] * pitch, len(cells) * pitch)
        picture = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    return Scene(
        photographed(rng, picture, grey=painter is not _match3), cells, half.astype(np.int8)
    )


def _desktop(rng: Random, columns: int, rows: int, pitch: int) -> tuple[Picture, Edges]:
    width, height, edge = (
        (columns + 2 * MARGIN) * pitch,
        (rows + 2 * MARGIN) * pitch,
        MARGIN * pitch,
    )
    return clutter.anything(rng, height, width, pitch), (edge, edge, width - edge, height - edge)


def _minesweeper(rng: Random, columns: int, rows: int) -> tuple[Picture, np.ndarray]:
    skin = any_skin(rng)
    signs, pitch = any_position(rng, columns, rows), skin.size
    picture, board = _desktop(rng, columns, rows, pitch)
    own = skin.grout if skin.family in ("spaced", "css") else skin.hidden_colour
    paper = rng.choice([own, own, skin.open_colour, *[paint.surface_colour(rng)] * 2])
    unframed = skin.family in ("terminal", "emoji")
    if unframed:
        picture[:] = paper = skin.open_colour
    elif skin.family in ("checker", "plain", "strewn"):
        paper = paint.shade(paper, -rng.uniform(35, 80))
    if rng.random() < (0.3 if unframed else 0.9):
        surroundings.draw_window(rng, picture, board, pitch, paper)
    if rng.random() < 0.25:
        samples = [skin.tile(sign) for sign in "F*"]
        surroundings.draw_bar(rng, picture, board, pitch, skin.hidden_colour, samples)
    elif rng.random() < (0.2 if unframed else 0.55):
        surroundings.draw_frame(rng, picture, board, pitch, paper)
    if rng.random() < 0.06:
        surroundings.draw_side_buttons(rng, picture, board, pitch, paper)
    if rng.random() < (0.7 if skin.family == "terminal" else 0.03):
        surroundings.draw_indices(rng, picture, board, pitch)
    paint.paste(picture, skin.board(signs), board[0], board[1])
    for _ in range(rng.randint(5, 60) * (rng.random() < 0.03 + 0.3 * (skin.family == "checker"))):
        x, y = rng.randint(board[0], board[2] - pitch), rng.randint(board[1], board[3] - pitch)
        side = round(pitch * rng.uniform(0.3, 0.9))
        icons.draw(picture, icons.shard(rng, skin.hidden_colour), x, y, side, False)
    # Far from any mark, a board with no lines shows nothing of its pitch.
    marked = np.isin(
        signs, [s for s in set(signs.flat) if (skin.tile(s) != skin.tile(s)[0, 0]).any()]
    )
    seen = cv2.dilate(marked.astype(np.uint8), np.ones((5, 5), np.uint8)) | bool(skin.checker)
    return picture, np.where(seen, TILE, UNLABELLED)


def _match3(rng: Random, columns: int, rows: int) -> tuple[Picture, np.ndarray]:
    pitch, columns, rows = 24, min(columns, 9), min(rows, 8)
    picture, board = _desktop(rng, columns, rows, pitch)
    paper = paint.surface_colour(rng)
    if rng.random() < 0.5:
        picture = backdrop(rng, *picture.shape[:2])
        for _ in range(rng.randint(0, 12)):
            x, y = rng.randrange(picture.shape[1]), rng.randrange(len(picture))
            icon = rng.choice([icons.doodle(rng), icons.mine(rng, paper, paint.any_colour(rng))])
            icons.draw(picture, icon, x, y, round(pitch * rng.uniform(0.5, 2.5)), False)
    if rng.random() < 0.5:
        surroundings.draw_window(rng, picture, board, pitch, paper)
    if rng.random() < 0.15:
        surroundings.draw_side_panels(rng, picture, board, pitch)
    if rng.random() < 0.45:
        surroundings.draw_frame(
            rng, picture, board, pitch, rng.choice([paper, paint.any_colour(rng)])
        )
    left, top, right, bottom = surroundings.grown(board, *[pitch] * 4)
    well = picture[top:bottom, left:right]
    large = cv2.resize(well, ((columns + 2) * CELL, (rows + 2) * CELL))
    drawn = draw_board(rng, Theme(rng), large, 1, rng.choice([0.001, rng.uniform(0.01, 0.15)]))
    well[:] = cv2.resize(large, well.shape[1::-1], interpolation=cv2.INTER_AREA)
    if rng.random() < 0.35:
        samples = [well[pitch : 2 * pitch, x * pitch : (x + 1) * pitch].copy() for x in (1, 2, 3)]
        surroundings.draw_bar(rng, picture, board, pitch, paper, samples)
    return picture, np.where(drawn.classes == HOLE, OUTSIDE, GEM)


def _other(rng: Random, columns: int, rows: int) -> tuple[Picture, np.ndarray]:
    pitch = rng.choice([14, 16, 20, 24, 28])
    picture, board = _desktop(rng, columns, rows, pitch)
    if rng.random() < 0.4:
        picture = clutter.anything(rng, *picture.shape[:2], pitch, busy=True)
    else:
        surroundings.draw_window(rng, picture, board, pitch, paint.surface_colour(rng))
        paint.paste(picture, any_puzzle(rng, columns, rows, pitch), board[0], board[1])
    return picture, np.full((rows, columns), OUTSIDE)


def _cover(rng: Random, picture: Picture, pitch: int) -> np.ndarray:
    """Lays another window or a message over the scene, and gives the share of each cell hidden."""
    height, width = picture.shape[:2]
    across = round(pitch * rng.uniform(3, 12))
    down = round(pitch * rng.choice([rng.uniform(3, 12), rng.uniform(3, 12), rng.uniform(1, 3)]))
    left, top = rng.randint(0, width) - across // 2, rng.randint(0, height - down // 2) - down // 4
    window = clutter.anything(rng, down, across, pitch)
    if rng.random() < 0.5:
        window[[0, -1]] = window[:, [0, -1]] = paint.surface_colour(rng)
    paint.paste(picture, window, left, top)
    hidden = np.zeros((height, width), np.float32)
    paint.paste(hidden, np.ones((down, across), np.float32), left, top)
    return cv2.resize(hidden, (width // pitch, height // pitch), interpolation=cv2.INTER_AREA)
