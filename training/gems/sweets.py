"""Striped, wrapped and locked pieces, and colour bombs. Each call draws a new version."""

from random import Random

import numpy as np

from training import artwork, paint
from training.gems import sprites
from training.gems.sprites import RADIUS, Sprite, X, Y
from training.paint import Colour, Mask

_WHITE = paint.grey(255)


def _ink(rng: Random, colour: Colour) -> Colour:
    if paint.brightness(colour) > 215 or rng.random() < 0.08:
        return paint.grey(rng.uniform(0, 70))
    return _WHITE - rng.uniform(0, 0.25) * (255 - colour)


def _band(distance: Mask, half: float) -> Mask:
    return np.clip((half - np.abs(distance)) * 16 + 0.5, 0, 1)


def striped(rng: Random, gem: Sprite, colour: Colour, upright: bool) -> Sprite:
    """Gives the gem with stripes, one bar, or a pair of arrows."""
    along, aside, kind = (Y, X, rng.random()) if upright else (X, Y, rng.random())
    if kind < 0.62:
        period, bend = rng.uniform(0.3, 0.62), rng.choice([0, 0.3]) * along**2
        bent = aside * (1 + bend) + rng.choice([0, rng.uniform(-0.2, 0.2)]) * along
        stripes = _band(
            (bent + rng.random()) % period - period / 2, period * rng.uniform(0.15, 0.3)
        )
        mask = stripes * (gem[..., 3] > 0.85)
    elif kind < 0.85:
        mask = _band(aside, rng.uniform(0.07, 0.2)) * _band(along, rng.uniform(0.55, 0.95))
    else:
        heads = (np.abs(along) > 0.4) * _band(np.abs(along) + np.abs(aside), 0.85)
        mask = np.maximum(heads, rng.randint(0, 1) * _band(aside, 0.08) * _band(along, 0.6))
    return sprites.coat(gem.copy(), mask * rng.uniform(0.75, 1), _ink(rng, colour))


def wrapped(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    """Gives the gem in a wrapper with crimped ends, or under a cross, a ring or a bomb."""
    kind = rng.random()
    if kind < 0.5:
        half = rng.uniform(0.72, 0.95)
        waist = 1 - rng.uniform(0, 0.25) * _band(np.abs(X) - half * 0.75, 0.1)
        film = _band(X, rng.uniform(0.85, 1)) * _band(Y / waist, half)
        crimps = (np.abs(X) > half * 0.72) * np.sin(Y * rng.uniform(15, 40)) * rng.uniform(0, 0.25)
        gloss = rng.uniform(0.1, 0.45) + crimps + rng.uniform(0.1, 0.4) * sprites.noise(rng, 10)
        tint = colour + (255 - colour) * gloss[..., None]
        sprite = sprites.coat(sprites.empty(), film * rng.uniform(0.7, 1), tint)
        sprite = sprites.over(sprites.warped(gem, *[rng.uniform(0.6, 0.9)] * 2), sprite)
        return sprites.coat(sprite, film * rng.uniform(0, 0.4), tint)
    if kind < 0.72:
        half, reach = rng.uniform(0.08, 0.2), rng.uniform(0.5, 0.85)
        mask = np.maximum(_band(X, half) * _band(Y, reach), _band(Y, half) * _band(X, reach))
        return sprites.coat(gem.copy(), mask, _ink(rng, colour))
    if kind < 0.8:
        ring = _band(RADIUS - rng.uniform(0.3, 0.6), rng.uniform(0.07, 0.12))
        return sprites.coat(gem.copy(), ring, _ink(rng, colour))
    badge = sprites.from_art(
        artwork.pick(rng, "bomb")[0], rng.uniform(0.4, 0.65), _ink(rng, colour)
    )
    return sprites.over(badge, gem)


def locked(rng: Random, gem: Sprite) -> Sprite:
    """Gives the gem behind bars, chains, ice or a padlock."""
    kind, metal = rng.random(), paint.hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.05, 0.8))
    square, half = _band(X, 0.95) * _band(Y, 0.95), rng.uniform(0.06, 0.14)
    if kind < 0.3:
        return sprites.over(
            sprites.from_art(artwork.pick(rng, "lock")[0], rng.uniform(0.5, 0.9), metal), gem
        )
    if kind < 0.45:
        frost = square * (rng.uniform(0.3, 0.5) + 0.3 * (np.abs(sprites.noise(rng, 9)) < 0.07))
        return sprites.coat(gem.copy(), frost, paint.hsv(0.54, rng.uniform(0.1, 0.4), 1))
    bars = np.maximum(_band(X - Y, 1.4 * half), _band(X + Y, 1.4 * half))
    if kind < 0.65:
        bars = np.maximum(_band(np.abs(X) - 0.35, half), _band(np.abs(Y) - 0.35, half))
    rim = rng.randint(0, 1) * _band(np.maximum(np.abs(X), np.abs(Y)) - 0.88, half)
    links = rng.uniform(0, 60) * np.sin(RADIUS * 18)[..., None]
    return sprites.coat(gem.copy(), np.maximum(bars, rim) * square, metal + links)


def colour_bomb(rng: Random) -> Sprite:
    """Gives a dark ball with sprinkles of every colour."""
    radius, dark = (
        rng.uniform(0.7, 0.92),
        paint.hsv(rng.uniform(0, 0.1), 0.6, rng.uniform(0.1, 0.4)),
    )
    sprite = sprites.coat(sprites.empty(), sprites.disc(radius), dark)
    for _ in range(rng.randint(12, 30)):
        angle, reach = rng.uniform(0, 6.3), radius * rng.random() ** 0.5
        dot = sprites.disc(rng.uniform(0.07, 0.14), reach * np.cos(angle), reach * np.sin(angle))
        sprites.coat(sprite, dot, paint.hsv(rng.random(), rng.choice([0.1, 0.8, 0.9]), 1))
    return sprite
