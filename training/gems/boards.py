"""Boards in play: gems at rest and in motion, on a backdrop, under text and explosions."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.match3.sight.gem_classes import (
    BLOCKER,
    BOMB,
    COLUMN,
    CUBE,
    FLAME,
    HOLE,
    LOCKED,
    NO_GEM,
    PLAIN,
    ROW,
    STAR,
    TIMES_TWO,
)
from training import clutter, icons, paint
from training.gems import obstacles, specials, sprites, sweets
from training.gems.sprites import CELL, Sprite
from training.gems.themes import KINDS, Theme
from training.glyphs import any_font, text_mask, thicken
from training.paint import Mask, Picture

UNLABELLED = -1

_WORDS = ("GO!", "Good", "AWESOME!", "Level 2", "TIME UP", "NO MOVES", "Excellent")


@dataclass(frozen=True)
class Board:
    picture: Picture
    classes: NDArray[np.int8]
    kinds: NDArray[np.int8]
    """Both by row and column, and UNLABELLED where either answer would do."""


def backdrop(rng: Random, height: int, width: int) -> Picture:
    dark = paint.hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.02, 0.4))
    picture = paint.flat(height, width, rng.choice([dark, dark, paint.surface_colour(rng)]))
    for knots in rng.sample([2, 2, 3, 6, 15, 40], 2):
        picture += rng.choice([0, 10, 25, 45]) * paint.smooth_noise(rng, height, width, knots)
    return picture


def draw_board(rng: Random, theme: Theme, picture: Picture, margin: int, rarities: float) -> Board:
    """Fills all but `margin` cells of each side. `rarities` is the share of gems not plain."""
    rows, columns = (side // CELL - 2 * margin for side in picture.shape[:2])
    inside = picture[margin * CELL :, margin * CELL :][: rows * CELL, : columns * CELL]
    outside = inside.copy()
    _mark_cells(rng, inside)
    in_use = rng.sample(range(KINDS), rng.choice([4, 5, 6, 7, 7, 7]))
    kinds = np.array(rng.choices(in_use, k=rows * columns), np.int8).reshape(rows, columns)
    board = Board(picture, np.zeros_like(kinds), kinds)
    _add_obstacles(rng, board, inside, outside, margin)
    calm = board.classes.any() or rng.random() < 0.3
    shifts = np.zeros((rows, columns, 2)) if calm else _motion(rng, rows, columns)
    for y, x in rng.sample(list(np.ndindex(rows, columns)), rows * columns):
        if board.classes[y, x]:
            continue
        sprite, board.classes[y, x] = _any_gem(rng, theme, kinds[y, x], rarities)
        across, down = shifts[y, x]
        if np.isfinite(down):
            sprites.draw(picture, sprite, margin + x + across, margin + y + down)
        if not (distance := max(abs(down), abs(across))) < 0.1:
            board.classes[y, x] = UNLABELLED if distance < 0.2 else NO_GEM
    kinds[np.isin(board.classes, (HOLE, BLOCKER))] = UNLABELLED
    for _ in range(0 if calm else rng.choice([0, 0, 1, 1, 2])):
        hidden = rng.choice([_text, _text, _text, _blast, _bolt, _card, _pointer])(rng, inside)
        middles = hidden.reshape(rows, CELL, columns, CELL)[:, 6:-6, :, 6:-6].mean(axis=(1, 3))
        kinds[middles > 0.45] = UNLABELLED
        board.classes[(middles > 0.3) & (board.classes != NO_GEM)] = UNLABELLED
        board.classes[middles > 0.6] = NO_GEM
    kinds[np.isin(board.classes, (CUBE, NO_GEM))] = UNLABELLED
    return board


def _add_obstacles(
    rng: Random, board: Board, inside: Picture, outside: Picture, margin: int
) -> None:
    """Draws holes and blockers on some boards, and labels their cells."""
    shape = board.classes.shape
    if rng.random() < 0.05:
        board.classes[obstacles.draw_cabinets(rng, inside)] = BLOCKER
    elif rng.random() < 0.14:
        holes = obstacles.any_holes(rng, *shape)
        board.classes[holes] = HOLE
        mask = np.kron(holes, np.ones((CELL, CELL))).astype(np.float32)
        bare = np.clip(4 * cv2.blur(mask, (7, 7)) - 3, 0, 1)
        paint.stamp(inside, mask * rng.choice([0, 1]), paint.any_colour(rng))
        paint.stamp(inside, bare, outside)
    if rng.random() < 0.16:
        blockers = obstacles.any_blockers(rng)
        for y, x in np.argwhere(obstacles.any_blocked(rng, *shape) & (board.classes == PLAIN)):
            sprites.draw(board.picture, rng.choice(blockers), margin + x, margin + y)
            board.classes[y, x] = BLOCKER


def _mark_cells(rng: Random, inside: Picture) -> None:
    kind = rng.random()
    if kind < 0.35:
        inside[:] = paint.flat(*inside.shape[:2], paint.surface_colour(rng))
    elif kind < 0.85:
        inside += rng.uniform(0.4, 1) * (backdrop(rng, *inside.shape[:2]) - inside)
    y, x = np.ogrid[: 2 * CELL, : 2 * CELL]
    checks, width = (x // CELL + y // CELL) % 2 - 0.5, rng.choice([1, 2, 2, 4])
    lines = ((x + width // 2) % CELL < width) | ((y + width // 2) % CELL < width)
    pattern = rng.choice([checks, checks, lines, 3 * lines, 0 * checks, 0 * checks])
    pattern = (rng.choice([-1, 1]) * rng.uniform(8, 45) * pattern).astype(np.float32)
    inside += cv2.merge([np.tile(pattern, (9, 9))[: len(inside), : inside.shape[1]]] * 3)


def _motion(rng: Random, rows: int, columns: int) -> NDArray[np.float64]:
    """How far each gem is from its cell; infinite where it has gone."""
    shifts = np.zeros((rows, columns, 2))
    for _ in range(rng.choice([0, 0, 1, 2])):
        x, y, drop = rng.randrange(columns), rng.randrange(rows), rng.uniform(0.1, 0.75)
        span = slice(x, x + rng.choice([1, 1, 3]))
        shifts[:y, span, 1] = drop * rng.choice([1, 1, -1])
        shifts[y, span, 1] = np.inf
    if rng.random() < 0.25:
        x, y, axis = rng.randrange(columns - 1), rng.randrange(rows - 1), rng.randrange(2)
        shifts[y, x, axis] = rng.uniform(0.15, 0.7)
        shifts[y + axis, x + 1 - axis, axis] = -shifts[y, x, axis]
    return shifts


def _any_gem(rng: Random, theme: Theme, kind: int, rarities: float) -> tuple[Sprite, int]:
    gem, choice = theme.gems[kind], rng.random() / rarities
    if choice >= 1:
        return gem.sprite, PLAIN
    if rng.random() < 0.42:
        return _sweet(rng, gem.sprite, gem.colour)
    sprite = theme.spun(kind) if rng.random() < 0.2 else gem.sprite
    if choice < 0.11:
        return specials.flame(rng, sprite), FLAME
    if choice < 0.21:
        return specials.star(rng, sprite, gem.colour), STAR
    if choice < 0.3 and theme.style != "picture":
        return specials.hypercube(rng), CUBE
    if choice < 0.52 and theme.by_colour:
        value = rng.randint(2, 8)
        return specials.multiplier(rng, sprite, gem.colour, value), TIMES_TWO + value - 2
    if choice < 0.54:
        return specials.token(rng), NO_GEM
    if choice < 0.57:
        return sprites.warped(sprite, *[rng.uniform(0.1, 0.5)] * 2), NO_GEM
    if choice < 0.66:
        return theme.spun(kind), PLAIN
    return specials.marked(rng, sprite, gem.colour), PLAIN


def _sweet(rng: Random, sprite: Sprite, colour: paint.Colour) -> tuple[Sprite, int]:
    choice = rng.choices([ROW, COLUMN, BOMB, LOCKED, CUBE], [4, 4, 4, 3, 1])[0]
    if choice in (ROW, COLUMN):
        return sweets.striped(rng, sprite, colour, choice == COLUMN), choice
    if choice == BOMB:
        return sweets.wrapped(rng, sprite, colour), choice
    return (sweets.locked(rng, sprite) if choice == LOCKED else sweets.colour_bomb(rng)), choice


# Each of these draws over the board, and gives how much of each pixel it hides.


def _painted(picture: Picture, mask: Mask, colour: paint.Colour, left: int, top: int) -> Mask:
    paint.stamp(picture, mask, colour, left, top)
    hidden = np.zeros(picture.shape[:2], np.float32)
    paint.paste(hidden, mask, left, top)
    return hidden


def _text(rng: Random, picture: Picture) -> Mask:
    words = rng.choice([str(10 * rng.randint(1, 500))] * 2 + [rng.choice(_WORDS)])
    mask = np.pad(thicken(text_mask(any_font(rng), words), rng.randint(0, 3)), 8)
    height = round(CELL * rng.choice([rng.uniform(0.4, 0.8)] * 3 + [rng.uniform(0.8, 1.6)]))
    mask = icons.scaled(mask, height * mask.shape[1] // len(mask), height, False)
    left, top = (rng.randint(-CELL // 2, side - CELL // 2) for side in picture.shape[1::-1])
    opacity = rng.choice([1, rng.uniform(0.3, 1)])
    edge = sprites.grown(mask, 1 + height // CELL) * opacity
    hidden = _painted(picture, edge, paint.grey(rng.choice([0, 0, 255])), left, top)
    paint.stamp(picture, mask * opacity, paint.hsv(rng.random(), rng.random(), 1), left, top)
    return hidden * 0.8


def _blast(rng: Random, picture: Picture) -> Mask:
    side = round(CELL * rng.uniform(1.2, 4))
    reach = np.hypot(*np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j]).astype(np.float32)
    ragged = paint.smooth_noise(rng, side, side, rng.randint(6, 20))[..., 0]
    cloud = np.clip((1 - reach) * (2.5 + 2 * ragged), 0, 1) * rng.uniform(0.3, 1)
    colour = paint.hsv(rng.uniform(0.03, 0.15), rng.random(), rng.uniform(0.4, 1))
    left, top = (rng.randint(0, length) - side // 2 for length in picture.shape[1::-1])
    return _painted(picture, cloud, colour, left, top) * 0.85


def _bolt(rng: Random, picture: Picture) -> Mask:
    mask = np.zeros(picture.shape[:2], np.float32)
    along, middle = np.arange(0, max(mask.shape), 5), (rng.randrange(5) + 0.5) * CELL
    order = rng.choice([1, -1])
    for _ in range(rng.randint(1, 3)):
        path = np.array([(at, middle + rng.gauss(0, 4))[::order] for at in along], np.int32)
        cv2.polylines(mask, [path], False, 1.0, rng.randint(1, 3))
    glow = np.clip(2 * sprites.blurred(mask, 3), 0, 1)
    paint.stamp(picture, glow, paint.hsv(rng.random(), rng.random(), 1))
    return np.maximum(glow, _painted(picture, mask, paint.grey(255), 0, 0))


def _card(rng: Random, picture: Picture) -> Mask:
    height, width = round(CELL * rng.uniform(0.8, 3)), round(CELL * rng.uniform(2, 5))
    left, top = (rng.randint(-CELL, side - CELL) for side in picture.shape[1::-1])
    hidden = _painted(picture, np.ones((height, width), np.float32), paint.grey(0), left, top)
    painter = rng.choice([clutter.panels, clutter.prose, clutter.prose, clutter.plain])
    paint.paste(picture, painter(rng, height, width, rng.randint(12, CELL)), left, top)
    return hidden


def _pointer(rng: Random, picture: Picture) -> Mask:
    left, top = (rng.randrange(side) for side in picture.shape[1::-1])
    icons.draw(picture, icons.pointer(rng), left, top, rng.randint(9, 20), False)
    return np.zeros(picture.shape[:2], np.float32)
