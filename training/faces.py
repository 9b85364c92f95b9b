"""The relief and sheen of an empty tile."""

from random import Random

import numpy as np

from training import paint
from training.paint import Colour, Mask, Picture


class Face:
    """The look of an empty tile, apart from its colour."""

    def __init__(self, rng: Random, size: int, relief: str, gap: float, rounding: float) -> None:
        self.relief = relief
        y, x = np.mgrid[:size, :size].astype(np.float32) + 0.5
        self.body = _rounded_square(x, y, size, gap, rounding)
        self.light = np.zeros((size, size), np.float32)
        near, far = np.minimum(x, y) - gap / 2, size - np.maximum(x, y) - gap / 2
        strength = rng.choice([rng.uniform(14, 40), rng.uniform(30, 130)])
        if relief in ("raised", "sunken"):
            depth = max(1, round(size * rng.uniform(0.03, 0.16 if relief == "raised" else 0.08)))
            sign = 1 if relief == "raised" else -1
            self.light[(near < depth) & (near < far)] = sign * strength
            self.light[(far < depth) & (far <= near)] = -sign * strength * rng.uniform(0.6, 1.4)
        elif relief in ("ruled", "boxed"):
            edge = np.minimum(near, far) if relief == "boxed" else rng.choice([near, far])
            line = edge < max(1, round(size * rng.uniform(0.01, 0.07)))
            if rng.random() < 0.08:
                line &= (x + y) % 2 < 1
            self.light[line] = strength * rng.choice([-1, -1, -1, 1, 2])
        self._add_sheen(rng, x / size, y / size)

    def _add_sheen(self, rng: Random, x: Mask, y: Mask) -> None:
        kind, amount = rng.random(), rng.uniform(-45, 45)
        if kind < 0.12:
            self.light += amount * (y - 0.5 + rng.choice([0, 1]) * (x - 0.5))
        elif kind < 0.2:
            self.light += amount * 3 * ((x - 0.5) ** 2 + (y - 0.5) ** 2)
        elif kind < 0.27:
            ring = np.maximum(abs(x - 0.5), abs(y - 0.5)) - rng.uniform(0.32, 0.42)
            self.light += amount * 0.6 * (abs(ring) < 0.025)
        elif kind < 0.34:
            self.light += (
                amount * 0.5 * paint.smooth_noise(rng, *x.shape, rng.randint(4, 14))[..., 0]
            )
        elif kind < 0.38:
            self.light += abs(amount) * (y + rng.uniform(-0.6, 0.6) * (x - 0.5) < 0.45)
        elif kind < 0.44:
            ring = np.maximum(abs(x - 0.5), abs(y - 0.5)) - rng.uniform(0.36, 0.44)
            self.light += np.where(ring > 0, -abs(amount), 0) + 70 * (abs(ring + 0.03) < 0.02)

    def draw(self, colour: Colour, grout: Colour) -> Picture:
        light = self.light
        if self.relief in ("ruled", "boxed"):
            # A line must stay visible on black and on white.
            level = paint.brightness(colour)
            light = abs(light) if level < 25 else -abs(light) if level > 240 else light
        tile = np.clip(colour + light[..., None], 0, 255)
        return grout + self.body[..., None] * (tile - grout)


def _rounded_square(x: Mask, y: Mask, size: int, gap: float, rounding: float) -> Mask:
    reach = size / 2 - gap / 2 - rounding
    beyond = np.hypot(*(np.maximum(abs(axis - size / 2) - reach, 0) for axis in (x, y)))
    return np.clip(rounding - beyond + 0.5, 0, 1) if gap else np.ones_like(x)
