"""Whole games, and `doctor`, on desktops as people have set them up."""

import json

import pytest

from harness.desktop import missing, skip_for_want_of, wait_for
from harness.real_games import assert_only_guesses_lost, finish, play
from harness.sway import Sway

pytestmark = pytest.mark.desktop


def sway_or_skip(home, *outputs):
    if lacking := missing("sway", "Xwayland", "xhost", "gnome-mines", "sgt-mines"):
        skip_for_want_of(", ".join(lacking))
    return Sway(home, *outputs)


def wins(desktop):
    games, _ = play(desktop, "--screen", "--until-win")
    assert_only_guesses_lost(games)
    return wait_for(lambda: desktop.recorded_wins("gnome-mines"))


def doctor(desktop):
    lines = desktop.gridsight("doctor", "--json").communicate()[0].splitlines()
    return {check["check"]: check for check in map(json.loads, lines)}


def test_gnome_mines_with_swapped_buttons(desktop):
    desktop.start("xmodmap", "-e", "pointer = 3 2 1").wait()
    desktop.open_game("gnome-mines", "intermediate")
    assert wins(desktop) == 1


def test_gnome_mines_at_scale_two(tmp_path, desktop):
    with type(desktop)(tmp_path / "large", "2560x1600") as large:
        large.env["GDK_SCALE"] = "2"
        window = large.open_game("gnome-mines", "intermediate")
        assert int(large.xdotool("getwindowgeometry", window).split()[-1].split("x")[0]) >= 2200
        assert wins(large) == 1


@pytest.mark.parametrize(
    "output",
    [
        "resolution 1280x800 position -1280 0",
        pytest.param("resolution 2560x1600 scale 2", marks=pytest.mark.long),
    ],
)
def test_gnome_mines_as_a_wayland_program(tmp_path, output):
    with sway_or_skip(tmp_path, output) as sway:
        sway.env["GDK_BACKEND"] = "wayland"
        del sway.env["DISPLAY"]
        sway.open_game("gnome-mines", "intermediate")
        assert wins(sway) == 1
        assert (pointer := doctor(sway)["pointer"])["ok"], pointer["detail"]


def test_a_game_under_xwayland_where_wlroots_does_not_serve(tmp_path):
    with sway_or_skip(tmp_path) as sway:
        sway.env |= {"GDK_BACKEND": "x11", "WAYLAND_DISPLAY": "absent"}
        sway.open_game("sgt-mines", "expert")
        (game,), said = play(sway, "--screen")
        assert game["result"] == "won"
        assert "Start the game under Xwayland" in said


def test_doctor_checks_everything_and_puts_the_pointer_back(desktop, browser):
    desktop.xdotool("mousemove", 33, 44)
    checks = doctor(desktop)
    assert list(checks) == [
        *("permissions", "desktop", "scale", "pointer", "browser", "browser window", "solver"),
        *("data folder", "history", "settings", "model server"),
    ]
    assert all(check["ok"] for check in checks.values())
    assert "only --model" in checks["model server"]["detail"]
    assert desktop.xdotool("getmouselocation").startswith("x:33 y:44")
    (desktop.home / "gridsight/history.sqlite").write_text("nonsense" * 99)
    (desktop.home / "gridsight/settings.toml").write_text('model = "any"')
    checks, _ = finish(desktop.gridsight("doctor", "--json"), status=3)
    assert [check["check"] for check in checks if not check["ok"]] == ["history", "model server"]
