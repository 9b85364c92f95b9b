"""Cuts rendered boards into tiles, a little off true, as the finder's lattice does."""

from random import Random

import cv2
import numpy as np

from gridsight.core.screen import Image
from gridsight.vision.lattice import Lattice
from training.damage import photographed
from training.paint import Picture


def captured(
    rng: Random, picture: Picture, pitch: int, error: float, grey: bool = True
) -> tuple[Image, Lattice]:
    """Gives a screenshot of a board with one cell of margin, and a lattice that is off by about
    `error` of a cell."""
    rows, columns = (side // pitch - 2 for side in picture.shape[:2])
    zoom = rng.choice([1, 1, rng.uniform(max(0.6, 12 / pitch), max(1, 40 / pitch))])
    if zoom != 1:
        method = rng.choice([cv2.INTER_LINEAR, cv2.INTER_AREA, cv2.INTER_CUBIC])
        picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=method)
    xs, ys = (
        np.linspace(1, 1 + count + rng.choice([0, rng.gauss(0, error)]), count + 1)
        + rng.gauss(0, error)
        for count in (columns, rows)
    )
    lattice = Lattice(*(tuple((lines * pitch * zoom).tolist()) for lines in (xs, ys)))
    return photographed(rng, picture, grey), lattice
