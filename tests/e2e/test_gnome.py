"""GNOME on Wayland: real mutter, PipeWire, portals and consent dialog. Only the person is acted."""

import json
import os
import re
import signal
import sys
from contextlib import closing, contextmanager
from unittest import mock

import pytest

from gridsight.core.errors import Stopped, Unavailable
from gridsight.core.geometry import Box, Point
from gridsight.core.screen import Button
from gridsight.screens.desktop import open_desktop
from harness.desktop import wait_for
from harness.probe import Probe
from harness.real_games import assert_only_guesses_lost, finish, read_until

if sys.platform != "linux":
    pytest.skip("the portals are Linux's", allow_module_level=True)

from harness.gnome import gnome_or_skip

pytestmark = pytest.mark.desktop

PLAY = ("play", "minesweeper", "--json", "--screen")


@pytest.fixture
def gnome(tmp_path):
    with gnome_or_skip(tmp_path) as started:
        yield started


def open_native_mines(gnome, level):
    gnome.env["GDK_BACKEND"] = "wayland"
    del gnome.env["DISPLAY"]
    gnome.open_game("gnome-mines", level)


@contextmanager
def shared(gnome, **answer):
    with (
        mock.patch.dict(os.environ, gnome.env, clear=True),
        closing(gnome.person.answering(open_desktop, **answer)) as screen,
    ):
        yield screen


@pytest.mark.parametrize(
    ("size", "scale"), [("1280x800", 1), pytest.param("1920x1200", 1.5, marks=pytest.mark.long)]
)
def test_gnome_mines_is_won_and_restarted_as_a_wayland_program(tmp_path, size, scale):
    with gnome_or_skip(tmp_path, size, scale) as gnome:
        open_native_mines(gnome, "beginner")
        bot = gnome.person.answering(lambda: gnome.gridsight(*PLAY, "--games", 30))
        games = []
        while "won" not in [game["result"] for game in games[:-1]]:
            games.append(json.loads(bot.stdout.readline()))
        assert_only_guesses_lost(games)
        assert wait_for(lambda: gnome.recorded_wins("gnome-mines"))


def test_a_window_that_comes_over_the_game_gets_no_click_and_no_key(gnome):
    with_x = dict(gnome.env)
    open_native_mines(gnome, "intermediate")
    bot = gnome.person.answering(lambda: gnome.gridsight(*PLAY, "--delay", 5, "--games", 2))
    read_until(bot, "first-click")
    bot.send_signal(signal.SIGSTOP)
    before = gnome.person.look()
    with Probe("Cover", "1280x800+0+0", with_x) as cover:
        gnome.person.wait_for_a_change(before)
        bot.send_signal(signal.SIGCONT)
        # It may take the cover for the game's end, and then ask for a new game.
        gives_up = re.compile("Something covers|Please start one|^gridsight:")
        assert any(map(gives_up.search, bot.stderr))
        assert cover.events == []


def test_taking_the_mouse_stops_play(gnome):
    open_native_mines(gnome, "intermediate")
    bot = gnome.person.answering(lambda: gnome.gridsight(*PLAY, "--delay", 30))
    read_until(bot, "Game 1")
    wait_for(lambda: gnome.person.move_mouse(7, 5) or bot.poll() is not None)
    assert "the mouse was moved" in finish(bot, status=130)[1]


def test_the_dialog_can_be_declined_or_left_by_ctrl_c(gnome):
    declined = gnome.person.answering(lambda: gnome.gridsight(*PLAY), share=False)
    assert "sharing the screen was declined" in finish(declined, status=3)[1]
    waiting = gnome.gridsight(*PLAY)
    read_until(waiting, "Your desktop will ask")
    waiting.send_signal(signal.SIGINT)
    finish(waiting, status=130)


def test_a_window_is_not_asked_for_by_title(gnome):
    del gnome.env["DISPLAY"]
    asked = gnome.gridsight("play", "minesweeper", "--window", "Mines")
    assert "look for the game on the whole screen" in finish(asked, status=3)[1]


def test_a_screen_shared_without_interaction_is_seen_but_not_clicked(gnome):
    with shared(gnome, interaction=False) as screen:
        assert screen.grab(Box(0, 0, 30, 20)).shape == (20, 30, 3)
        with pytest.raises(Unavailable, match="Allow remote interaction"):
            screen.click(Point(9, 9), Button.PRIMARY)


def test_input_stays_where_the_bot_has_been_let_in(gnome):
    with shared(gnome) as screen, Probe("Probe", "1280x800+0+0") as probe:
        centre = screen.area().centre
        wait_for(lambda: screen.grab(Box(*centre, *centre).grown(1))[0, 0, 0] == 0xC0)
        with pytest.raises(Unavailable, match="not on the shared monitor"):
            screen.click(Point(1280, 10), Button.PRIMARY)
        screen.press("F1")  # It has clicked nothing yet, so the focus may be anywhere.
        screen.click(centre, Button.PRIMARY)
        screen.press("F2")
        gnome.person.move_mouse(30, 30)
        wait_for(lambda: screen.pointer() != centre)
        screen.press("F3")
        screen.hold(True)
        screen.hold(False)
        screen.click(centre, Button.SECONDARY)
        wait_for(lambda: ("up", "secondary") in [event[:2] for event in probe.events])
        assert [event[1] for event in probe.events] == ["primary"] * 2 + ["F2"] + ["secondary"] * 2


def test_ending_the_sharing_stops_play_and_withdraws_the_consent(gnome):
    with shared(gnome) as screen:
        if (token := gnome.home / "gridsight/screen-consent").exists():
            pytest.skip("a newer mutter ends a session only from GNOME Shell's panel")
        token.parent.mkdir(exist_ok=True)
        token.write_text("kept")
        # Bare mutter has no panel to press, but it ends a session so when PipeWire goes.
        gnome.end(gnome.pipewire)
        with pytest.raises(Stopped, match="no longer shared"):
            wait_for(lambda: screen.grab(Box(0, 0, 9, 9)) is None)
        assert not token.exists()


def test_a_newer_portal_asks_only_once(gnome):
    with shared(gnome):
        if not (gnome.home / "gridsight/screen-consent").exists():
            pytest.skip("needs GNOME 45 or later, whose portal remembers consent")
    for _ in range(2):
        with mock.patch.dict(os.environ, gnome.env, clear=True), closing(open_desktop()) as screen:
            screen.move(Point(321, 123))
            assert screen.pointer() == Point(321, 123)
