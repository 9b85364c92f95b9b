"""Our own pictures and pages of a board wear a pale frame, and are never taken for a game.

The frame is two bands of equal brightness on a neutral ground: lilac outside and mint inside. The
eye hardly separates them. They are found by their tints against the ground and not by their
colours, so that a dark theme or a night light changes nothing.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from gridsight.core.geometry import Box
from gridsight.core.screen import Image

OUTER, INNER, GROUND = (242, 211, 229), (216, 231, 199), (250, 250, 250)
"""Blue, green, red. The dashboard's style sheet has the same two tints."""

Ints = NDArray[np.int_]

_LAYERS = ((GROUND, 6), (INNER, 4), (OUTER, 4), (GROUND, 6))
_REACHES = ((2, 6), (4, 14))
"""How far from the seam a band and the ground are sampled, for thin bands and for thick ones."""
_STRIDE = 12
_LEAST_SPAN = 84
_FAINTEST, _STRONGEST, _UNEVEN = 6, 45, 14


def framed(image: Image) -> Image:
    for colour, band in _LAYERS:
        larger = np.full((len(image) + 2 * band, image.shape[1] + 2 * band, 3), colour, np.uint8)
        larger[band:-band, band:-band] = image
        image = larger
    return image


def find_own_views(image: Image) -> list[Box]:
    """Gives a box for each corner of a frame, as far as its two sides are in view."""
    level = list(_seams(image))
    upright = list(_seams(image.swapaxes(0, 1))) if level else []
    boxes = set()
    for y, left, right, is_top in level:
        for x, top, bottom, is_left in upright:
            gaps = abs(x - (left if is_left else right)), abs(y - (top if is_top else bottom))
            if max(gaps) <= 3 * _STRIDE:
                boxes.add(Box(min(left, x), min(top, y), max(right, x), max(bottom, y)))
    return sorted(boxes)


def _seams(image: Image) -> Iterator[tuple[int, int, int, bool]]:
    """Yields each long level seam: its y, its two ends, and whether the inside is below it."""
    columns = image[:, ::_STRIDE]
    blue, green, red = (columns[..., channel].astype(np.int16) for channel in range(3))
    tint = green - (red + blue) // 2
    for inward in (1, -1):
        found = np.zeros(tint.shape, np.uint8)
        for band, ground in _REACHES:
            if len(tint) > 2 * ground:
                seam = _is_seam(tint[::inward], columns[::inward], band, ground)
                found[::inward][ground:-ground] |= seam
        run = np.ones((1, _LEAST_SPAN // _STRIDE), np.uint8)
        # A row more on each side follows a seam that leans a little.
        runs = cv2.morphologyEx(cv2.dilate(found, np.ones((3, 1), np.uint8)), cv2.MORPH_OPEN, run)
        if runs.any():
            for left, top, width, height, _ in cv2.connectedComponentsWithStats(runs)[2][1:]:
                ends = int(left) * _STRIDE, int(left + width) * _STRIDE
                yield int(top + height // 2), *ends, inward == 1


def _is_seam(tint: NDArray[np.int16], colours: Image, band: int, ground: int) -> NDArray[np.bool_]:
    """Says of each row but the first and last `ground` whether lilac is above it and mint below."""
    rows = len(tint) - 2 * ground
    starts = (0, ground - band, ground + band - 1, 2 * ground - 1)
    beyond, outer, inner, within = (tint[start : start + rows] for start in starts)
    lilac, mint = beyond - outer, inner - within
    seam = (np.minimum(lilac, mint) >= _FAINTEST) & (np.maximum(lilac, mint) <= _STRONGEST)
    ys, xs = np.nonzero(seam & (np.abs(beyond - within) <= _UNEVEN))
    seam[:] = False
    seam[ys, xs] = _are_our_colours(*(colours[ys + start, xs].astype(int) for start in starts))
    return seam


def _are_our_colours(beyond: Ints, outer: Ints, inner: Ints, within: Ints) -> NDArray[np.bool_]:
    """Says of each sample whether the bands are equally bright, pale, and on one ground."""

    def gap(one: Ints, other: Ints) -> NDArray[np.float64]:
        return np.abs((one - other).mean(axis=1))

    blue, green, red = (inner - outer).T
    is_greener = np.minimum(green - red, green - blue) >= 3 * _FAINTEST
    is_even = np.maximum(gap(outer, inner), gap(beyond, within)) <= _UNEVEN
    return is_greener & is_even & (gap(beyond, outer) <= _STRONGEST)
