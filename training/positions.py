"""Minesweeper positions as games show them: fresh, under way, won or lost."""

from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.minesweeper.sight.masks import Mask, beside, joined_to, neighbour_counts
from gridsight.minesweeper.sight.tile_classes import START

Signs = NDArray[np.str_]


def any_position(rng: Random, width: int, height: int, floods: bool = True) -> Signs:
    """Gives the signs by row and column. Unless it `floods`, a zero opens no neighbours."""
    draw, signs = np.random.default_rng(rng.getrandbits(32)), np.full((height, width), ".")
    stage = rng.choices(["fresh", "playing", "won", "lost"], [13, 57, 10, 20])[0]
    if stage == "fresh":
        signs.flat[rng.sample(range(signs.size), rng.choice([0, 0, 0, 0, 1, 1, 2, 4]))] = START
        return signs
    mines = draw.random(signs.shape) < rng.triangular(0.05, 0.32, 0.14)
    mines.flat[rng.randrange(mines.size)] = True
    counts = neighbour_counts(mines)
    opened = ~mines if stage == "won" else _clicked(rng, draw, mines, counts)
    if floods:
        opened |= beside(joined_to(opened & (counts == 0), ~mines & (counts == 0)))
    flagged = mines & beside(opened) & (draw.random(mines.shape) < rng.choice([0, 0.2, 0.6, 1, 1]))
    wrong = ~mines & ~opened & (draw.random(mines.shape) < rng.choice([0, 0, 0, 0.01, 0.04]))
    if stage == "lost" and rng.random() < 0.3:
        opened = ~mines & ~(wrong & (rng.random() < 0.5))
    signs = np.where(opened, counts.astype("U1"), np.where(flagged | wrong, "F", signs))
    if rng.random() < 0.15:
        signs[~opened & beside(opened) & (draw.random(mines.shape) < 0.1)] = "?"
    if stage == "playing" and rng.random() < 0.04:
        signs[~opened & ~mines & (draw.random(mines.shape) < 0.03)] = START
    if stage == "won":
        signs[mines & ~(flagged & (rng.random() < 0.5))] = rng.choice("FFFF..*")
    elif stage == "lost":
        _show_the_loss(rng, signs, mines, wrong & ~opened)
    return signs


def _clicked(
    rng: Random, draw: np.random.Generator, mines: Mask, counts: NDArray[np.uint8]
) -> Mask:
    """Gives a few lone clicks, or the ragged area that deduction opens."""
    opened = draw.random(mines.shape) < rng.choice([0, 0.01, 0.03, rng.uniform(0, 0.3)])
    opened.flat[rng.randrange(mines.size)] = True
    if rng.random() < 0.7:
        knots = draw.uniform(-1, 1, (4, 4)).astype(np.float32)
        ragged = cv2.resize(knots, mines.shape[::-1]) + draw.normal(
            0, rng.uniform(0, 0.3), mines.shape
        )
        opened |= ragged < rng.uniform(-0.5, 0.9)
    elif (zeros := np.flatnonzero(~mines & (counts == 0))).size:
        opened.flat[rng.choice(zeros.tolist())] = True
    return opened & ~mines


def _show_the_loss(rng: Random, signs: Signs, mines: Mask, wrong_flags: Mask) -> None:
    fatal, style = rng.choice(np.flatnonzero(mines).tolist()), rng.random()
    if style < 0.9:
        signs[mines & ((signs != "F") | (rng.random() < 0.4))] = "*" if style < 0.82 else "X"
    signs[wrong_flags] = rng.choice("XF")
    signs.flat[fatal] = rng.choice("XX*")
