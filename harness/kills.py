"""Kills `play` or `bench` at a random moment, and sees what the history has kept."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from gridsight.history.store import open_store
from harness.desktop import wait_for

PLAY = ("play", "minesweeper", "--simulator", "--level", "beginner", "--games", "999999", "--quiet")
BENCH = ("bench", "minesweeper", "--effort", "fast", "--games", "10000000", "--jobs", "1")


def _runs():
    with open_store() as store:
        return store.runs()


def kill_once(command, rng):
    """Gives the games that were known to be finished, and those that are stored after the kill."""
    before = len(_runs())
    with tempfile.TemporaryDirectory() as folder, (path := Path(folder, "out")).open("w") as out:
        arguments = [sys.executable, "-m", "gridsight", *command, "--json"]
        process = psutil.Popen(arguments, stdout=out, stderr=subprocess.DEVNULL)
        wait_for(lambda: any(run.games for run in _runs()[before:]), 120)
        time.sleep(rng.uniform(0, 1))
        known = _runs()[before].games
        time.sleep(rng.uniform(0, 0.05))
        for each in [*process.children(recursive=True), process]:
            each.kill()
        process.wait()
        told = [json.loads(line)["result"] for line in path.read_text().split("\n")[:-1]]
    with open_store() as store:
        store.check()
        run = store.runs()[before]
        assert len(store.results(run.number)) == run.games
        if command is PLAY:
            assert [game.result for game in store.played(run.number)][: len(told)] == told
    return max(known, len(told)), run.games
