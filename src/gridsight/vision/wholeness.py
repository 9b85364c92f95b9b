"""Notices a grid that goes on under another window, or past the edge of the picture."""

import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision.finder import tile_scores
from gridsight.vision.lattice import Lattice, Lines, pitch_of
from gridsight.vision.snapping import extended

_SLIVER = 0.22
"""The least share of a tile that can be told from a frame."""
_ALIKE = 3.0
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
        along = (wider.ys, wider.xs)[turns % 2]
        goes_on = room[side] >= _SLIVER * pitch and (
            (room[side] > 0.7 * pitch and (ring > 0.9).sum() >= 2)
            or _begins_like_tiles(turned, along, (wider.xs, wider.ys)[turns % 2])
        )
        if room[side] < -0.15 * pitch or (goes_on and room[side] < pitch):
            return f"is cut off at the {side} edge"
        if goes_on:
            return f"is partly covered at its {side}"
    if hole := _hole(scores[1:-1, 1:-1]):
        return f"is partly covered around [{hole.centre.x}, {hole.centre.y}]"
    return None


def _begins_like_tiles(mosaic: Image, along: Lines, across: Lines) -> bool:
    """Whether the slivers just left of the grid are the right-hand ends of tiles like its own."""
    rows, columns = len(along) - 1, len(across) - 1
    depth = max(2, round(_SLIVER * pitch_of(across)))
    tiles = mosaic.reshape(rows, -1, columns, mosaic.shape[1] // columns, 3).swapaxes(1, 2)
    ends = tiles[1:-1, :, :, -depth:-1].astype(np.float32)
    slivers, own = ends[:, 0], ends[:, 1:-2].reshape(-1, *ends.shape[2:])
    own = own[:: len(own) // 150 + 1]
    gaps = np.array([np.abs(own - sliver).mean(axis=(1, 2, 3)).min() for sliver in slivers])
    # A plain frame may be just the colour of a plain tile, but it does not vary along its length.
    variation = np.abs(slivers - slivers.mean(axis=(0, 1))).mean()
    return bool(np.quantile(gaps, 0.7) < min(_ALIKE, 0.5 * variation))


def _hole(scores: np.ndarray) -> Box | None:
    """Two by two cells that are no tiles at all."""
    bare = scores < 0.2
    blocks = np.argwhere(bare[1:, 1:] & bare[:-1, 1:] & bare[1:, :-1] & bare[:-1, :-1])
    if not len(blocks):
        return None
    (top, left), (bottom, right) = blocks.min(axis=0).tolist(), blocks.max(axis=0).tolist()
    return Box(left, top, right + 2, bottom + 2)
