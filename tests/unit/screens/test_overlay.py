"""Marks on a simulated screen that is slow to redraw: a picture never shows them, nor the past."""

import random
import sys
from unittest import mock

import numpy as np
import pytest

from gridsight.core.clues import Clue, Look, Mark
from gridsight.core.geometry import Box
from gridsight.screens.overlay.macos import keep_a_window
from gridsight.screens.overlay.marker import Marker
from gridsight.screens.overlay.sprites import sprites_for
from gridsight.vision.lattice import Lattice
from harness.boards import draw_tile

MARGIN, CELLS = 20, 6


class Glass:
    """A screen with a pane over it, whose changes show only `lag` pictures later."""

    window = None

    def __init__(self, side, lag, blur):
        self.side, self.lag, self.blur, self.now = side, lag, blur, 0.0
        self.truth = np.full((CELLS * side + 2 * MARGIN,) * 2 + (3,), 200, np.uint8)
        self.lattice = Lattice.even(self.area().grown(-MARGIN), CELLS, CELLS)
        self.latest, self._queue = None, [None] * (lag + 1)
        for cell in np.ndindex(CELLS, CELLS):
            self.put(cell, ".")

    def put(self, cell, sign, shade=0):
        left, top, right, bottom = self.lattice.cell_box(cell)
        self.truth[top:bottom, left:right] = draw_tile(sign, self.side) + shade

    def area(self):
        return Box(0, 0, *self.truth.shape[:2])

    def grab(self, box):
        self._queue = [*self._queue[1:], self.latest]
        seen = self.truth.copy()
        if self._queue[0]:
            at, picture = self._queue[0]
            mask = picture[..., 3] > 0
            seen[at.top : at.bottom, at.left : at.right][mask] = picture[..., :3][mask]
        return seen[box.top : box.bottom, box.left : box.right]

    def show(self, box, picture):
        self.latest = box, picture

    def hide(self):
        self.latest = None

    def is_showing(self):
        return True

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(("side", "lag", "blur"), [(16, 0, 0), (16, 2, 1), (31, 1, 0), (48, 4, 1)])
def test_pictures_show_the_game_as_it_is_and_the_marks_come_back(side, lag, blur):
    glass, rng = Glass(side, lag, blur), random.Random(side + lag)
    marker = Marker(glass, glass, lambda: glass.now, glass.sleep)
    cells = list(np.ndindex(CELLS, CELLS))
    for turn in range(70):
        if turn % 5 == 0:
            marks = tuple(Mark(cell, rng.choice(list(Look))) for cell in rng.sample(cells, 12))
            marker.want(sprites := sprites_for(Clue(turn % 2 == 0, marks), glass.lattice))
        else:
            glass.put(rng.choice(cells), rng.choice(".F012"), shade=rng.choice((0, 8)))
        glass.sleep(0.1)
        assert np.array_equal(marker.grab(glass.area()), glass.truth)
    for _ in range(6):
        glass.sleep(0.1)
        marker.grab(glass.lattice.box)
    assert np.count_nonzero(glass.latest[1][..., 3]) == sum(sprite.mask.sum() for sprite in sprites)
    marker.want([])
    assert np.array_equal(marker.grab(glass.area()), glass.truth)
    assert glass.latest is None


def test_on_macos_the_window_ignores_the_mouse_and_counts_from_the_bottom():
    """AppKit is a stand-in here."""
    appkit, pipe = mock.MagicMock(), mock.MagicMock()
    appkit.NSScreen.screens()[0].frame().size.height = 900
    program = appkit.NSApplication.sharedApplication()
    program.nextEventMatchingMask_untilDate_inMode_dequeue_.return_value = None
    pipe.recv.side_effect = [(100, 50, 300, 200, b"png"), None, EOFError]
    with mock.patch.dict(sys.modules, {"AppKit": appkit}):
        keep_a_window(pipe)
    window = appkit.NSWindow.alloc().initWithContentRect_styleMask_backing_defer_()
    window.setIgnoresMouseEvents_.assert_called_once_with(True)
    window.setFrame_display_.assert_called_once_with(((100, 650), (300, 200)), True)
    assert (window.orderOut_.call_count, pipe.send.call_count) == (1, 2)
