"""Random sets of gems: stones, sweets, marked tiles, jewels, flat squares, badges and pictures."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from training import artwork, paint
from training.gems import sprites
from training.gems.sprites import ANGLE, RADIUS, Sprite, X, Y
from training.glyphs import any_font, text_mask
from training.paint import Colour, Mask, Picture

KINDS = 7

_STYLES = {"cut": 23, "sweet": 13, "tile": 5, "jewel": 12, "picture": 24, "flat": 20, "badge": 8}
_RAINBOW = (0, 0.08, 0.155, 0.33, 0.58, 0.82, 0.49, 0.68)


@dataclass(frozen=True)
class Gem:
    sprite: Sprite
    colour: Colour
    outline: np.ndarray


class Theme:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.style = rng.choices(list(_STYLES), list(_STYLES.values()))[0]
        self.by_colour = rng.random() < {"picture": 0, "jewel": 0.6}.get(self.style, 0.93)
        """Whether no two kinds have one colour."""
        self._size = rng.uniform(0.8, 1) if rng.random() < 0.8 else rng.uniform(0.6, 0.85)
        self._relief = rng.choice([rng.uniform(0.05, 0.3), rng.uniform(0.2, 0.7)])
        self._rim = rng.choice([None, None, -0.8, -0.5, 0.5, 0.8])
        self._shadow = rng.choice([0, 0, rng.uniform(0.3, 0.9)])
        self._plate = paint.surface_colour(rng) if rng.random() < 0.4 else None
        self._patterned = rng.choice([0, 0, 0, 0, 0.3, 1]) * (self.style in ("sweet", "cut"))
        outlines = [_any_outline(rng) for _ in range(KINDS)]
        one_shape = self.by_colour and rng.random() < 0.25
        if not self.by_colour and self.style != "jewel":
            outlines = [sprites.ring_of(3), sprites.ring_of(4), sprites.ring_of(24), _star(5, 0.5)]
            outlines += [-outlines[0], 1.15 * sprites.ring_of(4, math.pi / 4), _star(4, 0.35)]
        colours, seed = _palette(rng), rng.random()
        if self.style == "jewel":
            outlines = [_tilted(rng, outline) for outline in outlines]
            colours = [colour * np.float32(rng.uniform(0.5, 1)) for colour in colours]
            if not self.by_colour:
                colours[:2] = [_lit(colours[at], rng.uniform(-0.5, 0.6)) for at in (2, 3)]
        elif not self.by_colour:
            colours = rng.choices(colours[: rng.randint(1, 4)], k=KINDS)
        if self.style in ("flat", "badge", "picture"):
            self.gems = self._drawn_on_plates(_palette(rng), outlines)
            return
        self.gems = [
            self._gem(outlines[0 if one_shape else k], colours[k], seed + k * (not one_shape))
            for k in range(KINDS)
        ]

    def _drawn_on_plates(self, colours: list[Colour], outlines: list[np.ndarray]) -> list[Gem]:
        """Gives plates as CSS draws them, bare or with a letter, an icon or an emoji on each."""
        rng, pictured = self._rng, self.style == "picture"
        power = rng.choice([2, 2, 4, 6, 10, 40, 40])
        size = rng.choice([1, rng.uniform(0.85, 1), rng.uniform(0.75, 0.95)])
        shapes = [_star(2, 1, rounded=power)] * KINDS
        if self.style == "flat" and rng.random() < 0.25:
            shapes = outlines
        light = rng.choice([0, 0, 0, 0.3 * Y, -0.25 * (X + Y), 0.6 * _gloss(rng)]) + 0 * X
        light = light + rng.choice([0, 0, 0.6]) * _glint(rng)
        rim, inner = rng.choice([0, 0, self._rim or 0]), rng.uniform(0.8, 0.94)
        if pictured:
            shared = [self._plate if self._plate is not None else colours[0]] * KINDS
            colours = colours if rng.random() < 0.3 else shared
        elif not self.by_colour and self.style == "badge":
            colours = rng.choices(colours[:3], k=KINDS)
        self.by_colour |= self.style == "flat"
        marks, gems = self._marks(), []
        plated = not pictured or self._plate is not None
        for shape, colour, mark in zip(shapes, colours, marks, strict=True):
            mask, sprite = sprites.polygon(shape * size), sprites.empty()
            if plated:
                edge = mask - sprites.polygon(shape * size * inner)
                sprites.coat(sprite, mask, _lit(colour, light + rim * edge))
            gems.append(Gem(self._finished(sprites.over(mark(colour), sprite)), colour, shape))
        return gems

    def _marks(self) -> list[Callable[[Colour], Sprite]]:
        """Gives, for each kind, what is drawn on a plate of a given colour."""
        rng, size = self._rng, self._size * self._rng.uniform(0.6, 1.05)
        if self.style == "flat":
            return [lambda _: sprites.empty()] * KINDS
        if self.style == "picture":
            family = rng.choice((*artwork.EMOJI_SETS, "fluent-emoji", "noto", "noto"))
            arts = artwork.pick(rng, rng.choice(["piece"] * 4 + ["other"]), family, KINDS)
            if rng.random() < 0.2:
                arts = _recoloured(rng, arts)
        elif rng.random() < 0.25:
            font, letters = any_font(rng), rng.choice(["1234567", "ABCDEFG"])
            masks = [cv2.resize(np.pad(text_mask(font, c), 14), (64, 64)) for c in letters]
            arts = [(255 * np.dstack([np.ones((64, 64, 3)), m])).astype(np.uint8) for m in masks]
        else:
            arts = artwork.pick(rng, "other", rng.choice(artwork.ICON_SETS), KINDS)
        share, light = size if self.style == "picture" else 0.75 * size, self._rim or 0.9
        return [lambda c, art=art: sprites.from_art(art, share, _lit(c, light)) for art in arts]

    def spun(self, kind: int) -> Sprite:
        """Part of the way through a turn, with the light on other facets."""
        gem, rng = self.gems[kind], self._rng
        sprite = gem.sprite
        if self.style == "cut" and self.by_colour:
            blend = rng.uniform(0, 0.5) * (rng.random() < 0.6)
            other = self._gem(gem.outline, gem.colour, rng.random()).sprite
            sprite = (1 - blend) * other + blend * sprite
        degrees = rng.choice([0, 0, rng.uniform(-25, 25)]) * self.by_colour
        return sprites.warped(sprite, rng.uniform(0.5 if self.by_colour else 0.8, 1), 1, degrees)

    def _gem(self, outline: np.ndarray, colour: Colour, seed: float) -> Gem:
        rng, points = Random(seed), outline * self._size
        mask, sprite = sprites.polygon(points), sprites.empty()
        if self.style == "tile":
            plate = sprites.polygon(_star(2, 1, rounded=8) * min(self._size + 0.05, 1))
            ground = colour if self._plate is None else self._plate
            sprites.coat(sprite, plate, _lit(ground, -0.4 * self._relief * Y))
            mask = sprites.polygon(points * 0.65)
            if self._plate is None:
                return Gem(
                    self._finished(sprites.coat(sprite, mask, _lit(colour, self._rim or 0.8))),
                    colour,
                    outline,
                )
        light = _facets(rng, points) if self.style in ("cut", "jewel") else _gloss(rng)
        light = self._relief * (light - 0.4 * Y) + rng.uniform(0, 0.6) * _glint(rng)
        if self.style == "jewel":
            light = light + _glitter(rng, points)
        if self._rim:
            light = light + self._rim * (mask - sprites.polygon(points * 0.88))
        tinge = np.array([rng.gauss(0, 25) for _ in "bgr"], np.float32) * light[..., None]
        sprites.coat(sprite, mask, _lit(colour, light) + tinge)
        if rng.random() < self._patterned:
            sprite = _patterned(rng, sprite, Random(float(colour.sum())))
        return Gem(self._finished(sprite), colour, outline)

    def _finished(self, sprite: Sprite) -> Sprite:
        shadow = sprites.empty()
        shadow[1:, 1:, 3] = self._shadow * sprites.blurred(sprite[:-1, :-1, 3], 1.2)
        return sprites.over(sprite, shadow)


def _patterned(rng: Random, sprite: Sprite, inks: Random) -> Sprite:
    """Gives the gem with a hole, or with slanting stripes and twists of paper in other colours."""
    if rng.random() < 0.3:
        return sprite * (1 - sprites.disc(rng.uniform(0.2, 0.4)))[..., None]
    along, aside = (X + Y, X - Y) if rng.random() < 0.5 else (X - Y, X + Y)
    if rng.random() < 0.6:
        sprite = sprites.warped(sprite, *[rng.uniform(0.55, 0.75)] * 2)
    stripes = (np.sin(along * rng.uniform(7, 16)) > rng.uniform(0.2, 0.7)) * sprite[..., 3]
    twists = (np.abs(aside) < 0.6 * np.abs(along) - 0.25) * (RADIUS < 1.05) * (1 - sprite[..., 3])
    for mask in (stripes, twists):
        sprites.coat(sprite, mask.astype(np.float32), paint.hsv(inks.random(), 0.8, 1))
    return sprite


def _palette(rng: Random) -> list[Colour]:
    if rng.random() < 0.2:
        colours: list[Colour] = []
        while len(colours) < KINDS:
            colour = paint.hsv(rng.random(), rng.random() ** 0.5, rng.uniform(0.3, 1) ** 0.5)
            colours += [colour] * all(np.abs(colour - other).max() > 50 for other in colours)
        return colours
    if rng.random() < 0.7:
        hues = [*_RAINBOW[:6], rng.choice(_RAINBOW[6:])]
        hues[4] += 0.045 if hues[6] < 0.5 else -0.03
        hues = [hue + rng.uniform(-0.014, 0.014) for hue in hues]
    else:
        start = rng.random()
        hues = [start + (k + rng.uniform(-0.25, 0.25)) / KINDS for k in range(KINDS)]
    strength = rng.uniform(0.8, 1) if rng.random() < 0.6 else rng.uniform(0.35, 0.8)
    level = rng.uniform(0.85, 1) if rng.random() < 0.65 else rng.uniform(0.55, 0.85)
    colours = [
        paint.hsv(hue, strength * rng.uniform(0.8, 1), level * rng.uniform(0.85, 1)) for hue in hues
    ]
    if rng.random() < 0.7:
        colours[-1] = paint.hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.75, 0.95))
    if rng.random() < 0.12:
        colours[rng.randrange(6)] = paint.hsv(rng.random(), rng.uniform(0, 0.5), 0.27)
    return colours


def _star(points: int, inner: float, rounded: int = 0) -> np.ndarray:
    if rounded:
        circle = sprites.ring_of(32)
        return circle / (np.abs(circle) ** rounded).sum(axis=1, keepdims=True) ** (1 / rounded)
    return sprites.ring_of(2 * points) * np.array([1, inner] * points)[:, None]


def _any_outline(rng: Random) -> np.ndarray:
    cut = rng.uniform(0.5, 0.75)
    square = [(cut, -0.87), (0.87, -cut), (0.87, cut), (cut, 0.87)]
    triangle = np.array([(0, -0.92), (0.95, 0.85), (-0.95, 0.85)])
    corners = rng.choice([5, 6, 6, 8, 8, 10, 12, 24])
    regular = sprites.ring_of(corners, rng.choice([0, math.pi / corners]))
    lumpy = sprites.ring_of(9) * np.array([[rng.uniform(0.65, 1.05)] for _ in range(9)])
    return rng.choice([
        regular, regular, regular, sprites.ring_of(4), sprites.ring_of(4) * (cut + 0.2, 1),
        triangle * (1, rng.choice([1, 1, -1])), np.vstack([square, np.negative(square)]),
        np.array([(-0.55, -0.85), (0.55, -0.85), (0.95, -0.4), (0, 0.98), (-0.95, -0.4)]),
        _star(rng.randint(4, 7), cut), regular * rng.choice([(cut, 1), (1, cut)]), lumpy,
    ])  # fmt: skip


def _tilted(rng: Random, outline: np.ndarray) -> np.ndarray:
    angle, slim = rng.choice([0, 0, rng.uniform(-0.6, 0.6)]), rng.choice([1, rng.uniform(0.45, 1)])
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    return (outline * (1, slim) @ turn).clip(-1, 1) * rng.uniform(0.85, 1)


def _glitter(rng: Random, points: np.ndarray) -> Mask:
    """Steps, flecks and hard highlights, as in a photograph of a stone."""
    light = rng.uniform(0, 0.6) * sprites.noise(rng, rng.randint(8, 30))
    for _ in range(rng.randint(0, 4)):
        light = light + rng.uniform(-0.5, 0.5) * sprites.polygon(points * rng.uniform(0.15, 0.9))
    for _ in range(rng.randint(0, 4)):
        light = light + sprites.disc(0.08, rng.uniform(-0.6, 0.6), rng.uniform(-0.6, 0.6))
    return light


def _facets(rng: Random, points: np.ndarray) -> Mask:
    inner, light = points * rng.uniform(0, 0.7), np.zeros_like(X)
    step = len(points) // 12 + 1
    for at in range(0, len(points), step):
        to = (at + step) % len(points)
        slope = -(points[at] + points[to]) @ (0.15, 0.35)
        halves = [[points[at], points[to], inner[to]], [points[at], inner[to], inner[at]]]
        for face in halves if rng.random() < 0.5 else [[*halves[0], inner[at]]]:
            light += np.float32(slope + rng.uniform(-0.8, 0.8)) * sprites.polygon(np.array(face))
    table = rng.uniform(-0.2, 0.6) + rng.choice([0, 0.5]) * np.sign(sprites.noise(rng, 7))
    return light + table * sprites.polygon(inner)


def _gloss(rng: Random) -> Mask:
    stripes = np.sin(rng.uniform(5, 12) * rng.choice([X, Y, X + Y, RADIUS, ANGLE / 2]))
    return 0.6 - 1.4 * np.hypot(X + 0.2, Y + 0.25) ** 2 + rng.choice([0, 0, 0.7]) * stripes


def _glint(rng: Random) -> Mask:
    spot = sprites.disc(rng.uniform(0.1, 0.3), rng.uniform(-0.4, 0.2), rng.uniform(-0.5, 0))
    return sprites.blurred(spot, rng.uniform(0.5, 2))


def _lit(colour: Colour, light: Mask | float) -> Picture:
    """Towards white where `light` is positive, and towards black where it is negative."""
    amount = np.clip(np.asarray(light, np.float32), -0.9, 0.95)[..., None]
    return colour + np.where(amount > 0, 255 - colour, colour) * amount


def _recoloured(rng: Random, arts: list[artwork.Art]) -> list[artwork.Art]:
    """Gives the most colourful picture in seven hues."""
    shades = [cv2.cvtColor(art[..., :3], cv2.COLOR_BGR2HSV) for art in arts]
    best = max(range(KINDS), key=lambda k: (shades[k][..., 1] * (arts[k][..., 3] > 128)).mean())
    start, recoloured = rng.randrange(180), []
    for kind in range(KINDS):
        turned = shades[best].copy()
        turned[..., 0] = (turned[..., 0].astype(int) + start + 180 * kind // KINDS) % 180
        recoloured.append(np.dstack([cv2.cvtColor(turned, cv2.COLOR_HSV2BGR), arts[best][..., 3]]))
    return recoloured
