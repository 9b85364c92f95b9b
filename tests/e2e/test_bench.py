"""`bench` and `history`, through the command line, on real SQLite and a real Dask cluster."""

import csv
import io
import json
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from gridsight.history.store import open_store
from harness.desktop import wait_for
from harness.docs import example

BENCH = ("bench", "minesweeper", "--seed", 7, "--json")
LONG = (*BENCH, "--effort", "fast", "--games", 20_000)
OUTCOME = ("games", "wins", "moves", "guesses", "strategies", "interval")


def outcome(line):
    return {key: line[key] for key in OUTCOME}


def start(*arguments, **options):
    command = [sys.executable, "-m", *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True} | options
    return subprocess.Popen(command, **options)


def games_stored(run):
    with open_store() as store:
        return sum(each.games for each in store.runs() if each.number == run)


@contextmanager
def cluster(folder):
    place, loopback = folder / "scheduler.json", ("--host", "127.0.0.1", "--no-dashboard")
    quiet = {"stdout": subprocess.DEVNULL}
    http = ("--dashboard-address", "127.0.0.1:0", "--scheduler-file", place)
    started = [start("distributed.cli.dask_scheduler", *loopback, *http, "--port", 0, **quiet)]
    try:
        wait_for(lambda: place.exists() and place.read_text().endswith("}"), 60)
        worker = ("distributed.cli.dask_worker", *loopback, *http, "--no-nanny", "--nthreads", 1)
        started += [start(*worker, **quiet) for _ in range(2)]
        yield json.loads(place.read_text())["address"], started[1:]
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_one_seed_gives_one_result_however_it_is_run(cli, tmp_path):
    expected = outcome(cli(*LONG, "--jobs", 1).json[-1])
    assert expected["games"] == 20_000
    # `fast` wins 40.8% and the safest cell 38.5%, so the whole interval must clear the latter.
    assert expected["interval"][0] > 0.385
    assert outcome(cli(*LONG, "--jobs", 2).json[-1]) == expected

    doomed = start("gridsight", *LONG, "--jobs", 2)
    wait_for(lambda: games_stored(3), 60)
    workers = psutil.Process(doomed.pid).children()
    doomed.kill()
    doomed.wait()
    wait_for(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))
    cut_off = cli("history", "--json").json[2]
    assert (cut_off["run"], cut_off["finished"]) == (3, False)
    assert 0 < cut_off["games"] < 20_000
    rival = start("gridsight", "bench", "minesweeper", "--resume", 3, "--jobs", 1, "--json")
    assert outcome(cli("bench", "minesweeper", "--resume", 3, "--json").json[-1]) == expected
    assert outcome(json.loads(rival.communicate()[0])) == expected

    with cluster(tmp_path) as (address, remote):
        client = start("gridsight", *LONG, "--scheduler", address)
        wait_for(lambda: games_stored(4) > 2_000, 120)
        remote[0].kill()
        assert games_stored(4) < 20_000
        assert outcome(json.loads(client.communicate(timeout=120)[0])) == expected


def test_two_runs_share_a_new_database(cli):
    runs = [start("gridsight", *BENCH, "--level", "beginner", "--jobs", 1) for _ in range(2)]
    one, other = (json.loads(run.communicate()[0]) for run in runs)
    assert {one["run"], other["run"]} == {1, 2}
    assert outcome(one) == outcome(other)
    assert [run["finished"] for run in cli("history", "--json").json] == [True, True]


def test_a_comparison_stops_once_it_is_decided(cli):
    line = cli(*BENCH, "--games", 10**7, "--effort", "fast", "--versus", "safest-cell").json[-1]
    assert line["finished"]
    assert line["versus"]["better"] == line["run"]
    assert line["versus"]["decided_after"] <= line["games"] < 50_000
    assert cli("history", "compare", 1, 2, "--json").json == [line["versus"]]
    assert "Run 1 is better" in cli("history", "compare", 2, 1).out
    cli("bench", "minesweeper", "--games", 5, "--seed", 8)
    assert "differ in seed" in cli("history", "compare", 1, 3).err


def test_a_stored_game_is_replayed_and_exported(cli, tmp_path):
    run = cli(*BENCH, "--games", 12).json[-1]
    games = list(csv.DictReader(io.StringIO(cli("history", "export", 1).out)))
    assert sum(game["result"] == "won" for game in games) == run["wins"]
    for game in {game["result"]: game for game in games}.values():
        replayed = cli("history", "replay", 1, game["number"], "--json")
        assert replayed.json[0]["result"] == game["result"]
        assert f"Game {game['number']}: 30×16" in replayed.err
    assert cli("history", "export", "--output", "runs.json").status == 0
    assert json.loads((tmp_path / "runs.json").read_text()) == run
    assert "exists" in cli("history", "export", "--output", "runs.json").err
    assert f"Won {run['wins']} of 12" in cli("history", "show", 1).out


def test_played_games_are_stored_with_their_moves(cli, tmp_path):
    (tmp_path / "easy.mbf").write_bytes(bytes([5, 4, 0, 1, 4, 3]))
    cli("play", "minesweeper", "--board", "easy.mbf", "--games", 2)
    (run,) = cli("history", "--json").json
    assert (run["kind"], run["games"], run["wins"], run["finished"]) == ("play", 2, 2, True)
    assert "first-click" in cli("history", "replay", 1, 2).out


def test_the_docs_player_and_the_baselines_rank_as_they_should(cli, tmp_path):
    (tmp_path / "mybot.py").write_text(example("api.md", "python", 2))
    level = ("--level", "12x12/24", "--games", 200, "--jobs", 2)
    wins = {
        player: cli(*BENCH, *level, "--player", player).json[-1]["wins"]
        for player in ("two-rule", "mybot:Cautious", "safest-cell")
    }
    assert 0 < wins["two-rule"] < min(wins["mybot:Cautious"], wins["safest-cell"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("return 1 / 0", "ZeroDivisionError at bad.py, line 3"),
        ("return 99, 0", "[99, 0], which is not a hidden cell"),
        ("return 0, 0", "[0, 0], which is not a hidden cell"),
        ("return None", "chose None"),
        ("return (", "SyntaxError"),
    ],
)
def test_a_faulty_player_gets_one_line(cli, tmp_path, body, cause):
    (tmp_path / "bad.py").write_text(f"class Bot:\n    def choose(self, position):\n        {body}")
    run = cli(*BENCH, "--games", 50, "--jobs", 2, "--player", "bad:Bot")
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("bench minesweeper --player nobody", 2, "safest-cell"),
        ("bench minesweeper --level 300x300/9", 2, "out of range"),
        ("bench minesweeper --resume 99999999999999999999", 2, "no run"),
        ("bench minesweeper --resume 1 --seed 8", 2, "has --seed 7"),
        ("bench minesweeper --scheduler nonsense://x", 2, "no address"),
        ("history replay 1 4", 2, "no game 4"),
    ],
)
def test_bad_requests_name_their_cause_and_store_nothing(cli, arguments, status, cause):
    cli(*BENCH, "--games", 3, "--jobs", 1)
    run = cli(*arguments.split())
    assert run.status == status
    assert cause in run.err
    assert len(cli("history", "--json").json) == 1


def test_a_scheduler_that_is_not_there_is_reported(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        run = cli(*BENCH, "--scheduler", f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert (run.status, "no Dask scheduler answers" in run.err) == (3, True)
