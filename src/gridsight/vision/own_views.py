"""Our own pictures and pages of a board wear a two-colour frame, and are never taken for a game."""

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image

OUTER, INNER = (200, 30, 190), (190, 200, 0)
"""Blue, green, red. The dashboard's style sheet has the same two."""
BAND = 4

_LEAST_SPAN = 40


def framed(image: Image) -> Image:
    for colour in (INNER, OUTER):
        larger = np.full((len(image) + 2 * BAND, image.shape[1] + 2 * BAND, 3), colour, np.uint8)
        larger[BAND:-BAND, BAND:-BAND] = image
        image = larger
    return image


def find_own_views(image: Image) -> list[Box]:
    """Gives the boxes of long runs where the two colours meet. The hues allow for a night light."""
    hues = cv2.cvtColor(np.ascontiguousarray(image[::2, ::2]), cv2.COLOR_BGR2HSV)
    outer = cv2.inRange(hues, np.array([140, 130, 90]), np.array([172, 255, 255]))
    if cv2.countNonZero(outer) < _LEAST_SPAN:
        return []
    inner = cv2.inRange(hues, np.array([72, 150, 90]), np.array([96, 255, 255]))
    near = np.ones((5, 5), np.uint8)
    seam = cv2.bitwise_and(cv2.dilate(outer, near), cv2.dilate(inner, near))
    return [
        Box(2 * left, 2 * top, 2 * (left + width), 2 * (top + height))
        for left, top, width, height, _ in cv2.connectedComponentsWithStats(seam)[2][1:].tolist()
        if min(width, height) >= _LEAST_SPAN
    ]
