"""Finding the buttons that start a new game."""

import cv2
import numpy as np
import pytest

from gridsight.core.geometry import Box
from gridsight.vision.buttons import find_card_button, find_face
from gridsight.vision.lattice import Lattice

BOARD = Lattice.even(Box(50, 100, 350, 400), 10, 10)
BLACK, YELLOW, GREEN, WHITE = (0, 0, 0), (0, 220, 255), (40, 120, 40), (255, 255, 255)


def window():
    return np.full((420, 400, 3), 192, np.uint8)


def with_face(x, features=True):
    image = window()
    cv2.circle(image, (x, 65), 16, YELLOW, -1)
    cv2.circle(image, (x, 65), 16, BLACK, 2, cv2.LINE_AA)
    for side in (-5, 5) if features else ():
        cv2.circle(image, (x + side, 61), 2, BLACK, -1)
    return image


def with_plate(image, top, text):
    cv2.rectangle(image, (120, top), (280, top + 44), GREEN, -1)
    return cv2.putText(image, text, (145, top + 29), 0, 0.7, WHITE, 2)


def test_a_face_has_a_picture_and_is_centred_above_the_board():
    assert find_face(with_face(200), BOARD) == pytest.approx((200, 65), abs=2)
    assert find_face(with_face(220), BOARD) is None
    assert find_face(with_face(200, features=False), BOARD) is None


def test_a_cards_button_is_its_lowest_plate_with_writing():
    card = with_plate(with_plate(window(), 150, "Game over"), 230, "Play again")
    assert find_card_button(with_plate(card, 310, ""), BOARD) == pytest.approx((200, 252), abs=2)
    assert find_card_button(window(), BOARD) is None
