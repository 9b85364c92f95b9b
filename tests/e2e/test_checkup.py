"""`doctor`'s checks, in the dashboard too, and faults that only some systems have."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from playwright.sync_api import expect

from gridsight.core.compiled.cache import cached
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.dashboard.server import serve
from gridsight.service import checkup, diagnosing
from gridsight.service.recording import Recording
from harness.docs import ROOT


@pytest.fixture
def no_desktop(monkeypatch):
    """Keeps the checks off the person's own screen."""
    monkeypatch.setattr(checkup, "_desktop_checks", list)
    monkeypatch.setattr(checkup, "has_display", bool)


@pytest.mark.browser
def test_the_dashboard_checks_the_machine_but_not_during_play(tab, own_home, no_desktop):
    own_home.mkdir()
    (own_home / "history.sqlite").write_text("nonsense" * 99)
    with serve(0) as dashboard:
        tab.goto(dashboard.url)
        tab.click("#check-machine")
        report = tab.locator("#checkup")
        expect(report).to_contain_text("history.", timeout=90_000)
        expect(report.locator("tr", has_text="played a game")).to_contain_text("Fine")
        expect(report.locator("tr", has_text="cannot be used")).to_contain_text("Missing")
        report.get_by_text("Close").click()
        dashboard.live.begin({"game": "minesweeper", "mode": "play"}, Control())
        tab.click("#check-machine")
        expect(report).to_contain_text("stop the game first")


def test_a_solver_that_will_not_load_is_named_with_its_remedy(monkeypatch, no_desktop):
    failure = OSError("Could not find/load shared object file 'llvmlite.dll'")
    monkeypatch.setattr(
        "gridsight.minesweeper.simulator.simulator_for", mock.Mock(side_effect=failure)
    )
    monkeypatch.setattr(checkup, "_browser", mock.Mock(side_effect=ImportError("DLL load failed")))
    monkeypatch.setattr(checkup, "sys", mock.Mock(platform="win32"))
    checks = {check.name: check for check in checkup.check_machine()}
    for name, cause in (("solver", "llvmlite.dll"), ("browser", "DLL load failed")):
        assert checks[name].status is checkup.Status.MISSING
        assert cause in checks[name].detail
        assert "Visual C++" in checks[name].detail


def test_a_folder_that_windows_protects_is_given_up_at_once(monkeypatch, tmp_path):
    """There `tempfile` takes a refusal for a name that is taken, and tries ever more names."""
    opening = Path.open

    def refuse(path, mode="r", *others, **settings):
        if "r" not in mode:
            raise PermissionError(13, "Access is denied")
        return opening(path, mode, *others, **settings)

    monkeypatch.setattr(Path, "open", refuse)
    monkeypatch.setattr(tempfile, "_mkstemp_inner", lambda *_: pytest.fail("it would hang"))
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: pytest.fail("it would hang"))
    monkeypatch.setenv("GRIDSIGHT_CACHE", str(tmp_path))
    assert cached("key", lambda: b"code") == b"code"
    with pytest.raises(BadInput, match="Access is denied"):
        Recording(tmp_path / "game.mp4", None)
    assert "Access is denied" in checkup._outcome("folder", checkup._data_folder).detail


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("win32", r"C:\Users\Jo Ann\shot.png", r'"C:\Users\Jo Ann\shot.png"'),
        ("win32", r"C:\shots\1.png", r"C:\shots\1.png"),
        ("linux", "my shot.png", "'my shot.png'"),
    ],
)
def test_a_path_in_a_suggested_command_suits_the_shell(monkeypatch, platform, path, typed):
    monkeypatch.setattr(diagnosing, "sys", mock.Mock(platform=platform))
    assert diagnosing._as_typed(path) == typed


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_under_the_readmes_script_leaves_the_command_time_to_save():
    saver = "import time\ntry: print(flush=True); time.sleep(60)\n"
    saver += "except KeyboardInterrupt: time.sleep(1); print('saved')"
    script = "import environment, sys; environment.run(sys.executable, '-c', sys.argv[1])"
    command, folder = [sys.executable, "-c", script, saver], ROOT / "scripts"
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, process_group=0) as demo:
        demo.stdout.readline()
        os.killpg(demo.pid, signal.SIGINT)
        assert (demo.stdout.read(), demo.wait()) == (b"saved\n", 130)
