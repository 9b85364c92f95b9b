"""A user's player that hangs, exits, keeps state or throws dice."""

import csv
import io
import os
import signal
import subprocess
import sys

import pytest

from harness.desktop import wait_for

PLAYERS = """
import pathlib, random, sys, time

class Hangs:
    def choose(self, position):
        pathlib.Path("asked").touch()
        time.sleep(600)

class Exits:
    def choose(self, position):
        sys.exit()

class Random:
    def __init__(self):
        with open("instances", "a") as file:
            file.write("x")

    def choose(self, position):
        return random.choice(list(position.cells(".")))
"""
SIMULATED = ("play", "minesweeper", "--simulator", "--json")


@pytest.fixture(autouse=True)
def players(tmp_path):
    (tmp_path / "bots.py").write_text(PLAYERS)


def test_seconds_ends_the_game_of_a_player_that_hangs(cli):
    run = cli(*SIMULATED, "--player", "bots:Hangs", "--seconds", 1)
    assert (run.status, run.json[0]["result"]) == (0, "stopped")


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("arguments", [SIMULATED, ("bench", "minesweeper", "--jobs", "2")])
def test_one_ctrl_c_stops_a_player_that_hangs(tmp_path, arguments):
    command = [sys.executable, "-m", "gridsight", *arguments, "--player", "bots:Hangs"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for((tmp_path / "asked").exists, 60)
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=20)[1]
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in said) == (130, False)


def test_a_player_that_exits_is_reported(cli):
    run = cli(*SIMULATED, "--player", "bots:Exits")
    assert (run.status, "SystemExit at bots.py" in run.err) == (2, True)


def test_a_player_that_throws_dice_is_new_in_each_game_and_is_replayed_exactly(cli, tmp_path):
    series = ("--player", "bots:Random", "--level", "4x4/2", "--seed", 5, "--games", 30)
    played = cli(*SIMULATED, *series).json
    assert (tmp_path / "instances").read_text().count("x") >= 30
    assert {game["result"] for game in played} == {"won", "lost"}

    cli("bench", "minesweeper", *series, "--jobs", 1)
    stored = csv.DictReader(io.StringIO(cli("history", "export", 2).out))
    assert [game["result"] for game in stored] == [game["result"] for game in played]
    for number in (3, 17):
        [replayed] = cli("history", "replay", 2, number, "--json").json
        assert replayed["last_move"] == played[number - 1]["last_move"]
