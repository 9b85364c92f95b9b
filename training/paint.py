"""Random colours and compositing. Pictures are float BGR from 0 to 255; masks run 0 to 1."""

import colorsys
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.float32]
Mask = NDArray[np.float32]
Colour = NDArray[np.float32]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32) * 255


def grey(level: float) -> Colour:
    return np.full(3, level, np.float32)


def any_colour(rng: Random) -> Colour:
    return hsv(rng.random(), rng.random(), rng.random() ** 0.7)


def surface_colour(rng: Random) -> Colour:
    """A colour for a tile or panel; greys are as common as on real desktops."""
    kind = rng.random()
    if kind < 0.4:
        return hsv(rng.random(), rng.uniform(0, 0.06), rng.uniform(0.62, 1))
    if kind < 0.55:
        return hsv(rng.random(), rng.uniform(0, 0.3), max(0, rng.uniform(-0.08, 0.4)))
    return hsv(rng.random(), rng.uniform(0.1, 1), rng.uniform(0.35, 1))


def red(rng: Random) -> Colour:
    return hsv(rng.uniform(-0.03, 0.04), rng.uniform(0.7, 1), rng.uniform(0.6, 1))


def brightness(colour: Colour) -> float:
    return float(0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2])


def shade(colour: Colour, amount: float) -> Colour:
    """The colour lightened by `amount`, or moved the other way where there is no room."""
    if not -10 < brightness(colour) + amount < 265:
        amount = -amount
    return np.clip(colour + amount, 0, 255)


def ink_on(rng: Random, ground: Colour) -> Colour:
    """A colour that a person can read on `ground`."""
    while True:
        ink = any_colour(rng) if rng.random() < 0.7 else grey(rng.choice([0, 40, 128, 255]))
        if abs(brightness(ink) - brightness(ground)) > 28 and np.abs(ink - ground).max() > 50:
            return ink


def flat(height: int, width: int, colour: Colour) -> Picture:
    return np.tile(np.tile(colour.astype(np.float32), width), (height, 1)).reshape(height, width, 3)


def smooth_noise(rng: Random, height: int, width: int, knots: int) -> Picture:
    """Colour noise from -1 to 1 that varies `knots` times across the picture."""
    values = np.random.default_rng(rng.getrandbits(32)).uniform(-1, 1, (knots, knots, 3))
    values = 0.7 * values[..., :1] + 0.3 * values
    return cv2.resize(values.astype(np.float32), (width, height), interpolation=cv2.INTER_LINEAR)


def stamp(picture: Picture, mask: Mask, colour: Colour, left: int = 0, top: int = 0) -> None:
    """Paints a colour or a picture through `mask`, whose corner may lie outside the picture."""
    target, (rows, columns) = overlap(picture, mask.shape, left, top)
    ink = colour[rows, columns] if colour.ndim > 1 else colour
    if target.size:
        target += cv2.merge([mask[rows, columns].astype(np.float32)] * 3) * (ink - target)


def paste(picture: Picture, patch: Picture, left: int, top: int) -> None:
    target, (rows, columns) = overlap(picture, patch.shape, left, top)
    target[:] = patch[rows, columns]


def fill(picture: Picture, box: tuple[float, float, float, float], colour: Colour) -> None:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    target = picture[top:bottom, left:right]
    # A whole row at a time is several times quicker than a pixel at a time.
    target[:] = np.repeat(colour[None], target.shape[1], axis=0)


def overlap(
    picture: Picture, shape: tuple[int, ...], left: int, top: int
) -> tuple[Picture, tuple[slice, slice]]:
    target = picture[max(top, 0) : max(top + shape[0], 0), max(left, 0) : max(left + shape[1], 0)]
    row, column = max(-top, 0), max(-left, 0)
    return target, (slice(row, row + target.shape[0]), slice(column, column + target.shape[1]))
