"""Measures how alike tiles are, and groups those that are."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.vision.features import Floats

Labels = NDArray[np.intp]


def thumbnails(tiles: Image, side: int) -> Floats:
    """Gives each tile averaged down to `side` pixels, which hides noise and slight shifts."""
    if not len(tiles):
        return np.zeros((0, side, side, 3), np.float32)
    strip = tiles.reshape(-1, *tiles.shape[2:]).astype(np.float32)
    small = cv2.resize(strip, (side, side * len(tiles)), interpolation=cv2.INTER_AREA)
    return np.asarray(small, np.float32).reshape(len(tiles), side, side, 3)


def distances(rows: Floats, others: Floats) -> Floats:
    """Gives the root mean square difference between each of `rows` and each of `others`."""
    middle = others.mean(axis=0)
    rows, others = rows - middle, others - middle
    squares = rows @ (-2 * others.T)
    squares += np.square(rows).sum(axis=1)[:, None]
    squares += np.square(others).sum(axis=1)
    squares /= rows.shape[1]
    return np.asarray(np.sqrt(np.maximum(squares, 0, out=squares), out=squares))


def cluster(pictures: Floats, tolerance: float) -> tuple[Labels, list[int]]:
    """Gives each picture's cluster, and each cluster's first member.

    A picture joins the first member from which none of its values differs by more than `tolerance`.
    """
    pictures = pictures.reshape(len(pictures), -1)
    labels = np.zeros(len(pictures), np.intp)
    leaders: list[int] = []
    left = np.arange(len(pictures))
    while len(left):
        alike = np.abs(pictures[left] - pictures[left[0]]).max(axis=1) <= tolerance
        labels[left[alike]] = len(leaders)
        leaders.append(int(left[0]))
        left = left[~alike]
    return labels, leaders
