"""Whole pictures: a position in a random skin, inside a window, on a desktop."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from training import clutter, icons, paint
from training.paint import Picture
from training.skins import Skin

Edges = tuple[int, int, int, int]


@dataclass(frozen=True)
class Scene:
    picture: Picture
    board: Edges
    """Left, top, right and bottom of the tiles, in pixels."""


def any_position(rng: Random, width: int, height: int) -> list[str]:
    """Rows as a game shows them: fresh, under way, won or lost."""
    if rng.random() < 0.22:
        return ["." * width] * height
    draw = np.random.default_rng(rng.getrandbits(32))
    mines = draw.random((height, width)) < rng.uniform(0.08, 0.3)
    around = np.ones((3, 3), np.uint8)
    counts = cv2.filter2D(mines.astype(np.uint8), -1, around, borderType=cv2.BORDER_CONSTANT)
    opened = (paint.smooth_noise(rng, height, width, 4)[..., 0] < rng.uniform(-0.4, 1)) & ~mines
    while True:
        flooded = opened | (cv2.dilate((opened & (counts == 0)).astype(np.uint8), around) > 0)
        if (flooded == opened).all():
            break
        opened = flooded
    signs = np.where(opened, counts.astype(str), ".")
    if rng.random() < 0.15:
        signs[mines] = "*"
    seen = cv2.dilate(opened.astype(np.uint8), around) > 0
    signs[mines & seen & (draw.random(mines.shape) < rng.choice([0, 0.5, 1]))] = "F"
    return ["".join(row) for row in signs]


def framed_board(rng: Random, skin: Skin, rows: list[str], margin: int) -> Scene:
    """The board with `margin` cells of window and desktop on every side."""
    pitch, tiles = skin.size, skin.board(rows)
    height, width = (side + 2 * margin * pitch for side in tiles.shape[:2])
    picture = clutter.anything(rng, height, width, pitch)
    board = (margin * pitch, margin * pitch, width - margin * pitch, height - margin * pitch)
    if rng.random() < 0.9:
        _draw_window(rng, picture, skin, board)
    paint.paste(picture, tiles, board[0], board[1])
    return Scene(picture, board)


def _grown(box: Edges, left: float, top: float, right: float, bottom: float) -> Edges:
    return round(box[0] - left), round(box[1] - top), round(box[2] + right), round(box[3] + bottom)


def _draw_window(rng: Random, picture: Picture, skin: Skin, board: Edges) -> None:
    pitch = skin.size
    own = skin.grout if skin.family == "spaced" else skin.hidden_colour
    paper = rng.choice([own, own, skin.open_colour, paint.surface_colour(rng)])
    if skin.family == "checker":
        paper = paint.shade(paper, -rng.uniform(35, 80))
    border = pitch * rng.choice([0, rng.uniform(0, 1.2), rng.uniform(0.4, 1.1), rng.uniform(1, 4)])
    header = border + pitch * rng.uniform(0.5, 3.5)
    side = border + rng.choice([0, 0, pitch * rng.uniform(1, 4)])
    window = _grown(board, border, header, side, border + rng.choice([0, pitch]))
    _bevel(picture, window, rng.randint(1, 3), paper, rng.uniform(-60, 60))
    if rng.random() < 0.6:
        bar = (window[0], window[1] - pitch * rng.uniform(0.5, 1.5), window[2], window[1])
        paint.fill(picture, bar, paint.surface_colour(rng))
    for _ in range(rng.randint(0, 4)):
        left, top = rng.randint(board[0], board[2]), board[1] - round(pitch * rng.uniform(1.3, 3))
        if rng.random() < 0.5:
            clutter.button(rng, picture, left, top, pitch, paper)
        else:
            icon = rng.choice([icons.doodle(rng), icons.flag(rng, paper), icons.mine(rng, paper)])
            icons.draw(picture, icon, left, top, round(pitch * rng.uniform(0.7, 1.4)), False)
    for _ in range(rng.randint(0, 3)):
        left, top = board[2] + round(pitch * rng.uniform(0.2, 1)), rng.randint(board[1], board[3])
        if rng.random() < 0.5:
            left, top = rng.randint(0, board[2]), board[3] + round(pitch * rng.uniform(0.2, 1))
        clutter.button(rng, picture, left, top, pitch, paper)
    if rng.random() < 0.6:
        for reach in sorted([rng.uniform(0.05, 0.9), rng.uniform(0.04, 0.25)], reverse=True):
            depth = max(1, round(pitch * min(reach, rng.uniform(0.04, 0.25))))
            rim = _grown(board, *[max(1, pitch * reach)] * 4)
            _bevel(picture, rim, depth, paper, rng.uniform(-90, 90))


def _bevel(picture: Picture, box: Edges, depth: int, paper: paint.Colour, light: float) -> None:
    paint.fill(picture, box, np.clip(paper - light, 0, 255))
    paint.fill(picture, _grown(box, 0, 0, -depth, -depth), np.clip(paper + light, 0, 255))
    paint.fill(picture, _grown(box, *[-depth] * 4), paper)


def _dithered(rng: Random, picture: Picture) -> Picture:
    """Few colours in an ordered pattern, as in a GIF."""
    order = np.array([[0, 2], [3, 1]], np.float32)
    for _ in range(rng.randint(1, 2)):
        order = np.block([[4 * order, 4 * order + 2], [4 * order + 3, 4 * order + 1]])
    height, width = picture.shape[:2]
    pattern = np.tile(order / order.size, (height // 4 + 1, width // 4 + 1))[:height, :width, None]
    steps = np.array(rng.choice([(85, 36, 36), (51, 51, 51), (36, 36, 36), (17, 17, 17)]), "f4")
    return np.floor(picture / steps + pattern) * steps


def photographed(rng: Random, picture: Picture) -> NDArray[np.uint8]:
    """The picture after what screens and files do to it: tint, blur, dither, JPEG."""
    if rng.random() < 0.12:
        picture = picture * np.array([rng.uniform(0.45, 0.9), rng.uniform(0.7, 0.95), 1], "f4")
    if rng.random() < 0.12:
        picture = picture * rng.uniform(0.55, 1) + rng.uniform(0, 25)
    if rng.random() < 0.2:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 0.9))
    if rng.random() < 0.08:
        noise = np.random.default_rng(rng.getrandbits(32)).standard_normal(picture.shape, "f4")
        picture = picture + noise * rng.uniform(1, 6)
    if rng.random() < 0.1:
        picture = _dithered(rng, picture)
    image = np.clip(picture, 0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        saved = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(55, 95)])[1]
        image = cv2.imdecode(saved, cv2.IMREAD_COLOR)
    return image
