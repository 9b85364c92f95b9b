"""Notices that a picture has changed, or that a board's edges are no longer where they were."""

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision.images import cropped, whole
from gridsight.vision.lattice import Lattice

_NOISE, _CHANGED = 2, 12
"""Levels of 255 by which a pixel may differ unnoticed, and by which it must to be another."""
_MOST_OF_A_SIDE = 0.7


def are_alike(first: Image, second: Image) -> bool:
    return first.shape == second.shape and cv2.norm(first, second, cv2.NORM_INF) <= _NOISE


def has_new_edges(before: Image, after: Image, lattice: Lattice) -> bool:
    """Says whether what lies along a whole side of a board has changed.

    It does when the board shifts, and when it grows for a new level.
    """
    if before.shape != after.shape:
        return True
    (left, top, right, bottom), reach = lattice.box, round(lattice.pitch / 2)
    sides = (
        (Box(left - reach, top, left, bottom), 1),
        (Box(right, top, right + reach, bottom), 1),
        (Box(left, top - reach, right, top), 0),
        (Box(left, bottom, right, bottom + reach), 0),
    )
    for side, across in sides:
        if not (shown := side.overlap(whole(before))).empty:
            change = np.max(
                cv2.absdiff(cropped(before, shown), cropped(after, shown)), axis=(across, 2)
            )
            if (change > _CHANGED).mean() > _MOST_OF_A_SIDE:
                return True
    return False
