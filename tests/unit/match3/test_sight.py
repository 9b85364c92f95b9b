"""Reading match-3 boards, in one picture and in play."""

import itertools
import random

import cv2
import numpy as np
import pytest

from gridsight.core.errors import NoBoard
from gridsight.match3.position import and_above
from gridsight.match3.sight.reader import read_screenshot
from gridsight.match3.sight.tracker import Tracker
from gridsight.minesweeper.sight import reader as minesweeper
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.gems import draw_gems, random_position, same_gems


def rows_for(seed, width=8, height=8, kinds=7):
    return random_position(random.Random(seed), "plain", width, height, kinds).rows


@pytest.mark.parametrize(
    ("width", "height", "kinds", "side"),
    [
        (8, 8, 7, 48),
        (6, 6, 5, 80),
        (12, 12, 5, 30),
        (9, 7, 6, 41),
        (7, 10, 7, 24),
        (5, 5, 4, 64),
        (16, 15, 7, 32),
    ],
)
def test_a_board_with_no_lines_is_read_exactly(width, height, kinds, side):
    rows = rows_for(side, width, height, kinds)
    image, box = on_desktop(draw_gems(rows, side), side)
    board = read_screenshot(image)
    assert (board.position.rows, board.position.specials) == (rows, ())
    assert board.lattice.box == pytest.approx(box.grown(-side // 2), abs=side / 8)


def test_gems_of_one_colour_are_told_apart_by_shape():
    rows = rows_for(1, kinds=6)
    red, blue = (40, 40, 225), (240, 130, 40)
    gems = dict(zip("ROYGBP", itertools.product((red, blue), (3, 4, 24)), strict=True))
    assert same_gems(read_screenshot(on_desktop(draw_gems(rows, 48, gems))[0]).position.rows, rows)


def test_flat_squares_that_fill_their_cells_are_gems():
    rows = rows_for(5, kinds=5)
    colours = [(60, 60, 230), (40, 160, 250), (70, 230, 240), (90, 200, 70), (230, 130, 60)]
    paints = dict(zip("ROYGB", colours, strict=True))
    board = np.array([[paints[sign] for sign in row] for row in rows], np.uint8)
    board = board.repeat(44, axis=0).repeat(44, axis=1)
    assert same_gems(read_screenshot(on_desktop(board)[0]).position.rows, rows)


def test_neither_game_is_taken_for_the_other():
    gems = on_desktop(draw_gems(rows_for(2)))[0]
    mines = on_desktop(draw_board(game_in_progress(2).rows))[0]
    for read, image in ((read_screenshot, mines), (minesweeper.read_screenshot, gems)):
        with pytest.raises(NoBoard):
            read(image)
    assert read_screenshot(np.hstack([mines, gems])).position.rows == rows_for(2)


def test_a_grid_of_one_thing_or_of_stripes_is_no_board():
    for rows in (["R" * 8] * 8, [sign * 8 for sign in "ROYGBPWR"]):
        with pytest.raises(NoBoard):
            read_screenshot(on_desktop(draw_gems(rows))[0])


def test_gems_that_fall_are_unknown_and_all_above_a_hole_are_left_alone():
    rows = rows_for(3)
    still = draw_gems(rows)
    board = read_screenshot(still)
    tracker, falling = Tracker(board.lattice, board.kinds, still, 0), still.copy()
    falling[24:216, 120:168] = still[0:192, 120:168]
    falling[264:312, 264:312] = still[0, 0]
    tracker.update(falling, 5)
    unknown = {(2, 0), (2, 1), (2, 2), (2, 3), (5, 5)}
    assert tracker.position.rows == board.position.hiding(unknown).rows
    assert tracker.moving(0) == and_above(unknown)
    tracker.update(falling, 7)
    assert (tracker.covered(), tracker.moving(0)) == (unknown, set())


def test_small_gems_of_near_colours_are_two_kinds():
    rows = rows_for(3, kinds=6)
    shades = [(40, 40, 230), (0, 150, 255), (30, 205, 255), (70, 180, 110), (210, 120, 20)]
    colours = dict(zip("ROYGBP", [*shades, (190, 70, 170)], strict=True))
    board = np.full((60 * 9, 60 * 9, 3), 25, np.uint8)
    for y, x in np.ndindex(8, 8):
        cv2.circle(board, (60 + 60 * x, 60 + 60 * y), 14, colours[rows[y][x]], -1, cv2.LINE_AA)
    assert same_gems(read_screenshot(on_desktop(board)[0]).position.rows, rows)
