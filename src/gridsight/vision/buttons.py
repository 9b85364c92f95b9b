"""Finds buttons by their shape: a plate around a label, a small icon, a face."""

import cv2
import numpy as np

from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Image
from gridsight.vision.images import cropped, whole
from gridsight.vision.lattice import Lattice

_REACH, _LEAST_REACH = 5, 110
"""Tiles, and at least so many pixels, from the board within which an icon may sit."""
_SMALLEST_ICON, _LARGEST_ICON = 14, 120
_YELLOW = np.array([18, 110, 160]), np.array([36, 255, 255])
_LOWEST_PLATE, _HIGHEST_PLATE = 24, 140
_TALLEST_PLATE = 6
"""In heights of its label."""


def is_on_a_plate(image: Image, label: Box) -> bool:
    """Says whether a label stands in the middle of a small, plain area, as on a button."""
    around = label.grown(_TALLEST_PLATE * label.height)._replace(left=0, right=image.shape[1])
    around = around.overlap(whole(image))
    label = label.moved(-around.left, -around.top)
    edges = cv2.dilate(cv2.Canny(cropped(image, around), 20, 50), np.ones((2, 2), np.uint8))
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(
        cv2.bitwise_not(edges), connectivity=4
    )[2][1:].tolist():
        plate = Box(left, top, left + width, top + height)
        holds_it = plate.grown(3).overlap(label) == label
        bounded = plate.top > 0 and plate.bottom < around.height
        centred = abs(plate.centre.x - label.centre.x) < max(0.15 * width, 1.5 * label.height)
        if holds_it and bounded and centred and height <= _TALLEST_PLATE * label.height:
            return True
    return False


def find_plates(image: Image) -> list[Box]:
    """Finds the wide, plain areas of a button's size."""
    edges = cv2.dilate(cv2.Canny(image, 20, 50), np.ones((2, 2), np.uint8))
    areas = cv2.connectedComponentsWithStats(cv2.bitwise_not(edges), connectivity=4)[2][1:]
    return [
        Box(left, top, left + width, top + height)
        for left, top, width, height, filled in areas[areas[:, 3] >= _LOWEST_PLATE].tolist()
        if height <= _HIGHEST_PLATE and 1.5 <= width / height <= 12 and filled > width * height / 2
    ]


def find_icons(image: Image, lattice: Lattice) -> list[Box]:
    """Finds the square or round things with a picture on them, just above and below the board."""
    board, reach = lattice.box, round(max(_REACH * lattice.pitch, _LEAST_REACH))
    strips = (
        Box(board.left - reach, board.top - reach, board.right + reach, board.top),
        Box(board.left - reach, board.bottom, board.right + reach, board.bottom + reach),
    )
    shown = [strip.overlap(whole(image)) for strip in strips]
    return [
        icon.moved(strip.left, strip.top)
        for strip in shown
        if not strip.empty
        for icon in _icons_in(cropped(image, strip))
    ]


def _icons_in(patch: Image) -> list[Box]:
    edges, icons = np.asarray(cv2.Canny(patch, 60, 120), np.uint8), []
    for contour in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        box = Box(left, top, left + width, top + height)
        solid = cv2.contourArea(cv2.convexHull(contour)) > 0.68 * width * height
        fits = 0.75 < width / height < 1.33 and _SMALLEST_ICON <= width <= _LARGEST_ICON
        if fits and solid and np.any(cropped(edges, box.grown(-width // 4))):
            icons.append(box)
    return icons


def find_face(image: Image, lattice: Lattice) -> Point | None:
    """Finds a yellow face above or below the board, or else an icon that is centred above it."""
    board, icons = lattice.box, find_icons(image, lattice)
    faces = [icon for icon in icons if _is_a_face(cropped(image, icon))]
    centred = [
        icon
        for icon in icons
        if icon.bottom <= board.top
        and icon.width >= 0.5 * lattice.pitch
        and abs(icon.centre.x - board.centre.x) < max(4, 0.5 * lattice.pitch)
    ]
    nearest = min(faces or centred, key=lambda icon: _gap(icon, board), default=None)
    return nearest and nearest.centre


def _gap(icon: Box, board: Box) -> int:
    return abs(icon.centre.x - board.centre.x) + abs(icon.centre.y - board.top)


def _is_a_face(icon: Image) -> bool:
    """Says whether it is a yellow disc with marks on it that are alike from left to right."""
    yellow = cv2.inRange(cv2.cvtColor(icon, cv2.COLOR_BGR2HSV), *_YELLOW)
    if (yellow > 0).mean() < 0.15:
        return False
    disc = np.zeros_like(yellow)
    cv2.fillConvexPoly(disc, cv2.convexHull(cv2.findNonZero(yellow)), 255)
    left, top, width, height = cv2.boundingRect(disc)
    is_round = 0.8 < width / height < 1.25 and 0.65 < (disc > 0).sum() / (width * height) < 0.92
    marks = ((disc > 0) & (yellow == 0))[top : top + height, left : left + width]
    # Eyes lie off the middle, where a clock's hands and a coin's sign do not.
    eyes = marks[height // 5 : height * 3 // 5]
    sides = eyes[:, width // 6 : width * 2 // 5], eyes[:, -(width * 2 // 5) : -(width // 6)]
    return bool(is_round and min(side.mean() for side in sides) > 0.06)
