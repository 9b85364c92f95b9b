"""Follows a board's tiles from frame to frame, so that only what changed is read again."""

from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.screen import Image
from gridsight.vision.features import TILE_SIDE
from gridsight.vision.images import resampled
from gridsight.vision.lattice import Lattice

_NOISE = 2


class TileWatcher:
    def __init__(self, lattice: Lattice, frame: Image, now: float) -> None:
        self._lattice, self._frame = lattice, frame
        self._mosaic = lattice.mosaic(frame)
        self._height = len(self._mosaic) // lattice.rows
        self._width = self._mosaic.shape[1] // lattice.columns
        cells = lattice.rows * lattice.columns
        self.tiles: Image = _as_tiles(np.concatenate(self._cells(self._mosaic)))
        self.changed_at = np.full(cells, now)

    def update(self, frame: Image, now: float) -> NDArray[np.intp]:
        """Gives the indices of the tiles that changed."""
        if cv2.norm(frame, self._frame, cv2.NORM_INF) == 0:
            return np.zeros(0, np.intp)
        self._frame, mosaic = frame, self._lattice.mosaic(frame)
        rows, columns = self._lattice.rows, self._lattice.columns
        change = cv2.absdiff(mosaic, self._mosaic).reshape(rows, self._height, -1).max(axis=1)
        changed = np.flatnonzero(change.reshape(rows * columns, -1).max(axis=1) > _NOISE)
        ys, xs = np.divmod(changed, columns)
        # Unchanged tiles keep their old pixels, so a slow fade adds up and is noticed.
        self._cells(self._mosaic)[ys, xs] = pictures = self._cells(mosaic)[ys, xs]
        self.tiles[changed], self.changed_at[changed] = _as_tiles(pictures), now
        return changed

    def _cells(self, mosaic: Image) -> Image:
        """Gives a view of a mosaic by row and column."""
        shape = self._lattice.rows, self._height, self._lattice.columns, self._width, 3
        return mosaic.reshape(shape).swapaxes(1, 2)


def _as_tiles(pictures: Image) -> Image:
    count, height, width = pictures.shape[:3]
    if count and min(height, width) >= TILE_SIDE:
        # Shrinking mixes no pixels of two pictures, so one call does them all.
        strip = resampled(pictures.reshape(-1, width, 3), TILE_SIDE, count * TILE_SIDE)
        return strip.reshape(count, TILE_SIDE, TILE_SIDE, 3)
    tiles = [resampled(picture, TILE_SIDE, TILE_SIDE) for picture in pictures]
    return np.array(tiles, np.uint8).reshape(count, TILE_SIDE, TILE_SIDE, 3)


def shapes(tiles: Image) -> NDArray[np.float32]:
    """Gives unit vectors of the tiles' middles, which stay the same while a background fades."""
    middles = tiles[:, 3:-3, 3:-3].astype(np.float32)
    middles -= middles.mean(axis=(1, 2), keepdims=True)
    flat = middles.reshape(len(tiles), 3 * (TILE_SIDE - 6) ** 2)
    return cast(NDArray[np.float32], flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1))


def masked_likeness(
    tiles: Image, visible: NDArray[np.bool_], others: Image
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Compares each tile with each other one.

    It gives the correlation of their middles over the tile's visible pixels, and the share of the
    other's contrast that lies in those pixels.
    """
    weights = visible[:, 3:-3, 3:-3].reshape(len(tiles), -1).astype(np.float32)
    ours, theirs = (
        t[:, 3:-3, 3:-3].reshape(len(t), -1, 3).astype(np.float32) for t in (tiles, others)
    )
    counts = weights.sum(axis=1)[:, None] + 1e-6
    ours = (ours - np.einsum("tp,tpc->tc", weights / counts, ours)[:, None]) * weights[..., None]
    theirs -= theirs.mean(axis=1, keepdims=True)
    energy = (theirs**2).sum(axis=2)
    sums = np.tensordot(weights, theirs, (1, 1))
    seen = np.maximum(weights @ energy.T - (sums**2).sum(axis=2) / counts, 0)
    product = ours.reshape(len(ours), -1) @ theirs.reshape(len(theirs), -1).T
    norms = np.sqrt((ours**2).sum(axis=(1, 2))[:, None] * seen)
    return product / (norms + 1), seen / (energy.sum(axis=1) + 1)


def differ(tiles: Image, others: Image, tolerance: int = 5) -> NDArray[np.bool_]:
    """Says whether tiles differ, leaving out the rim, into which a neighbour's change can spill."""
    inner = np.s_[..., 2:-2, 2:-2, :]
    change = np.abs(tiles[inner].astype(np.int16) - others[inner])
    return cast(NDArray[np.bool_], (change > tolerance).sum(axis=(-3, -2, -1)) > 24)


def differ_all_round(tiles: Image, others: Image, tolerance: int = 12) -> NDArray[np.bool_]:
    """Says whether tiles' rims differ on three sides or more, as when only a bevel goes."""
    change = np.abs(tiles.astype(np.int16) - others).max(axis=3) > tolerance
    across, down = change[:, :, 4:-4], change.swapaxes(1, 2)[:, :, 4:-4]
    sides = across[:, :3], across[:, -3:], down[:, :3], down[:, -3:]
    changed = [side.any(axis=1).mean(axis=1) > 0.8 for side in sides]
    return cast(NDArray[np.bool_], np.sum(changed, axis=0) >= 3)
