"""Finds the buttons that may start a new game, by shape and place."""

import cv2
import numpy as np

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice
from gridsight.vision.numerals import find_lines

_REACH = 5
"""Tiles above the board within which a face may sit."""


def find_face(image: Image, lattice: Lattice) -> Point | None:
    """Finds a square or round button with a picture on it, centred just above the board."""
    board, pitch = lattice.box, lattice.pitch
    middle, reach = board.centre.x, round(max(_REACH * pitch, 80))
    strip = Box(middle - reach // 2, board.top - reach, middle + reach // 2, board.top)
    strip = strip.overlap(Box(0, 0, image.shape[1], image.shape[0]))
    if strip.empty:
        return None
    edges = np.asarray(cv2.Canny(cropped(image, strip), 60, 120), np.uint8)
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        box = Box(left, top, left + width, top + height)
        solid = cv2.contourArea(cv2.convexHull(contour)) > 0.7 * width * height
        fits = 0.8 < width / height < 1.25 and width >= max(14, 0.5 * pitch)
        centred = abs(strip.left + box.centre.x - middle) < max(4, 0.3 * pitch)
        if fits and centred and solid and np.any(cropped(edges, box.grown(-width // 4))):
            return box.moved(strip.left, strip.top).centre
    return None


def find_card_button(image: Image, lattice: Lattice) -> Point | None:
    """Finds an end card's button: the lowest wide, plain plate with writing, centred on the
    board."""
    board = lattice.box.overlap(Box(0, 0, image.shape[1], image.shape[0]))
    patch = cropped(image, board)
    edges = cv2.dilate(cv2.Canny(patch, 20, 50), np.ones((3, 3), np.uint8))
    plates = []
    for left, top, width, height, filled in cv2.connectedComponentsWithStats(
        cv2.bitwise_not(edges)
    )[2][1:].tolist():
        box = Box(left, top, left + width, top + height)
        shaped = 16 <= height <= 140 and 2 <= width / height <= 12 and filled > 0.6 * width * height
        centred = abs(box.centre.x - board.width / 2) < 0.05 * board.width
        if (
            shaped
            and centred
            and any(line.width > 2 * line.height for line in find_lines(cropped(patch, box)))
        ):
            plates.append(box.moved(board.left, board.top).centre)
    return max(plates, key=lambda centre: centre.y, default=None)
