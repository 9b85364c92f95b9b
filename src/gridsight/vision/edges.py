"""How strong the upright and the level edges in a picture are."""

from typing import NamedTuple, cast

import cv2
import numpy as np

from gridsight.core.screen import Image

ALONG = 4
"""An edge is sampled this many pixels apart, two pixels at a time, which evens out dotted lines."""

# Logarithmic, so that a faint line counts nearly as much as a hard one.
_STRENGTH = (46 * np.log1p(np.maximum(np.arange(256) - 1, 0))).astype(np.uint8)


class Edges(NamedTuple):
    """Each pair is for upright edges and then for level ones, transposed to read the same."""

    pixels: tuple[Image, Image]
    """The picture, with one row for every `ALONG`."""
    strengths: tuple[Image, Image]
    """Entry [i, j] is the edge just before column j of `pixels`."""


def find_edges(image: Image) -> Edges:
    low = cast(Image, cv2.resize(image, None, fx=1, fy=1 / ALONG))
    narrow = cast(Image, cv2.transpose(cv2.resize(image, None, fx=1 / ALONG, fy=1)))
    return Edges((low, narrow), (_strength(low), _strength(narrow)))


def _strength(pixels: Image) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(pixels[:, 1:], pixels[:, :-1]))
    strength = cv2.LUT(cv2.max(cv2.max(blue, green), red), _STRENGTH)
    return cast(Image, np.pad(strength, ((0, 0), (1, 0))))
