"""What the networks take as input. Training imports this, so the two cannot drift apart."""

import numpy as np
from numpy.typing import NDArray

SCENE_CELL = 12
"""Pixels a cell in the picture that the lattice network scores."""

TILE_SIDE = 24
"""Pixels a side of the tile that a naming network classifies."""

_SIGNED_LOG = np.array(
    [np.sign(step) * np.log1p(abs(step)) / 3 for step in range(-255, 256)], np.float32
)


def scene_features(scenes: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Signed log-gradients, so that a faint checkerboard counts nearly as much as a bevel."""
    planes = scenes.transpose(0, 3, 1, 2).astype(np.int16)
    across = np.diff(planes, axis=3, append=planes[..., -1:])
    down = np.diff(planes, axis=2, append=planes[..., -1:, :])
    return _SIGNED_LOG.take(np.concatenate([across, down], axis=1) + 255)


def tile_features(tiles: NDArray[np.uint8]) -> NDArray[np.float32]:
    """Each tile at a standard contrast, with a trace of its mean colour."""
    planes = np.ascontiguousarray(tiles.transpose(0, 3, 1, 2), np.float32)
    mean = planes.mean(axis=(2, 3), keepdims=True)
    planes -= mean
    # The constant keeps noise on an empty tile from being stretched into a glyph.
    planes /= planes.std(axis=(1, 2, 3), keepdims=True) + 8
    planes += (mean - 128) / 256
    return planes
