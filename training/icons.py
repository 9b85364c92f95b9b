"""Flags, mines and other signs, as stacks of coloured masks on a square canvas."""

import math
from random import Random

import cv2
import numpy as np

from training import paint
from training.glyphs import thicken
from training.paint import Colour, Mask

SIDE = 64
Icon = list[tuple[Mask, Colour]]
Points = list[tuple[float, float]]


def _blank() -> Mask:
    return np.zeros((SIDE, SIDE), np.float32)


def polygon(points: Points) -> Mask:
    return cv2.fillPoly(_blank(), [(np.array(points) * (SIDE - 1)).astype(np.int32)], 1.0)


def disc(x: float, y: float, radius: float) -> Mask:
    return cv2.circle(_blank(), (round(x * SIDE), round(y * SIDE)), round(radius * SIDE), 1.0, -1)


def lines(segments: list[Points], weight: float) -> Mask:
    points = [(np.array(segment) * (SIDE - 1)).astype(np.int32) for segment in segments]
    return cv2.polylines(_blank(), points, False, 1.0, max(1, round(weight * SIDE)))


def outlined(mask: Mask, pixels: int) -> Mask:
    return thicken(mask, pixels)[pixels:-pixels, pixels:-pixels]


def inset(glyph: Mask, x: float, y: float, height: float) -> Mask:
    """The glyph on the icon canvas, centred on (x, y)."""
    rows = round(height * SIDE)
    columns = max(2, round(rows * glyph.shape[1] / glyph.shape[0]))
    canvas = paint.flat(SIDE, SIDE, paint.grey(0))
    small = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
    left, top = round(x * SIDE - columns / 2), round(y * SIDE - rows / 2)
    paint.stamp(canvas, small, paint.grey(1), left, top)
    return canvas[..., 0].copy()


def flag(rng: Random, ground: Colour, badge: Mask | None = None) -> Icon:
    """A flag; with a `badge`, the kind that carries a small question mark."""
    side = rng.choice([-1, 1])
    pole = 0.5 - side * rng.uniform(0.03, 0.45)
    tip = min(max(pole + side * rng.uniform(0.42, 0.95), 0), 1)
    top, low = rng.uniform(0, 0.08), rng.uniform(0.42, 0.72)
    middle, half, wave = (top + low) / 2, (pole + tip) / 2, rng.uniform(-0.09, 0.09)
    pennant = [(tip, middle + wave)]
    banner = [(half, top + wave), (tip, top + abs(wave)), (tip, low), (half, low + wave)]
    forked = [(tip, top), (tip - side * 0.2, middle), (tip, low)]
    torn = [
        (tip, top + 0.15 + wave),
        (tip - side * 0.22, middle),
        (tip - side * 0.08, middle + 0.06),
    ]
    on_cloth = badge is not None and rng.random() < 0.4
    fly = banner if on_cloth else rng.choice([*[pennant] * 4, banner, banner, forked, torn])
    cloth = polygon([(pole, top), *fly, (pole, low)])
    foot = pole + rng.choice([0, 0, 0, rng.uniform(-0.15, 0.15)])
    staff = lines([[(pole, top), (foot, 0.96)]], rng.uniform(0.03, 0.12))
    if rng.random() < 0.55:
        wide, rise = rng.uniform(0.12, 0.45), rng.uniform(0.05, 0.3)
        narrow, centre = wide * rng.random(), rng.choice([foot, (foot + 0.5) / 2])
        base = [(-wide, 1), (-wide, 0.92), (-narrow, 1 - rise), (narrow, 1 - rise), (wide, 0.92)]
        staff = np.maximum(staff, polygon([(centre + x, y) for x, y in [*base, (wide, 1)]]))
    colour = paint.red(rng)
    if rng.random() < 0.35 or np.abs(colour - ground).max() < 70:
        colour = paint.ink_on(rng, ground)
    dark = paint.grey(rng.uniform(0, 70) if paint.brightness(ground) > 80 else 200)
    staff_colour = rng.choice([dark, dark, colour, paint.ink_on(rng, ground)])
    icon = [(staff, staff_colour), (cloth, colour)]
    if rng.random() < 0.25:
        icon.insert(0, (outlined(np.maximum(cloth, staff), rng.randint(1, 3)), dark))
    if rng.random() < 0.35:
        fade = np.linspace(0, rng.uniform(0.4, 1), SIDE, dtype=np.float32)[:: rng.choice([1, -1])]
        icon.append((cloth * fade, paint.grey(rng.choice([30, 235]))))
        icon.append((cloth * fade[::-1] ** 3, paint.grey(20)))
    if badge is not None and on_cloth:
        icon.append((inset(badge, half, middle, (low - top) * 0.8), paint.ink_on(rng, colour)))
    elif badge is not None:
        spot = inset(badge, 0.5 + side * rng.uniform(0.2, 0.35), 0.78, rng.uniform(0.36, 0.48))
        icon.append((spot, staff_colour))
    return icon


def _spoke(angle: float, reach: float) -> tuple[float, float]:
    return 0.5 + reach * math.cos(angle), 0.5 + reach * math.sin(angle)


def star(rng: Random, points: int, inner: float, ragged: float = 0) -> Mask:
    turn = rng.choice([0, math.pi / 2, rng.random()])
    reaches = [(inner if n % 2 else 0.5) - rng.uniform(0, ragged) for n in range(2 * points)]
    return polygon([_spoke(turn + math.pi * n / points, r) for n, r in enumerate(reaches)])


def mine(rng: Random, ground: Colour, colour: Colour | None = None) -> Icon:
    dark = paint.grey(rng.uniform(0, 70))
    if colour is None:
        plain = rng.random() < 0.7 and paint.brightness(ground) > 100
        colour = dark if plain else paint.ink_on(rng, ground)
    radius, kind, spikes = rng.uniform(0.27, 0.42), rng.random(), rng.choice([4, 6, 8, 8, 8, 12])
    body = disc(0.5, 0.5, radius)
    if kind < 0.5:
        angles = [2 * math.pi * n / spikes for n in range(spikes)]
        kept = [angle for angle in angles if kind > 0.12 or math.sin(angle) < 0.3]
        prongs = lines([[(0.5, 0.5), _spoke(a, 0.47)] for a in kept], rng.uniform(0.03, 0.12))
    elif kind < 0.75:
        prongs = star(rng, max(spikes, 6), radius * 0.85, rng.choice([0, 0, 0.1]))
    else:
        fuse = [(0.5, 0.5), _spoke(-1, 0.46), _spoke(-0.6, 0.5)]
        prongs = lines([fuse], 0.08) if kind < 0.88 else body
    icon = [(prongs, rng.choice([colour, colour, colour, dark])), (body, colour)]
    if rng.random() < 0.2:
        icon.insert(0, (outlined(np.maximum(body, prongs), 3), paint.ink_on(rng, colour)))
    if rng.random() < 0.65:
        spot = rng.uniform(0.36, 0.5)
        glint = disc(spot, spot, rng.uniform(0.05, 0.14))
        glint = cv2.GaussianBlur(glint, (0, 0), rng.choice([0.3, 0.3, 3, 6]))
        icon.append((glint, rng.choice([paint.grey(255), paint.grey(220), paint.any_colour(rng)])))
    return icon


def burst(rng: Random) -> Icon:
    flames = star(rng, rng.randint(7, 12), rng.uniform(0.2, 0.32), 0.1)
    rim = rng.choice([paint.grey(20), paint.red(rng)])
    fire = paint.hsv(rng.uniform(0.03, 0.17), rng.uniform(0.7, 1), 1)
    return [(outlined(flames, 3), rim), (flames, fire), (disc(0.5, 0.5, 0.1), paint.red(rng))]


def cross(rng: Random, colour: Colour) -> Icon:
    arms = [[(0.06, 0.06), (0.94, 0.94)], [(0.94, 0.06), (0.06, 0.94)]]
    return [(lines(arms, rng.uniform(0.07, 0.2)), colour)]


def tufts(rng: Random, colour: Colour) -> Icon:
    """Grass, cracks or pebbles on an empty tile."""
    roots = [(rng.uniform(0.1, 0.9), rng.uniform(0.3, 0.95)) for _ in range(rng.randint(4, 14))]
    blades = [[(x, y), (x + rng.uniform(-0.12, 0.12), y - rng.uniform(0, 0.25))] for x, y in roots]
    return [(lines(blades, rng.uniform(0.02, 0.07)), colour)]


def plate(rng: Random, colour: Colour) -> Icon:
    """A disc, or a leaning sign on a post, for a digit to stand on."""
    if rng.random() < 0.5:
        return [(disc(0.5, 0.5, 0.48), colour)]
    half, low, lean = rng.uniform(0.25, 0.45), rng.uniform(0.45, 0.9), rng.uniform(-0.15, 0.15)
    board = [
        (0.5 - half, 0.1 - lean),
        (0.5 + half, 0.1 + lean),
        (0.5 + half, low),
        (0.5 - half, low),
    ]
    sign = np.maximum(polygon(board), lines([[(0.5, 0.1), (0.5 - lean, 1)]], 0.08))
    return [(outlined(sign, 2), colour * 0.5), (sign, colour)]


def shard(rng: Random, colour: Colour) -> Icon:
    """A piece of an opened tile, in flight."""
    turn = rng.uniform(0, math.pi)
    return [(polygon([_spoke(turn + corner * math.pi / 2, 0.5) for corner in range(4)]), colour)]


def pointer(rng: Random) -> Icon:
    """Gives an arrow, a hand, or the bar that shows over text."""
    if rng.random() < 0.15:
        bar = lines([[(0.5, 0.1), (0.5, 0.9)], *([(0.35, y), (0.65, y)] for y in (0.1, 0.9))], 0.06)
        return [(outlined(bar, 2), paint.grey(255)), (bar, paint.grey(0))]
    if rng.random() < 0.25:
        hand = np.maximum(disc(0.5, 0.66, 0.27), lines([[(0.38, 0.1), (0.38, 0.6)]], 0.13))
        return [(outlined(hand, 3), paint.grey(0)), (hand, paint.grey(255))]
    arrow = polygon(
        [(0.1, 0.06), (0.62, 0.6), (0.4, 0.61), (0.52, 0.9), (0.4, 0.94), (0.28, 0.66), (0.1, 0.8)]
    )
    level = rng.choice([0, 255])
    return [(outlined(arrow, 3), paint.grey(255 - level)), (arrow, paint.grey(level))]


def doodle(rng: Random) -> Icon:
    """Something like a program's icon, which belongs to no game."""
    corners = [[(rng.random(), rng.random()) for _ in range(rng.randint(4, 7))] for _ in range(3)]
    plate = polygon([(0.05, 0.1), (0.95, 0.1), (0.95, 0.9), (0.05, 0.9)])
    masks = [plate, polygon(corners[0]), lines(corners[1:], 0.06)]
    return [(mask, paint.any_colour(rng)) for mask in masks[rng.randint(0, 1) :]]


def draw(picture: paint.Picture, icon: Icon, left: int, top: int, size: int, crisp: bool) -> None:
    for mask, colour in icon:
        if colour.ndim > 1:
            colour = cv2.resize(colour, (size, size), interpolation=cv2.INTER_AREA)
        paint.stamp(picture, scaled(mask, size, size, crisp), colour, left, top)


def scaled(mask: Mask, width: int, height: int, crisp: bool) -> Mask:
    """The mask at another size; `crisp` makes pixel art of it."""
    small = cv2.resize(mask, (max(width, 1), max(height, 1)), interpolation=cv2.INTER_AREA)
    return (small > 0.38 * small.max()).astype(np.float32) * small.max() ** 0.2 if crisp else small
