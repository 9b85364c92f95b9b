"""Play by pixels on a fake screen, which misbehaves as real games and desktops can."""

import numpy as np
import pytest

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box, Point
from gridsight.core.player import Move
from gridsight.minesweeper import Position
from gridsight.minesweeper.sight.naming import Namer
from gridsight.minesweeper.sight.reader import reread
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tracker import Tracker
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.vision.lattice import Lattice
from harness.boards import draw_board, draw_tile, game_in_progress
from harness.fake_screen import SIDE, FakeScreen, new_game, play, table_on


def test_it_plays_on_a_monitor_with_negative_coordinates():
    screen = FakeScreen(new_game())
    assert play(screen).result == screen.game.observe().result == "won"
    assert len(set(screen.clicked)) == len(screen.clicked)


def test_a_first_click_that_shows_a_lone_three_is_played_on_from():
    layout = frozenset({(1, 0), (0, 1), (1, 1), (5, 5), (8, 2), (9, 8)})
    screen = FakeScreen(SimulatedTable(Position(["." * 12] * 10, 6), 0, layout))
    assert play(screen, 6).result == "won"
    assert screen.rows()[0][0] == "3"


def test_an_impossible_position_is_read_again_and_never_played():
    class Glitching(FakeScreen):
        mended_at = None

        def rows(self):
            glitching = self.mended_at and self.clock.now() < self.mended_at
            return [row.replace("1", "7") if glitching else row for row in super().rows()]

        def take(self, cell, button):
            assert not self.mended_at or self.clock.now() > self.mended_at
            self.mended_at = self.mended_at or self.clock.now() + 1.5
            super().take(cell, button)

    assert play(Glitching(new_game())).result == "won"


def test_a_click_that_has_no_effect_is_tried_slower_and_then_ends_in_a_message():
    class Deaf(FakeScreen):
        def take(self, cell, button):
            if len(self.clicked) == 1:
                super().take(cell, button)

    screen = Deaf(new_game())
    with pytest.raises(NoBoard, match="had no effect"):
        play(screen)
    assert {screen.clicked.count(cell) for cell in screen.clicked[1:]} == {3}
    assert screen.held_for > 0.1


def test_a_click_that_missed_because_the_window_moved_is_made_again():
    class Jumping(FakeScreen):
        def take(self, cell, button):
            if len(self.clicked) == 5:
                self.origin = Point(-850, 20)
            else:
                super().take(cell, button)

    screen = Jumping(new_game())
    assert play(screen).result == "won"
    assert screen.clicked.count(screen.clicked[4]) == 2


def test_a_pressed_tile_is_not_taken_for_a_blank_in_a_game_that_animates():
    position = game_in_progress(2, flags=False)
    before = draw_board(position.rows)
    lattice = Lattice.even(Box(0, 0, before.shape[1], before.shape[0]), 16, 12)
    tracker = Tracker(position, lattice, before, 0, Namer(), Templates())
    tracker.animated = True
    tracker.update(before, 1)
    x, y = cell = next(
        cell
        for cell in position.cells(".")
        if all(position[other] == "." for other in position.neighbours(cell))
    )
    pressed = before.copy()
    pressed[SIDE * y : SIDE * (y + 1), SIDE * x : SIDE * (x + 1)] = draw_tile("0", SIDE)
    tracker.clicked(cell, opening=True)
    for now in (2, 3):
        tracker.update(pressed, now)
    assert tracker.awaited == {cell}


def test_a_number_that_has_yet_to_fade_in_is_not_taken_for_a_blank():
    rows = ["....", "....", "1111", "0000"]
    before = draw_board(rows)
    lattice = Lattice.even(Box(0, 0, before.shape[1], before.shape[0]), 4, 4)
    tracker = Tracker(Position(rows), lattice, before, 0, Namer(), Templates())
    tracker.animated = True
    tracker.update(before, 1)
    for cell in ((0, 0), (1, 0), (0, 1)):
        tracker.clicked(cell, opening=True)
    for now in (2, 3):
        tracker.update(draw_board(["00..", "0...", *rows[2:]]), now)
    assert tracker.accepted.rows == tuple(rows)


def test_a_hidden_tile_that_was_lit_by_the_pointer_is_not_taken_for_a_blank():
    rows = ["..2...", "12....", "......"]
    lit = draw_board(rows)
    lit[:SIDE, :SIDE] = lit[:SIDE, :SIDE] * 0.8
    lattice = Lattice.even(Box(0, 0, lit.shape[1], lit.shape[0]), 6, 3)
    tracker = Tracker(Position(rows), lattice, lit, 0, Namer(), Templates())
    tracker.update(draw_board(rows), 0.5)
    tracker.clicked((1, 0), opening=True)
    for now in (1, 2):
        tracker.update(draw_board([".12...", *rows[1:]]), now)
    assert tracker.position.rows[0] == ".12..."


def test_a_lone_tile_that_comes_to_look_blank_is_hidden_until_it_is_clicked():
    class Lighting(FakeScreen):
        def rows(self):
            top, *others = super().rows()
            return ["0" + top[1:] if self.clicked else top, *others]

    layout = frozenset({(2, 0), (0, 2), (2, 2), (9, 8)})
    game = SimulatedTable(Position(["." * 12] * 10, 4), 0, layout)
    for cell in ((6, 5), (1, 0), (0, 1)):
        game.perform(Move("open", (cell,)))
    table = table_on(Lighting(game), 4)[0]
    for cell, corner in (((1, 1), "."), ((0, 0), "0")):
        table.observe()
        assert table.perform(Move("open", (cell,)))
        assert table.observe().position[0, 0] == corner


def test_a_board_whose_numbers_were_washed_out_is_not_a_new_game():
    rows = game_in_progress(2, turns=30).rows
    washed = draw_board(["".join("0" if s.isdigit() else "." for s in row) for row in rows])
    lattice = Lattice.even(Box(0, 0, washed.shape[1], washed.shape[0]), 16, 12)
    with pytest.raises(NoBoard, match="end of a game"):
        reread(washed, lattice, Namer(), 30)


def test_a_night_light_that_comes_on_in_mid_game():
    class Dusk(FakeScreen):
        def grab(self, box):
            tint = (0.55, 0.78, 1) if len(self.clicked) > 3 else 1
            return (super().grab(box) * np.array(tint)).astype(np.uint8)

    screen = Dusk(new_game())
    assert play(screen).result == screen.game.observe().result == "won"
