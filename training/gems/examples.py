"""Labelled examples for the network that finds a board of gems, and the one that reads it."""

from random import Random

import cv2
import numpy as np

from gridsight.match3.sight.gem_classes import GEM_SIDE
from gridsight.vision.features import SCENE_CELL
from training import clutter, icons, paint
from training.examples import SCENE_SIDE, Examples, crop, wrong_view
from training.gems.boards import backdrop, draw_board
from training.gems.sprites import CELL
from training.gems.themes import Theme
from training.scenes import any_position, framed_board, photographed
from training.skins import Skin

BOARD_SIDE = 5
"""Cells a side of one example for the gem network."""
OFFSET_UNIT = 100

_MARGIN = 3


def gem_examples(rng: Random) -> Examples:
    """Boards of one theme. The labels are each cell's class and kind, and whether colour alone
    tells the kinds apart."""
    theme, images, labels = Theme(rng), [], []
    for _ in range(2):
        picture = backdrop(rng, *[(BOARD_SIDE + 2) * CELL] * 2)
        board = draw_board(rng, theme, picture, 1, rng.uniform(0.15, 0.6))
        zoom = rng.choice([1, 1, rng.uniform(0.6, 1)])
        small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        x, y = (1 + rng.gauss(0, 0.025) for _ in "xy")
        edges = (x, y, x + BOARD_SIDE, y + BOARD_SIDE)
        box = [(edge + rng.gauss(0, 0.015)) * CELL * zoom for edge in edges]
        images.append(crop(photographed(rng, small), box, BOARD_SIDE * GEM_SIDE))
        labels.append([board.classes, board.kinds, np.full_like(board.kinds, theme.by_colour)])
    return np.stack(images), np.array(labels, np.int8)


def board_examples(rng: Random) -> Examples:
    """Views of one scene. The labels are whether each cell is one of a board's, and how far
    across and down the true cell lies from it."""
    rows, columns = rng.randint(6, 9), rng.randint(6, 9)
    cells = np.zeros((rows + 2 * _MARGIN, columns + 2 * _MARGIN), np.int8)
    if rng.random() < 0.2:
        picture = _decoy(rng, rows, columns)
    else:
        picture = _surroundings(rng, rows, columns)
        draw_board(rng, Theme(rng), picture, _MARGIN, rng.uniform(0.01, 0.15))
        cells[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = 1
        if rng.random() < 0.12:
            picture *= np.kron(cells, np.ones((CELL, CELL), np.int8))[..., None]
    image = photographed(
        rng, cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    )
    views, labels = [], np.zeros((10, 3, SCENE_SIDE, SCENE_SIDE), np.int8)
    for number, label in enumerate(labels):
        x, y = (rng.randint(0, length - SCENE_SIDE) for length in cells.shape[::-1])
        box = list(wrong_view(rng, x, y))
        if number < 6:
            errors = [
                np.clip(
                    rng.uniform(-0.16, 0.16) + np.array([rng.gauss(0, 0.05), rng.gauss(0, 0.05)]),
                    -0.2,
                    0.2,
                )
                for _ in "xy"
            ]
            (left, right), (top, bottom) = errors
            box = [x + left, y + top, x + SCENE_SIDE + right, y + SCENE_SIDE + bottom]
            box = [round(edge * CELL / 2) / (CELL / 2) for edge in box]
            shares = (np.arange(SCENE_SIDE) + 0.5) / SCENE_SIDE
            middles = [box[axis] + shares * (box[axis + 2] - box[axis]) for axis in (0, 1)]
            label[0] = cells[y : y + SCENE_SIDE, x : x + SCENE_SIDE]
            label[1] = np.round(OFFSET_UNIT * (0.5 - middles[0] % 1))
            label[2] = np.round(OFFSET_UNIT * (0.5 - middles[1] % 1))[:, None]
        views.append(crop(image, [edge * CELL / 2 for edge in box], SCENE_SIDE * SCENE_CELL))
    return np.stack(views), labels


def _decoy(rng: Random, rows: int, columns: int) -> paint.Picture:
    if rng.random() < 0.4:
        position = any_position(rng, columns, rows)
        return framed_board(rng, Skin(rng, CELL), position, _MARGIN).picture
    height, width = ((length + 2 * _MARGIN) * CELL for length in (rows, columns))
    # A grid of icons looks like a board; the reader tells them apart by their kinds.
    painter = rng.choice([each for each in clutter.PAINTERS if each is not clutter.icon_grid])
    return painter(rng, height, width, CELL)


def _surroundings(rng: Random, rows: int, columns: int) -> paint.Picture:
    """A desktop, a window with its ornaments, and the board's frame."""
    height, width = ((length + 2 * _MARGIN) * CELL for length in (rows, columns))
    picture = clutter.anything(rng, height, width, rng.choice([CELL, rng.randint(12, 40)]))
    left, top, right, bottom = (
        round(
            CELL * (_MARGIN - rng.choice([0, rng.uniform(0, 1), rng.uniform(0, _MARGIN), _MARGIN]))
        )
        for _ in "ltrb"
    )
    window = picture[top : height - bottom, left : width - right]
    window[:] = backdrop(rng, *window.shape[:2])
    for _ in range(rng.randint(0, 14)):
        x, y = rng.randrange(width), rng.randrange(height)
        if rng.random() < 0.5:
            clutter.button(rng, picture, x, y, rng.randint(14, CELL), paint.surface_colour(rng))
        else:
            icon = rng.choice(
                [icons.doodle(rng), icons.mine(rng, paint.grey(99), paint.any_colour(rng))]
            )
            icons.draw(picture, icon, x, y, round(CELL * rng.uniform(0.5, 2.5)), False)
    edge, gap = _MARGIN * CELL, rng.choice([0, rng.randint(0, CELL // 2)])
    if rng.random() < 0.6:
        outer = edge - gap - rng.randint(1, 10)
        paint.fill(picture, (outer, outer, width - outer, height - outer), paint.any_colour(rng))
    well = picture[edge - gap : gap - edge, edge - gap : gap - edge]
    well[:] = backdrop(rng, *well.shape[:2]) if rng.random() < 0.7 else cv2.blur(well, (61, 61))
    return picture
