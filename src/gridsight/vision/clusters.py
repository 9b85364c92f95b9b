"""Groups tiles that look alike."""

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.intp]


def cluster(looks: NDArray[np.float32], tolerance: float) -> tuple[Labels, list[int]]:
    """Each row's cluster, and each cluster's first member.

    A row joins the first member from which none of its values differs by more than `tolerance`.
    """
    looks = looks.reshape(len(looks), -1)
    labels = np.zeros(len(looks), np.intp)
    leaders: list[int] = []
    left = np.arange(len(looks))
    while len(left):
        alike = np.abs(looks[left] - looks[left[0]]).max(axis=1) <= tolerance
        labels[left[alike]] = len(leaders)
        leaders.append(int(left[0]))
        left = left[~alike]
    return labels, leaders


def pooled(tiles: NDArray[np.uint8], side: int) -> NDArray[np.float32]:
    """Each tile averaged down to `side` pixels, which hides noise and slight shifts."""
    block = tiles.shape[1] // side
    blocks = tiles.reshape(len(tiles), side, block, side, block, 3).astype(np.float32)
    return np.asarray(blocks.sum(axis=2).sum(axis=3) / block**2, np.float32)
