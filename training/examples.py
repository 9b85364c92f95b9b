"""Labelled examples for the two networks. Each call draws a new skin."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, TILE_CLASSES
from gridsight.vision.features import SCENE_CELL, TILE_SIDE
from training import clutter, icons, paint
from training.glyphs import any_font, text_mask
from training.scenes import Scene, any_position, framed_board, photographed
from training.skins import Skin

Examples = tuple[NDArray[np.uint8], NDArray[np.int8]]

SCENE_SIDE = 8
"""Cells a side of one example for the lattice network."""

_WRONG_PITCHES = (1 / 3, 0.5, 0.5, 0.5, 2 / 3, 0.8, 1.25, 1.5, 2, 2, 2, 3)


def crop(image: NDArray[np.uint8], box: list[float], side: int) -> NDArray[np.uint8]:
    """The box resampled to a square; black where it overhangs, as at a picture's edge."""
    left, top, right, bottom = (round(edge) for edge in box)
    shift = np.array([[1, 0, -left], [0, 1, -top]], np.float32)
    patch = cv2.warpAffine(image, shift, (right - left, bottom - top), flags=cv2.INTER_NEAREST)
    method = cv2.INTER_AREA if min(patch.shape[:2]) >= side else cv2.INTER_LINEAR
    return cv2.resize(patch, (side, side), interpolation=method)


def tile_examples(rng: Random) -> Examples:
    """One of each tile, cut a little off true as the lattice finder cuts them."""
    skin = Skin(rng, rng.choice([12, 14, 16, 16, 16, 18, 20, 21, 24, 25, 28, 30, 32, 36, 44]))
    signs = [*"..012345678FF??*X", *"00", rng.choice("123")]
    rng.shuffle(signs)
    rows = ["".join(signs[start : start + 5]) for start in range(0, 20, 5)]
    ground = rng.choice([skin.grout, skin.hidden_colour, paint.surface_colour(rng)])
    picture = paint.flat(skin.size * 6, skin.size * 7, ground)
    paint.paste(picture, skin.board(rows), skin.size, skin.size)
    for sign in "F?":
        # These come twice, so give one of each another look.
        _tile_at(picture, skin, signs.index(sign))[:] = skin.draw(sign)
    spoiled = signs.index("0")
    _spoil(rng, _tile_at(picture, skin, spoiled), skin)
    signs[spoiled] = NOT_A_TILE
    if rng.random() < 0.1:
        hint = icons.cross(rng, paint.hsv(0.33, 1, rng.uniform(0.4, 0.8)))
        side = skin.size // 2
        icons.draw(
            _tile_at(picture, skin, signs.index(".")), hint, side // 2, side // 2, side, False
        )
    for _ in range(2):
        _overlay(rng, picture, skin, signs, icons.pointer(rng), rng.uniform(0.5, 0.95))
    for _ in range(rng.choice([0, 0, 4]) + 3 * (skin.family == "checker")):
        piece = icons.shard(rng, paint.shade(skin.hidden_colour, rng.uniform(-12, 5)))
        _overlay(rng, picture, skin, signs, piece, rng.uniform(0.25, 1.1))
    zoom = rng.choice([1, 1, rng.uniform(max(0.7, 12 / skin.size), 2)])
    method = rng.choice([cv2.INTER_LINEAR, cv2.INTER_AREA, cv2.INTER_CUBIC])
    image = photographed(rng, cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=method))
    pitch, tiles = skin.size * zoom, []
    for index in range(len(signs)):
        x, y = (index % 5 + 1 + rng.gauss(0, 0.05), index // 5 + 1 + rng.gauss(0, 0.05))
        box = [(edge + rng.gauss(0, 0.02)) * pitch for edge in (x, y, x + 1, y + 1)]
        tiles.append(crop(image, box, TILE_SIDE))
    return np.stack(tiles), np.array([TILE_CLASSES.index(sign) for sign in signs], np.int8)


def _tile_at(picture: paint.Picture, skin: Skin, index: int) -> paint.Picture:
    left, top = (index % 5 + 1) * skin.size, (index // 5 + 1) * skin.size
    return picture[top : top + skin.size, left : left + skin.size]


def _overlay(
    rng: Random, picture: paint.Picture, skin: Skin, signs: list[str], icon: icons.Icon, size: float
) -> None:
    """Draws over one tile. If that hides much of its glyph, the tile can no longer be named."""
    index, side = rng.randrange(len(signs)), max(4, round(size * skin.size))
    left, top = (rng.randint(-side // 2, skin.size - side // 2) for _ in "xy")
    tile, hiding = _tile_at(picture, skin, index), paint.flat(skin.size, skin.size, paint.grey(0))
    icons.draw(hiding, [(icon[0][0], paint.grey(1))], left, top, side, False)
    middle = np.abs(np.arange(skin.size) + 0.5 - skin.size / 2) < skin.glyph_height / 2
    hidden_share = hiding[middle][:, middle].mean()
    empty_under_pointer = signs[index] in ".0" and len(icon) > 1
    if hidden_share > 0.3 and not empty_under_pointer and signs[index] != ".":
        signs[index] = NOT_A_TILE
    icons.draw(tile, icon, left, top, side, False)


def _spoil(rng: Random, tile: paint.Picture, skin: Skin) -> None:
    """Puts something on a blank tile that no Minesweeper shows."""
    kind, ink = rng.random(), paint.ink_on(rng, skin.open_colour)
    if kind < 0.4:
        text = rng.choice([rng.choice("ACEHKMNRUVWYakmnw%&9"), str(rng.randint(10, 99))])
        skin.write(tile, text_mask(any_font(rng), text), ink)
    elif kind < 0.68:
        word = rng.choice(clutter.any_lettering(rng)[1])
        x = -rng.randint(0, max(0, word.shape[1] - skin.size))
        paint.stamp(tile, word, ink, x, (skin.size - len(word)) // 2 + rng.randint(-4, 4))
    elif kind < 0.75:
        icons.draw(tile, icons.doodle(rng), 1, 1, skin.size - 2, False)
    else:
        shift, axis = round(skin.size * rng.uniform(0.38, 0.62)), rng.choice([0, 1, (0, 1)])
        tile[:] = np.roll(skin.tile(rng.choice("234568")), shift, axis)


def scene_examples(rng: Random) -> Examples:
    """Views of one scene, each labelled with the cells that are whole tiles of a board."""
    pitch = rng.choice([12, 14, 16, 16, 18, 20, 22, 24, 28, 32, rng.choice([30, 40, 64])])
    if rng.random() < 0.2:
        return _boardless_views(rng, pitch)
    width, height, margin = rng.randint(6, 13), rng.randint(6, 11), 3
    skin = Skin(rng, pitch)
    scene = framed_board(rng, skin, any_position(rng, width, height), margin)
    tiles = np.zeros((height + 2 * margin, width + 2 * margin), np.int8)
    tiles[margin:-margin, margin:-margin] = 1
    if rng.random() < 0.12:
        _cover(rng, scene.picture, tiles, pitch)
    if rng.random() < 0.1:
        _scatter_shards(rng, scene, skin)
    image = photographed(rng, scene.picture)
    views, labels = [], []
    for aligned in (True, True, True, True, False, False, False):
        x, y = (rng.randint(0, cells - SCENE_SIDE) for cells in tiles.shape[::-1])
        (left, right), (top, bottom) = _true_span(rng, x), _true_span(rng, y)
        if not aligned:
            left, top, right, bottom = wrong_view(rng, x, y)
        box = [edge * pitch for edge in (left, top, right, bottom)]
        views.append(crop(image, box, SCENE_SIDE * SCENE_CELL))
        labels.append(tiles[y : y + SCENE_SIDE, x : x + SCENE_SIDE] * aligned)
    return np.stack(views), np.stack(labels).astype(np.int8)


def _true_span(rng: Random, start: int) -> tuple[float, float]:
    shift = rng.uniform(-0.13, 0.13)
    return start + shift + rng.gauss(0, 0.04), start + SCENE_SIDE + shift + rng.gauss(0, 0.04)


def wrong_view(rng: Random, x: float, y: float) -> tuple[float, float, float, float]:
    axes = rng.choice([(1, 0), (0, 1), (1, 1), (1, 1)])
    if rng.random() < 0.5:
        x, y = (
            start + (rng.uniform(0.28, 0.72) if wrong else rng.uniform(-0.1, 0.1))
            for start, wrong in zip((x, y), axes, strict=True)
        )
        return x, y, x + SCENE_SIDE, y + SCENE_SIDE
    ratio = rng.choice(_WRONG_PITCHES)
    across, down = (ratio if wrong or abs(ratio - 1) > 0.4 else 1 for wrong in axes)
    x, y = (start + 2 if ratio < 1 else rng.randint(1, 3) for start in (x, y))
    return x, y, x + SCENE_SIDE * across, y + SCENE_SIDE * down


def _scatter_shards(rng: Random, scene: Scene, skin: Skin) -> None:
    left, top, right, bottom = scene.board
    for _ in range(rng.randint(5, 60)):
        x, y = rng.randint(left, right - skin.size), rng.randint(top, bottom - skin.size)
        side = round(skin.size * rng.uniform(0.3, 0.9))
        icons.draw(scene.picture, icons.shard(rng, skin.hidden_colour), x, y, side, False)


def _cover(rng: Random, picture: paint.Picture, tiles: NDArray[np.int8], pitch: int) -> None:
    """Lays another window over part of the scene."""
    x, y = (rng.uniform(0, cells - 3) for cells in tiles.shape[::-1])
    across, down = rng.uniform(3, 9), rng.uniform(3, 9)
    window = clutter.anything(rng, round(down * pitch), round(across * pitch), pitch)
    paint.paste(picture, window, round(x * pitch), round(y * pitch))
    tiles[round(y) : round(y + down), round(x) : round(x + across)] = 0


def _boardless_views(rng: Random, pitch: int) -> Examples:
    side = (SCENE_SIDE + 3) * pitch
    image = photographed(rng, clutter.anything(rng, side, side, pitch, busy=True))
    views = []
    for _ in range(5):
        x, y = (rng.randint(0, 2) + rng.choice([0, rng.random()]) for _ in "xy")
        box = [edge * pitch for edge in (x, y, x + SCENE_SIDE, y + SCENE_SIDE)]
        views.append(crop(image, box, SCENE_SIDE * SCENE_CELL))
    return np.stack(views), np.zeros((len(views), SCENE_SIDE, SCENE_SIDE), np.int8)
