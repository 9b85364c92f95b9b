"""Tiles are told from a window over them by their outlines, whatever their colours."""

from types import SimpleNamespace

import numpy as np
import pytest

from gridsight.core.geometry import Point
from gridsight.screens.following.outlines import Outlines
from gridsight.vision.images import cropped, whole
from gridsight.vision.lattice import Lattice

EDGES = tuple(range(20, 201, 30))
MIDDLE, CORNER = Point(95, 95), Point(21, 199)


def board(tile=180, gap=250, chequered=False):
    picture = np.full((220, 220, 3), gap, np.uint8)
    for x in EDGES[:-1]:
        for y in EDGES[:-1]:
            if chequered:
                picture[y : y + 30, x : x + 30] = tile + (x + y) // 30 % 2 * 8
            else:
                picture[y + 1 : y + 29, x + 1 : x + 29] = tile
    return picture


def shows_tiles(before, after, point=MIDDLE):
    frames = SimpleNamespace(area=lambda: whole(before), grab=lambda box: cropped(before, box))
    outlines = Outlines(frames, Lattice(EDGES, EDGES))
    frames.grab = lambda box: cropped(after, box)
    return outlines.show_at(point)


@pytest.mark.parametrize("point", [MIDDLE, CORNER])
@pytest.mark.parametrize("chequered", [False, True])
def test_a_plain_or_busy_window_is_no_board(point, chequered):
    before = board(chequered=chequered)
    noise = np.random.default_rng(0).integers(0, 256, before.shape, np.uint8)
    assert shows_tiles(before, before, point)
    assert not shows_tiles(before, np.full_like(before, 180), point)
    assert not shows_tiles(before, noise, point)


def test_a_new_theme_a_flag_and_an_opened_tile_are_still_the_board():
    assert shows_tiles(board(), board(tile=90, gap=20))
    flagged = board()
    for x in EDGES[:-1]:
        flagged[:, x + 10 : x + 20][np.arange(220) % 30 < 10] = 0
    assert shows_tiles(board(), flagged)
    opened = board()
    opened[78:112, 78:112] = 250
    assert shows_tiles(board(), opened)
