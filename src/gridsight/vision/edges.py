"""How strong the edges in a picture are."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from gridsight.core.screen import Image

_ALONG = 4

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


def _strength(one: np.ndarray, other: np.ndarray) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return cast(Image, cv2.LUT(cv2.max(cv2.max(blue, green), red), _STRENGTH))
