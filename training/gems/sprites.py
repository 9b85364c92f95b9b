"""Pictures with an opacity, on a canvas that leaves room around one cell for an aura."""

import math
from random import Random

import cv2
import numpy as np

from training import artwork, paint
from training.paint import Colour, Mask, Picture

CELL, MARGIN = 32, 8
SIDE = CELL + 2 * MARGIN

Sprite = Picture
"""Blue, green and red already multiplied by the fourth channel, its opacity."""

Y, X = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5 - SIDE / 2) / (CELL / 2)
"""From -1 to 1 across the cell."""
RADIUS, ANGLE = np.hypot(X, Y), np.arctan2(Y, X)


def empty() -> Sprite:
    return np.zeros((SIDE, SIDE, 4), np.float32)


def coat(sprite: Sprite, mask: Mask, colour: Colour | Picture) -> Sprite:
    """Paints over the sprite, in place."""
    layer = np.ones_like(sprite)
    layer[..., :3] = np.clip(colour, 0, 255)
    sprite += cv2.merge([mask.astype(np.float32)] * 4) * (layer - sprite)
    return sprite


def over(top: Sprite, bottom: Sprite) -> Sprite:
    return top + bottom * cv2.merge([1 - top[..., 3]] * 4)


def polygon(points: np.ndarray) -> Mask:
    fine = ((np.asarray(points) * CELL / 2 + SIDE / 2 - 0.5) * 16).astype(np.int32)
    mask = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), [fine], 255, cv2.LINE_AA, 4)
    return mask.astype(np.float32) / 255


def ring_of(corners: int, turn: float = 0.0) -> np.ndarray:
    angles = turn - math.pi / 2 + np.arange(corners) * 2 * math.pi / corners
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def disc(radius: float, x: float = 0, y: float = 0) -> Mask:
    return np.clip((radius - np.hypot(X - x, Y - y)) * CELL / 2 + 0.5, 0, 1)


def blurred(mask: Mask, pixels: float) -> Mask:
    return cv2.GaussianBlur(mask, (0, 0), pixels)


def grown(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * pixels + 1,) * 2))


def noise(rng: Random, knots: int) -> Mask:
    return paint.smooth_noise(rng, SIDE, SIDE, knots)[..., 0]


def centred(glyph: Picture, width: float, height: float) -> Picture:
    """A mask or a sprite, resized to that share of a cell."""
    size = (max(2, round(width * CELL)), max(2, round(height * CELL)))
    small = cv2.resize(glyph, size, interpolation=cv2.INTER_AREA)
    canvas = np.zeros((SIDE, SIDE, *glyph.shape[2:]), np.float32)
    paint.paste(canvas, small, (SIDE - size[0]) // 2, (SIDE - size[1]) // 2)
    return canvas


def from_art(art: artwork.Art, size: float, ink: Colour) -> Sprite:
    """Gives an emoji or icon that fills that share of a cell."""
    [(opacity, colours)] = artwork.layers(art, ink)
    return centred(np.dstack([opacity[..., None] * colours, opacity]), size, size)


def warped(sprite: Sprite, across: float = 1, down: float = 1, degrees: float = 0) -> Sprite:
    middle = (SIDE - 1) / 2
    linear = np.diag([across, down]) @ cv2.getRotationMatrix2D((0, 0), degrees, 1)[:, :2]
    matrix = np.column_stack([linear, middle - linear.sum(axis=1) * middle])
    return cv2.warpAffine(sprite, matrix, (SIDE, SIDE))


def draw(picture: Picture, sprite: Sprite, x: float, y: float) -> None:
    """At a place that is counted in cells."""
    left, top = round(x * CELL) - MARGIN, round(y * CELL) - MARGIN
    target, window = paint.overlap(picture, sprite.shape, left, top)
    part = sprite[window]
    target *= cv2.merge([1 - part[..., 3]] * 3)
    target += cv2.cvtColor(part, cv2.COLOR_BGRA2BGR)
