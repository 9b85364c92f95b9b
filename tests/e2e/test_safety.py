"""The bot clicks on nothing but the game, and leaves no button down."""

import random
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness.desktop import wait_for
from harness.real_games import click_log, finish, read_until


@pytest.mark.desktop
def test_a_game_that_is_covered_moved_resized_and_closed_in_play(tmp_path, desktop):
    from harness.upsets import CHANGES, Stage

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
