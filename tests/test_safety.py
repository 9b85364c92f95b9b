"""The bot clicks on nothing but the game, and leaves no button down."""

import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard, Stopped, Unavailable
from gridsight.core.geometry import Point
from gridsight.core.screen import Screen
from gridsight.screens import aim, locator
from gridsight.screens.guard import Guard
from tests.support.desktop import wait_for
from tests.test_pixel_table import FakeScreen, new_game, play
from tests.test_real_games import click_log, finish, read_until


class Pointing(FakeScreen):
    stop_key, scale, place, stop = "F8", 1, Point(0, 0), False

    def __init__(self):
        super().__init__(new_game())
        self.held = []

    def move(self, point):
        self.place = Point(round(point.x * self.scale), round(point.y * self.scale))

    def pointer(self):
        return self.place

    def hold(self, down):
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


def test_a_game_that_pauses_gets_no_more_clicks(monkeypatch):
    class Pausing(FakeScreen):
        def grab(self, box):
            return super().grab(box) * (len(self.clicked) < 5)

    monkeypatch.setattr("gridsight.minesweeper.tables.pixels._PATIENCE", 1)
    with pytest.raises(NoBoard):
        play(screen := Pausing(new_game()))
    assert len(screen.clicked) == 5


@pytest.mark.desktop
def test_a_game_that_is_covered_moved_resized_and_closed_in_play(tmp_path, desktop):
    from tests.support.upsets import CHANGES, Stage

    rng = random.Random(0)
    with Stage(tmp_path / "stage") as stage:
        *followed, closed = trials = [stage.trial(change, rng) for change in CHANGES]
        assert "lost" not in stage.results()
    assert not any(trial.late or trial.held for trial in trials)
    assert [trial.outcome for trial in followed] == ["went on"] * 3
    assert "closed" in closed.outcome


@pytest.mark.desktop
def test_a_game_that_loses_the_focus_waits_for_it(desktop):
    terminal = desktop.open_window("xterm", "-geometry", "10x2+0+0")
    game = desktop.open_game("sgt-mines", "beginner")
    with click_log(desktop) as log:
        process = desktop.gridsight("play", "minesweeper", "--screen", "--delay", 0.2, "--json")
        read_until(process, "first-click")
        desktop.xdotool("windowactivate", "--sync", terminal)
        clicks = len(log.presses)
        read_until(process, "lost the focus")
        assert len(log.presses) <= clicks + 1
        desktop.xdotool("windowactivate", game)
        assert finish(process)[0][0]["result"] == "won"


@pytest.mark.desktop
@pytest.mark.long
def test_a_game_that_is_hidden_for_good_ends_with_the_picture_that_was_seen(desktop):
    desktop.open_game("sgt-mines", "expert")
    process = desktop.gridsight("play", "minesweeper", "--screen", "--delay", 0.2)
    wait_for(lambda: "first-click" in process.stdout.readline(), 60)
    desktop.open_window("xterm", "-geometry", "200x55+0+0")
    said = process.communicate(timeout=100)[1]
    assert process.returncode == 3
    assert Path(re.search(r"what I saw: (.*)\)", said)[1]).stat().st_size


@pytest.mark.desktop
def test_a_kill_in_the_middle_of_a_drag_lets_go(desktop):
    code = "from gridsight.screens.desktop import open_desktop as o; s = o(); s.hold(True); input()"
    with click_log(desktop) as log:
        process = desktop.start(sys.executable, "-c", code, stdin=subprocess.PIPE)
        wait_for(lambda: log.presses, 60)
        process.send_signal(signal.SIGKILL)
        assert wait_for(lambda: log.releases, 60) == log.presses
