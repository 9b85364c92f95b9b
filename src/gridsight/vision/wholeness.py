"""Notices a grid that goes on under another window, or past the edge of the picture."""

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision.finder import tile_scores
from gridsight.vision.images import resampled
from gridsight.vision.lattice import Lattice
from gridsight.vision.snapping import extended

_SLIVER = 0.22
"""The least share of a tile that can be told from a frame."""
_ALIKE = 3.0
_MOST_SAMPLES = 150
_SIDES = ("left", "top", "right", "bottom")


def missing_part(image: Image, lattice: Lattice) -> str | None:
    """What is wrong with the grid, as the end of a sentence; None if it seems whole."""
    height, width = image.shape[:2]
    box, pitch = lattice.box, lattice.pitch
    room = dict(
        zip(_SIDES, (box.left, box.top, width - box.right, height - box.bottom), strict=True)
    )
    wider = Lattice(extended(lattice.xs, 1, 1), extended(lattice.ys, 1, 1))
    scores, mosaic = tile_scores(image, wider), wider.mosaic(image)
    for turns, side in enumerate(_SIDES):
        # Turned so that this side is on the left.
        ring, turned = np.rot90(scores, turns)[1:-1, 0], np.rot90(mosaic, turns)
        tiles = _split(turned, *np.rot90(scores, turns).shape)[1:-1]
        goes_on = room[side] >= _SLIVER * pitch and (
            _begins_like_tiles(tiles) or _more_tiles(tiles, ring > 0.9)
        )
        if room[side] < -0.15 * pitch or (goes_on and room[side] < pitch):
            return f"is cut off at the {side} edge"
        if goes_on or _half_hidden(tiles[:, 1:]):
            return f"is partly covered at its {side}"
    if hole := _hole(_split(mosaic, *scores.shape)[1:-1, 1:-1], scores[1:-1, 1:-1]):
        return f"is partly covered around [{hole.centre.x}, {hole.centre.y}]"
    return None


def _split(mosaic: Image, rows: int, columns: int) -> Image:
    return mosaic.reshape(rows, -1, columns, mosaic.shape[1] // columns, 3).swapaxes(1, 2)


def _coarse(pieces: Image) -> np.ndarray:
    """Small enough to compare quickly, and for dither to average out."""
    size = (min(pieces.shape[2], 8), min(pieces.shape[1], 8))
    return np.array([resampled(piece, *size).ravel() for piece in pieces], np.float32)


def _gaps(pieces: Image, own: Image) -> np.ndarray:
    """How far each piece is from the nearest of a sample of the grid's own."""
    own = own.reshape(-1, *pieces.shape[1:])
    sample, flat = _coarse(own[:: len(own) // _MOST_SAMPLES + 1]), _coarse(pieces)
    return cv2.batchDistance(flat, sample, -1, normType=cv2.NORM_L1, K=1)[0][:, 0] / flat.shape[1]


def _more_tiles(tiles: Image, likely: np.ndarray) -> bool:
    """Whether whole tiles like the grid's own stand in the column just left of it."""
    if likely.sum() < 2:
        return False
    return bool((_gaps(tiles[likely, 0], tiles[:, 1:-1]) < _ALIKE).sum() >= 2)


def _begins_like_tiles(tiles: Image) -> bool:
    """Whether the slivers just left of the grid are the right-hand ends of tiles like its own."""
    ends = tiles[:, :, :, -max(2, round(_SLIVER * tiles.shape[3])) : -1]
    slivers = ends[:, 0]
    # A plain frame may be just the colour of a plain tile, but it does not vary along its length.
    variation = np.abs(slivers - slivers.mean(axis=(0, 1))).mean()
    return bool(np.quantile(_gaps(slivers, ends[:, 1:-2]), 0.7) < min(_ALIKE, 0.5 * variation))


def _half_hidden(tiles: Image) -> bool:
    """Whether the grid's first column has its right-hand ends like the others, but not its left."""
    # A frame may stray into one of these two strips, but a cover takes both.
    edge, width = (round(share * tiles.shape[3]) for share in (0.16, 0.34))
    strips = (tiles[:, :, :, :edge], tiles[:, :, :, edge:width])
    unlike = all((_gaps(strip[:, 0], strip[:, 1:-1]) > 10 * _ALIKE).all() for strip in strips)
    inner = tiles[:, :, :, -width:-edge]
    return bool(unlike and np.median(_gaps(inner[:, 0], inner[:, 1:-1])) < _ALIKE)


def _hole(tiles: Image, scores: np.ndarray) -> Box | None:
    """Two by two cells that are no tiles at all."""
    bare = scores < 0.2
    if bare.any() and (scores > 0.9).any():
        bare[bare] = _gaps(tiles[bare], tiles[scores > 0.9]) > _ALIKE
    blocks = np.argwhere(bare[1:, 1:] & bare[:-1, 1:] & bare[1:, :-1] & bare[:-1, :-1])
    if not len(blocks):
        return None
    (top, left), (bottom, right) = blocks.min(axis=0).tolist(), blocks.max(axis=0).tolist()
    return Box(left, top, right + 2, bottom + 2)
