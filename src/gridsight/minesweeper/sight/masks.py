"""Sets of cells as boolean grids."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Cell

Mask = NDArray[np.bool_]

_AROUND = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
_SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], np.uint8)


def neighbour_counts(mask: Mask, diagonal: bool = True) -> NDArray[np.uint8]:
    kernel = _AROUND if diagonal else _SIDES
    counts = cv2.filter2D(mask.astype(np.uint8), -1, kernel, borderType=cv2.BORDER_CONSTANT)
    return cast(NDArray[np.uint8], counts)


def beside(mask: Mask, diagonal: bool = True) -> Mask:
    return neighbour_counts(mask, diagonal) > 0


def joined_to(seeds: Mask, region: Mask) -> Mask:
    """Gives the parts of `region` that hold one of `seeds`."""
    count, labels = cv2.connectedComponents(region.astype(np.uint8), connectivity=8)
    parts = labels.astype(np.intp)
    seeded = np.zeros(count, np.bool_)
    seeded[parts[seeds & region]] = True
    return seeded[parts]


def parts_of(mask: Mask) -> list[Mask]:
    count, labels = cv2.connectedComponents(mask.astype(np.uint8), connectivity=8)
    return [labels == label for label in range(1, count)]


def cells_of(mask: Mask) -> frozenset[Cell]:
    return frozenset((x, y) for y, x in np.argwhere(mask).tolist())


def mask_of(cells: frozenset[Cell] | list[Cell], width: int, height: int) -> Mask:
    mask = np.zeros((height, width), np.bool_)
    for x, y in cells:
        mask[y, x] = True
    return mask
