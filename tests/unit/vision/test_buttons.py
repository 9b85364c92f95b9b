"""Finding the buttons that start a new game."""

import cv2
import numpy as np
import pytest

from gridsight.core.geometry import Box
from gridsight.screens.following.meanings import letters_of
from gridsight.vision.buttons import find_face, is_on_a_plate
from gridsight.vision.lattice import Lattice
from gridsight.vision.phrases import find_phrases, spell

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


def test_a_face_is_found_anywhere_above_the_board():
    for x in (200, 220, 70):
        assert find_face(with_face(x), BOARD) == pytest.approx((x, 65), abs=2)
    assert find_face(with_face(200, features=False), BOARD) is None


def test_any_other_icon_must_be_centred():
    def with_clock(x):
        return cv2.polylines(with_face(x, False), [np.array([[x, 55], [x, 68]])], False, BLACK, 2)

    assert find_face(with_clock(200), BOARD) == pytest.approx((200, 65), abs=2)
    assert find_face(with_clock(220), BOARD) is None


def test_a_label_is_on_a_plate_and_a_heading_is_not():
    card = with_plate(
        cv2.putText(window(), "Game over", (145, 180), 0, 0.7, BLACK, 2), 230, "Restart"
    )
    labels = {letters_of(spell(card, box), spelled=True): box for box in find_phrases(card)}
    assert is_on_a_plate(card, labels["restart"])
    assert not is_on_a_plate(card, labels["gameover"])
