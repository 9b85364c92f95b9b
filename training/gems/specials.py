"""Special gems, and the marks that a game puts on plain ones. Each call draws a new version."""

import math
from random import Random

import cv2
import numpy as np

from training import paint
from training.gems import sprites
from training.gems.sprites import ANGLE, RADIUS, Sprite, X, Y
from training.glyphs import any_font, text_mask, thicken
from training.paint import Colour, Mask

_WHITE = paint.grey(255)


def _fire(rng: Random) -> Colour:
    return paint.hsv(rng.uniform(0.04, 0.15), rng.uniform(0.6, 1), rng.uniform(0.85, 1))


def flame(rng: Random, gem: Sprite) -> Sprite:
    body = (gem[..., 3] > 0.9).astype(np.float32)
    glow = sprites.blurred(sprites.grown(body, rng.randint(1, 3)), rng.uniform(0.6, 2.2))
    for _ in range(rng.choice([0, 2, 3])):
        tongues = np.clip(0.6 + 1.5 * np.tile(sprites.noise(rng, 14)[:1], (sprites.SIDE, 1)), 0, 1)
        glow = np.maximum(glow, np.roll(glow, -rng.randint(2, 3), axis=0) * tongues * 0.85)
    ragged = 1 + rng.choice([0.3, 0.6, 1.5]) * sprites.noise(rng, 16)
    sprite = sprites.coat(
        sprites.empty(), np.clip(glow * ragged, 0, 1) * rng.uniform(0.7, 1), _fire(rng)
    )
    sprite = sprites.over(gem, sprite)
    edge = sprites.grown(body, 1) - cv2.erode(body, np.ones((3, 3), np.uint8))
    edge = np.clip(sprites.blurred(edge, 0.7) * ragged, 0, 1) * rng.uniform(0.3, 1)
    return sprites.coat(sprite, edge, paint.hsv(rng.uniform(0.09, 0.16), rng.uniform(0.25, 0.9), 1))


def _rays(reach: float, width: float, turn: float = 0, x: float = 0, y: float = 0) -> Mask:
    along = np.abs((X - x) * math.cos(turn) + (Y - y) * math.sin(turn))
    aside = np.abs((Y - y) * math.cos(turn) - (X - x) * math.sin(turn))
    far, near = np.maximum(along, aside), np.minimum(along, aside)
    taper = np.clip(1 - far / reach, 0, 1)
    return np.clip(2 * taper, 0, 1) * np.exp(-((near / (width * (0.4 + taper))) ** 2))


def star(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    tint = rng.choice([_WHITE, paint.hsv(0.56, rng.uniform(0.1, 0.5), 1), (colour + 255) / 2])
    halo = sprites.blurred(sprites.grown(gem[..., 3], 2), 2) * rng.uniform(0.15, 0.8)
    reach = rng.uniform(1.1, 1.9)
    behind = np.maximum(halo, _rays(1.8, rng.uniform(0.1, 0.25)) * rng.uniform(0.3, 1))
    sprite = sprites.over(gem, sprites.coat(sprites.empty(), behind, tint))
    cross = _rays(rng.choice([reach, rng.uniform(0.7, 1.1)]), rng.uniform(0.05, 0.14))
    cross = np.maximum(cross, rng.choice([0, 0, 0.6]) * _rays(0.6, 0.06, math.pi / 4))
    return sprites.coat(sprite, cross * rng.uniform(0.55, 1), (tint + 255) / 2)


def hypercube(rng: Random) -> Sprite:
    """A tumbling cube or a ball, in several colours."""
    hue, sprite = rng.random(), sprites.empty()
    halo = np.clip(1.25 - RADIUS + 0.4 * sprites.noise(rng, 7), 0, 1) * rng.uniform(0, 1.8)
    sprites.coat(sprite, np.clip(halo, 0, 1), paint.hsv(rng.random(), rng.uniform(0.1, 0.6), 1))
    if rng.random() < 0.2:
        wheel = np.array([paint.hsv(hue + step / 12, 0.8, 1) for step in range(12)])
        turned = ((ANGLE + rng.uniform(0, 4) * RADIUS) * 6 / math.pi).astype(int) % 12
        speckles = np.clip(3 * sprites.noise(rng, 14) + rng.choice([0, 3]), 0.2, 1)[..., None]
        return sprites.coat(sprite, sprites.disc(rng.uniform(0.7, 0.95)), wheel[turned] * speckles)
    turn = cv2.Rodrigues(np.array([rng.uniform(-2, 2) for _ in "xyz"]))[0] * rng.uniform(0.42, 0.6)
    saturation, edge = rng.uniform(0.15, 0.8), paint.any_colour(rng)
    for axis in range(3):
        normal, one, other = np.roll(turn, axis, axis=0)
        middle = normal * np.sign(normal[2])
        corners = middle + np.array([one + other, one - other, -one - other, other - one])
        inner = middle + (corners - middle) * rng.uniform(0.7, 0.95)
        face = paint.hsv(hue + rng.choice([0, rng.random()]), saturation, rng.uniform(0.3, 1))
        pattern = rng.uniform(10, 110) * sprites.noise(rng, rng.randint(10, 24))[..., None]
        sprites.coat(sprite, sprites.polygon(corners[:, :2]), rng.choice([edge, face * 0.3]))
        sprites.coat(sprite, sprites.polygon(inner[:, :2]), face + pattern)
    return sprite


def multiplier(rng: Random, gem: Sprite, colour: Colour, value: int) -> Sprite:
    """A disc in the gem's colour, or the gem itself, with the value on it."""
    sprite = gem.copy()
    if rng.random() < 0.7:
        sprite = _medal(rng, colour)
    text = text_mask(any_font(rng), rng.choice("xxx×X") + str(value))
    text = thicken(text, rng.randint(0, 3))
    mask = sprites.centred(text, rng.uniform(0.48, 0.72), rng.uniform(0.33, 0.5))
    edge = sprites.blurred(sprites.grown(mask, 1), 0.6)
    pale = paint.brightness(colour) > 150
    sprites.coat(sprite, edge * rng.uniform(0.7 if pale else 0.2, 1), colour * rng.uniform(0, 0.4))
    return sprites.coat(sprite, mask, _WHITE)


def _medal(rng: Random, colour: Colour) -> Sprite:
    radius, sprite = rng.uniform(0.8, 0.98), sprites.empty()
    face = colour * rng.uniform(0.6, 1.05) * (1 - rng.uniform(0, 0.35) * Y[..., None])
    sprites.coat(sprite, sprites.disc(radius), face * rng.uniform(0.5, 1))
    rim = colour + (255 - colour) * rng.uniform(0.2, 1)
    sprites.coat(sprite, sprites.disc(radius - rng.uniform(0, 0.08)), rim)
    return sprites.coat(sprite, sprites.disc(radius - rng.uniform(0.12, 0.22)), face)


def token(rng: Random) -> Sprite:
    """A button or a boost, which is no gem."""
    sprite = sprites.coat(sprites.empty(), sprites.disc(0.95), paint.any_colour(rng))
    sprites.coat(sprite, sprites.disc(rng.uniform(0.65, 0.8)), paint.any_colour(rng))
    swirl = (np.sin(2 * ANGLE + rng.uniform(0, 6)) > -0.3) * (abs(RADIUS - 0.35) < 0.13)
    return sprites.coat(sprite, swirl.astype(np.float32), _WHITE)


def marked(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    """Still a plain gem: selected, hinted at, fading, twinkling, pulsing or holding a coin."""
    return rng.choice([_selected, _selected, _hinted, _twinkling, _with_coin, _pulsing])(
        rng, gem.copy(), colour
    )


def _selected(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    gem *= rng.choice([1, 1, rng.uniform(0.35, 1)])
    far, near = np.maximum(abs(X), abs(Y)), np.minimum(abs(X), abs(Y))
    frame = (abs(far - rng.uniform(0.8, 1)) < rng.uniform(0.035, 0.08)) * (
        near >= rng.choice([0, 0.4, 0.6])
    )
    ink = rng.choice([_WHITE, _fire(rng), paint.any_colour(rng)])
    return sprites.coat(gem, frame.astype(np.float32) * rng.uniform(0.6, 1), ink)


def _hinted(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    halo = (sprites.disc(rng.uniform(1.1, 1.5)) - sprites.disc(0.8)) * rng.uniform(0, 0.5)
    gem = sprites.over(gem, sprites.coat(sprites.empty(), halo, _WHITE))
    tip, ink = rng.uniform(0.45, 0.95), rng.choice([_WHITE, _WHITE, _fire(rng)])
    arrow = np.array([(0, -tip), (0.45, -tip - 0.65), (-0.45, -tip - 0.65)])
    solid = sprites.polygon(arrow)
    hollow = solid - rng.random() * cv2.erode(solid, np.ones((4, 4), np.uint8))
    for turns in rng.sample(range(4), rng.choice([1, 4, 4])):
        sprites.coat(gem, np.rot90(hollow, turns), ink)
    return gem


def _twinkling(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    x, y, turn = rng.uniform(-0.45, 0.45), rng.uniform(-0.45, 0.45), rng.uniform(0, 1.5)
    if rng.random() < 0.6:
        x, y, turn = x / 3, y / 3, rng.uniform(0.25, 1.3)
    shine = _rays(rng.uniform(0.3, 1.1), rng.uniform(0.05, 0.12), turn, x, y)
    shine = np.maximum(shine, rng.choice([0, 1]) * _rays(0.7, 0.07, turn + math.pi / 4, x, y))
    glow = sprites.blurred(sprites.disc(rng.uniform(0.1, 0.4), x, y), 2.5) * rng.random()
    return sprites.coat(gem, np.maximum(shine, glow), _WHITE)


def _with_coin(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    coin = sprites.coat(sprites.empty(), sprites.disc(0.62), colour * rng.uniform(0.3, 0.7))
    face = colour * (rng.uniform(0.7, 1) + 0.4 * sprites.noise(rng, 18)[..., None])
    sprites.coat(coin, sprites.disc(0.52), face)
    gem[..., :3] *= rng.uniform(0.6, 1)
    return sprites.over(sprites.warped(coin, rng.choice([1, rng.uniform(0.15, 1)])), gem)


def _pulsing(rng: Random, gem: Sprite, colour: Colour) -> Sprite:
    size, light = rng.uniform(0.82, 1.15), rng.uniform(-0.4, 0.4)
    gem[..., :3] += light * (255 * gem[..., 3:] - gem[..., :3] if light > 0 else gem[..., :3])
    return sprites.warped(gem, size, size)
