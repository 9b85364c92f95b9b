"""The packaged app stands in for Python only where Gridsight starts its own helpers."""

import os
import re
import sys
from pathlib import Path
from unittest import mock

import pytest

import gridsight
from gridsight.cli import app

PACKAGE = Path(gridsight.__file__).parent
WORKER = str(PACKAGE / "minesweeper" / "coach" / "replay_worker.py")


def started_by(*arguments, **settings):
    with (
        mock.patch.object(sys, "argv", ["gridsight", *arguments]),
        mock.patch.dict(os.environ, settings),
        mock.patch.object(app, "runpy") as runpy,
        mock.patch.object(app.command_line, "main", runpy.command_line),
    ):
        app.main()
        ((name, given, _),) = runpy.mock_calls
        return name, [*given, *sys.argv[1:]], dict(os.environ)


@pytest.mark.parametrize(
    ("arguments", "runner", "given"),
    [
        (["-m", "webbrowser", "-n", "x"], "run_module", ["webbrowser", "-n", "x"]),
        (["-P", "-m", "gridsight.screens.any"], "run_module", ["gridsight.screens.any"]),
        (["-P", WORKER, "avf"], "run_path", [WORKER, "avf"]),
        (["solve", "-m"], "command_line", ["solve", "-m"]),
        (["-m", "http.server"], "command_line", ["-m", "http.server"]),
        (["mine.py"], "command_line", ["mine.py"]),
    ],
)
def test_what_is_run(arguments, runner, given):
    assert started_by(*arguments)[:2] == (runner, given)


def test_every_helper_is_started_in_a_way_that_the_app_answers():
    calls = re.compile(r'\[sys\.executable, (?:"-P", )?([^\]]*)')
    found = [c for path in PACKAGE.rglob("*.py") for c in calls.findall(path.read_text("utf-8"))]
    assert len(found) >= 4
    for call in found:
        if named := re.match(r'"-m", "(\w+)', call):
            assert started_by("-m", named[1])[0] == "run_module"
        else:
            assert not call.startswith('"-c"')


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux's app sets a library path")
def test_a_browser_gets_the_persons_own_library_path():
    *_, kept = started_by("doctor", LD_LIBRARY_PATH="/app:/own", LD_LIBRARY_PATH_ORIG="/own")
    *_, none = started_by("doctor", LD_LIBRARY_PATH="/app")
    assert (kept["LD_LIBRARY_PATH"], none.get("LD_LIBRARY_PATH")) == ("/own", None)
