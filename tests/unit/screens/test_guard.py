"""The guard, on a desktop in memory."""

import pytest

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard, Stopped, Unavailable
from gridsight.core.geometry import Point
from gridsight.core.screen import Screen
from gridsight.screens import aim, locator
from gridsight.screens.guard import Guard
from harness.fake_screen import FakeScreen, new_game, play


class Pointing(FakeScreen):
    stop_key, scale, place, stop = "F8", 1, Point(0, 0), False

    def __init__(self):
        super().__init__(new_game())
        self.held = []

    def move(self, point):
        self.place = Point(round(point.x * self.scale), round(point.y * self.scale))

    def pointer(self):
        return self.place

    def hold(self, down, button=None):
        self.held.append(down)

    def stop_key_pressed(self):
        return self.stop


def test_a_pointer_that_lands_elsewhere_is_reported_and_never_clicks():
    screen = Pointing()
    assert aim.check_aim(screen) == 2
    screen.scale = 1.25
    with pytest.raises(Unavailable, match="sent to -750,150 but landed at -938,188"):
        aim.check_aim(screen)
    with pytest.raises(Unavailable, match="but landed at"):
        play(screen)
    assert not screen.clicked


def test_a_late_report_of_the_bots_own_move_is_not_the_persons_hand():
    guard = Guard(Screen.of_desktop(screen := Pointing()), control := Control())
    guard.trust(screen.list_windows()[0])
    first = screen._board.moved(*screen.origin).centre
    for place in (first, first._replace(y=first.y + 60)):
        assert guard.click(place)
    screen.place = first
    control.check()
    screen.place = first._replace(y=first.y + 30)
    with pytest.raises(Stopped, match="mouse was moved"):
        control.check()


@pytest.mark.parametrize(("name", "value"), [("stop", True), ("place", Point(5, 5))])
def test_a_stop_in_the_middle_of_a_drag_lets_go(name, value):
    screen, control = Pointing(), Control()
    control.watch(lambda: setattr(screen, name, value) if screen.held else None)
    guard = Guard(Screen.of_desktop(screen), control)
    guard.trust(screen.list_windows()[0])
    with pytest.raises(Stopped):
        guard.drag(Point(-500, 100), Point(-450, 100))
    assert screen.held == [True, False]


@pytest.mark.parametrize("shown", [0, 0.5], ids=["no board", "half a board"])
def test_a_board_that_is_not_all_on_the_screen_ends_in_advice(monkeypatch, shown):
    class Narrow(FakeScreen):
        def area(self):
            right = self._board.left + round(shown * self._board.width) + self.origin.x
            return super().area()._replace(right=right)

        def list_windows(self):
            return FakeScreen(self.game).list_windows()

        def grab(self, box):
            assert self.area().overlap(box) == box
            return super().grab(box)

    monkeypatch.setattr(locator, "WAIT_SECONDS", 0)
    with pytest.raises(NoBoard, match="off the screen" if shown else "no Minesweeper board"):
        play(Narrow(new_game()))


def test_a_game_that_pauses_gets_no_more_clicks():
    class Pausing(FakeScreen):
        def grab(self, box):
            return super().grab(box) * (len(self.clicked) < 5)

    with pytest.raises(NoBoard):
        play(screen := Pausing(new_game()))
    assert len(screen.clicked) == 5
