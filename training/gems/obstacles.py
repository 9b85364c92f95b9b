"""The shape of a board, and the blockers that stand on it: rock, crates, icing and cabinets."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from training import artwork, icons, paint
from training.gems import sprites
from training.gems.sprites import ANGLE, CELL, RADIUS, Sprite, X, Y
from training.paint import Picture

Cells = NDArray[np.bool_]


def any_holes(rng: Random, rows: int, columns: int) -> Cells:
    """Gives cut corners, notches or gaps, which leave some of every row and column."""
    y, x = np.mgrid[:rows, :columns]
    holes, depth = np.zeros((rows, columns), np.bool_), rng.randint(1, min(rows, columns) // 2)
    corner = rng.choice([x + y < depth, np.maximum(x, y) < min(depth, 2)])
    for across, down in rng.sample([(1, 1), (1, -1), (-1, 1), (-1, -1)], rng.choice([0, 2, 4, 4])):
        holes |= corner[::down, ::across]
    for _ in range(rng.choice([0, 1, 3])):
        left, top = rng.randrange(columns), rng.randrange(rows)
        holes[top : top + rng.randint(1, 2), left : left + rng.randint(1, 3)] = True
    return holes if (~holes).any(axis=0).all() and (~holes).any(axis=1).all() else holes & False


def any_blocked(rng: Random, rows: int, columns: int) -> Cells:
    """Gives scattered cells, a bank along the bottom, or a block."""
    draw, kind = np.random.default_rng(rng.getrandbits(32)), rng.random()
    y, x = np.mgrid[:rows, :columns]
    if kind < 0.5:
        return draw.random((rows, columns)) < rng.uniform(0.03, 0.2)
    if kind < 0.8:
        return y >= rows - rng.randint(1, rows // 2) + (draw.random(columns) < 0.25)
    left, top = rng.randrange(columns), rng.randrange(rows)
    return (np.abs(x - left) < rng.randint(1, 3)) & (np.abs(y - top) < rng.randint(1, 3))


def any_blockers(rng: Random) -> list[Sprite]:
    """Gives the versions of one kind of blocker."""
    painter = rng.choice([_slab, _slab, _rubble, _rubble, _crate, _icing, _picture])
    dull = paint.hsv(
        rng.choice([0.08, 0.1, rng.random()]), rng.uniform(0, 0.4), rng.uniform(0.25, 0.75)
    )
    return [painter(rng, dull) for _ in range(4 if painter is _rubble else 1)]


def _block(half: float, power: float) -> paint.Mask:
    reach = (np.abs(X) ** power + np.abs(Y) ** power) ** (1 / power)
    return np.clip((half - reach) * 16 + 0.5, 0, 1)


def _slab(rng: Random, colour: paint.Colour) -> Sprite:
    half, power = rng.uniform(0.85, 1.02), rng.uniform(4, 20)
    grain = rng.uniform(8, 45) * (
        sprites.noise(rng, rng.randint(5, 14)) + sprites.noise(rng, 30) / 2
    )
    grain -= rng.choice([0, 50]) * (np.abs(sprites.noise(rng, 6)) < 0.04)
    sprite = sprites.coat(
        sprites.empty(), _block(half, power), colour - 35 * (X + Y)[..., None] - 15
    )
    return sprites.coat(
        sprite, _block(half - rng.uniform(0.05, 0.25), power), colour + grain[..., None]
    )


def _rubble(rng: Random, colour: paint.Colour) -> Sprite:
    sprite = sprites.coat(sprites.empty(), _block(1, 30), colour * rng.uniform(0.2, 0.5))
    ore = rng.choice([colour, paint.hsv(rng.random(), 0.7, 1)])
    for index in range(rng.randint(4, 11)):
        size = rng.uniform(0.15, 0.5 if index else 0.9)
        lump = sprites.ring_of(rng.randint(5, 8), rng.random()) * size
        mask = sprites.polygon(lump + [rng.uniform(size - 1, 1 - size) for _ in "xy"])
        shade = 40 * sprites.noise(rng, 16)[..., None]
        sprites.coat(
            sprite, mask, (ore if index % 3 == 2 else colour) * rng.uniform(0.7, 1.2) + shade
        )
    return sprite


def _crate(rng: Random, colour: paint.Colour) -> Sprite:
    wood = paint.hsv(rng.uniform(0.05, 0.11), rng.uniform(0.4, 0.8), rng.uniform(0.45, 0.9))
    planks = 1 - 0.35 * (np.sin(rng.choice([X, Y]) * rng.uniform(8, 14)) > 0.85)
    sprite = sprites.coat(sprites.empty(), _block(0.95, 12), wood * 0.8 * planks[..., None])
    braces = (np.abs(X - Y) < 0.2) | ((np.abs(X + Y) < 0.2) & (rng.random() < 0.5))
    return sprites.coat(sprite, _block(0.95, 12) * np.maximum(braces, 1 - _block(0.72, 30)), wood)


def _icing(rng: Random, colour: paint.Colour) -> Sprite:
    cream = rng.choice(
        [paint.grey(225), paint.grey(215), paint.hsv(0.06, 0.6, 0.4), paint.hsv(0.54, 0.25, 0.95)]
    )
    swirl = np.sin(rng.randint(4, 10) * ANGLE + rng.uniform(-8, 8) * RADIUS) * rng.uniform(12, 40)
    return sprites.coat(
        sprites.empty(), _block(rng.uniform(0.88, 1), rng.uniform(3, 8)), cream + swirl[..., None]
    )


def _picture(rng: Random, colour: paint.Colour) -> Sprite:
    return sprites.from_art(artwork.pick(rng, "block")[0], rng.uniform(0.85, 1.05), colour)


def draw_cabinets(rng: Random, inside: Picture) -> Cells:
    """Lines a side or two of the board with blockers of two cells by two, and gives their cells."""
    rows, columns = len(inside) // CELL, inside.shape[1] // CELL
    wood = paint.hsv(
        rng.choice([0.08, 0.1, rng.random()]), rng.uniform(0.3, 0.8), rng.uniform(0.6, 0.95)
    )
    cabinet, rim = paint.flat(2 * CELL, 2 * CELL, wood * 0.5), rng.randint(3, 7)
    cabinet[1:-1, 1:-1] = wood
    cabinet[rim:-rim, rim:-rim] = wood * rng.uniform(0.3, 0.8)
    cabinet[CELL - 1 : CELL + 2, rim:-rim] = rng.choice([wood, cabinet[CELL, CELL]])
    art, side = (
        artwork.pick(rng, "piece")[0],
        rng.choice([CELL - rim, CELL - rim, 2 * (CELL - rim)]),
    )
    walls = [
        [(0, y) for y in range(0, rows - 1, 2)],
        [(x, rows - 2) for x in range(0, columns - 1, 2)],
    ]
    walls += [[(columns - 2, y) for _, y in walls[0]], [(rng.randrange(columns - 1), 0)]]
    taken = np.zeros((rows, columns), np.bool_)
    for x, y in [place for wall in rng.sample(walls, 1 + (columns > 6)) for place in wall]:
        if not taken[y : y + 2, x : x + 2].any():
            filled = cabinet.copy()
            for left, top in np.ndindex(*[2 * (CELL - rim) // side] * 2):
                turned = cv2.merge([*rng.sample(cv2.split(art)[:3], 3), art[..., 3]])
                if rng.random() < 0.8:
                    icons.draw(
                        filled,
                        artwork.layers(turned, wood),
                        rim + left * side,
                        rim + top * side,
                        side,
                        False,
                    )
            paint.paste(inside, filled, x * CELL, y * CELL)
            taken[y : y + 2, x : x + 2] = True
    return taken
