"""A total or a score is reported only where the readings of it agree."""

import cv2
import numpy as np
import pytest

from gridsight.core.geometry import Box
from gridsight.match3.following.score import Scoreboard
from gridsight.minesweeper import Position
from gridsight.minesweeper.following.totals import with_total_in
from gridsight.screens.following.captions import Caption, Role, Speller
from gridsight.screens.following.follower import Scene
from gridsight.screens.following.words import Words
from gridsight.vision.lattice import Lattice

BOARD = Lattice.even(Box(50, 100, 320, 370), 9, 9)
FRESH = Position(["." * 9] * 9)


def scene(drawn="", *written):
    """Gives a window with a line drawn above the board, and lines in the markup below it."""
    picture = np.full((500, 400, 3), 230, np.uint8)
    cv2.putText(picture, drawn, (55, 80), cv2.FONT_HERSHEY_DUPLEX, 0.7, (0, 0, 0), 1, cv2.LINE_AA)
    captions = [
        Caption(text, Box(50, 380, 200, 400).moved(0, 25 * line), Role.CONTROL)
        for line, text in enumerate(written)
    ]
    return Scene(picture, BOARD, None, 0, Words(picture, BOARD.box, captions, Speller()), None)


@pytest.mark.parametrize(
    ("drawn", "written", "total", "assumed"),
    [
        ("Mines: 15", [], 15, False),
        ("Mines: 15", ["Mines: 15"], 15, False),
        ("Mines: 15", ["Mines: 18"], None, False),
        ("", ["💣 15"], 15, True),
        ("", ["Best time: 26"], 10, True),
    ],
)
def test_a_total(drawn, written, total, assumed):
    position = with_total_in(scene(drawn, *written), FRESH)
    assert (position.mines, position.mines_assumed) == (total, assumed)


@pytest.mark.parametrize(
    ("before", "after", "score"),
    [
        (["Score: 0", "Best score: 9000"], ["Score: 1,160", "Best score: 9000"], 1160),
        (["0 / 5000", "1:00"], ["1 160 / 5000", "0:35"], 1160),
        (["Moves: 30"], ["Moves: 12"], None),
    ],
)
def test_a_written_score(before, after, score):
    assert Scoreboard(scene("", *before)).read(scene("", *after)) == score


def test_a_drawn_score():
    assert Scoreboard(scene("Score 0")).read(scene("Score 1160")) == 1160
