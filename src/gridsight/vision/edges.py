"""How strong the edges in a picture are."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from gridsight.core.screen import Image

_ALONG = 4
_DITHER_SAMPLING = 7

# Logarithmic, so that a faint line counts nearly as much as a hard one.
_STRENGTH = (46 * np.log1p(np.maximum(np.arange(256) - 1, 0))).astype(np.uint8)


class Edges(NamedTuple):
    """Entry [i, j] is the edge just before column j; `level` is transposed to read the same."""

    upright: Image
    level: Image


def find_edges(image: Image) -> Edges:
    upright, level = np.zeros((2, *image.shape[:2]), np.uint8)
    # Smoothing along an edge leaves it whole, and evens out noise and dotted lines.
    tall, wide = cv2.blur(image, (1, _ALONG)), cv2.blur(image, (_ALONG, 1))
    upright[:, 1:] = _strength(tall[:, 1:], tall[:, :-1])
    level[1:] = _strength(wide[1:], wide[:-1])
    return Edges(upright, cast(Image, cv2.transpose(level)))


def without_dither(image: Image) -> Image | None:
    """None if there seems to be none. A GIF's dither repeats more strongly than a faint board."""
    rows = cv2.cvtColor(np.ascontiguousarray(image[::_DITHER_SAMPLING]), cv2.COLOR_BGR2GRAY)
    # A picture may have been enlarged since it was dithered.
    for grain in (1, 2):
        steps = np.diff(rows[:, ::grain].astype(np.int16), axis=1)
        zigzag = (steps[:, 1:] * steps[:, :-1] < -8).astype(np.float32)
        if cv2.blur(zigzag, (96, 96 // _DITHER_SAMPLING)).max() > 0.55:
            return cast(Image, cv2.blur(image, (2 + 2 * grain, 2 + 2 * grain)))
    return None


def _strength(one: np.ndarray, other: np.ndarray) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cast(Image, cv2.LUT(cv2.max(cv2.max(blue, green), red), _STRENGTH))
