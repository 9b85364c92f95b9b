"""What each command imports, and what the dashboard loads before it is asked."""

import os
import subprocess
import sys

import pytest

from harness.desktop import wait_for

LARGE = {"numba", "numpy", "llvmlite", "cv2", "av", "playwright", "pydantic", "httpx2", "sqlite3"}
LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from gridsight.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("command", "typed", "needed"),
    [
        ("--version", "", set()),
        ("--help", "", set()),
        ("solve -", "mines: 1\n1.\n..", {"numpy", "llvmlite"}),
        ("solve - --game match3", "GRBY\nRGRR\nBYPW", {"numpy", "llvmlite"}),
        ("bench minesweeper --games 1", "", {"numpy", "llvmlite", "sqlite3"}),
    ],
)
def test_a_command_imports_only_the_large_libraries_that_it_uses(command, typed, needed):
    words = [sys.executable, "-c", LIST_MODULES, *command.split()]
    done = subprocess.run(words, input=typed, capture_output=True, text=True, check=True)
    assert LARGE.intersection(done.stderr.splitlines()[-1].split()) == needed


def test_a_mistyped_command_gets_a_suggestion(cli):
    done = cli("solv")
    assert done.status == 2
    assert "Did you mean 'solve'?" in done.err


def test_the_dashboard_compiles_both_games_before_it_is_asked(tmp_path):
    command = [sys.executable, "-m", "gridsight", "dashboard", "--no-open"]
    settings = os.environ | {"GRIDSIGHT_CACHE": str(tmp_path)}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE) as dashboard:
        try:
            assert dashboard.stdout.readline().startswith(b"http://127.0.0.1:")
            wait_for(lambda: len(list(tmp_path.glob("[0-9a-f]" * 32 + ".kernels"))) == 2, 120)
        finally:
            dashboard.terminate()
