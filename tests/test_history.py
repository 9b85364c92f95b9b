"""The history survives upgrades, kills, damage and a disk that takes no more."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gridsight.core.errors import Unavailable
from gridsight.history import schema
from gridsight.history.store import open_store
from tests.support.kills import BENCH, PLAY, kill_once

FORMATS = range(1, len(schema.MIGRATIONS) + 1)


def restore(home, version):
    home.mkdir()
    dump = (Path(__file__).parent / "stored" / f"history-{version}.sql").read_text("utf-8")
    with closing(sqlite3.connect(home / "history.sqlite")) as database:
        database.executescript(dump)
        assert schema.version_of(database) == version
    return home / "history.sqlite"


def rows_in(path):
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}


@pytest.mark.parametrize("version", FORMATS)
def test_a_history_of_each_format_opens_whole(cli, own_home, version):
    before = rows_in(path := restore(own_home, version))
    runs = cli("history", "--json").json
    assert [(run["kind"], run["games"]) for run in runs[:2]] == [("bench", 30), ("play", 1)]
    assert len(runs) == len(before["runs"])
    assert "first-click" in cli("history", "replay", 2).out
    after = rows_in(path)
    for table, rows in before.items():
        assert [new[: len(old)] for old, new in zip(rows, after[table], strict=True)] == rows
    with open_store() as store:
        assert sum(len(list(store.played(run["run"]))) for run in runs) == len(before["played"])
        opinions = sum(len(each.opinions) for each in store.experiments())
        assert opinions == len(before.get("opinions", []))


def test_a_migration_that_fails_changes_nothing(own_home, monkeypatch):
    before = rows_in(path := restore(own_home, 1))
    failing = (*schema.MIGRATIONS, ("DELETE FROM played", "NONSENSE"))
    monkeypatch.setattr(schema, "MIGRATIONS", failing)
    with pytest.raises(Unavailable), open_store():
        pass
    assert rows_in(path) == before


def junk(data):
    return random.Random(0).randbytes(len(data))


def cut_short(data):
    return data[: len(data) // 3]


def newer(data):
    return data[:60] + (99).to_bytes(4) + data[64:]


def read_only(data):
    """By its header, which binds root too."""
    return data[:18] + b"\x03" + data[19:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (junk, "not a database"),
        (cut_short, "malformed"),
        (newer, "newer release"),
        (read_only, "readonly"),
    ],
)
def test_a_history_that_cannot_be_written_is_named_kept_and_stops_no_play(
    cli, own_home, spoil, cause
):
    path = restore(own_home, FORMATS[-1])
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    refused = cli("bench", "minesweeper", "--games", 10, "--jobs", 1)
    assert (refused.status, cause in refused.err) == (3, True)
    played = cli("play", "minesweeper", "--simulator", "--quiet")
    assert (played.status, "not being stored" in played.err) == (0, True)
    assert cli("history").status == (0 if spoil is read_only else 3)
    assert path.read_bytes() == spoiled


def test_no_damage_gives_a_traceback(own_home):
    path, rng, refused = restore(own_home, FORMATS[-1]), random.Random(0), 0
    sound = path.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(400):
        damaged = bytearray(sound)
        for at in rng.sample(used, 3):
            damaged[at] = rng.randrange(256)
        path.write_bytes(damaged)
        try:
            with open_store() as store:
                for run in store.runs():
                    store.results(run.number), store.advice(run.number, 0)
                    list(store.played(run.number))
                store.experiments()
        except Unavailable:
            refused += 1
    assert refused > 100


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_full_disk_ends_a_benchmark_that_can_then_be_resumed(cli, own_home):
    bench = ("bench", "minesweeper", "--level", "beginner", "--effort", "fast", "--jobs", "1")
    size = restore(own_home, FORMATS[-1]).stat().st_size
    limited = (
        f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, ({size + 8192},) * 2)\n"
        "from gridsight.cli.main import main; main()"
    )
    command = [sys.executable, "-B", "-c", limited, *bench, "--games", "200000"]
    full = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (full.returncode, "Traceback" in full.stderr) == (3, False)
    assert "disk" in full.stderr.splitlines()[-1]
    cut = cli("history", "--json").json[-1]
    assert 0 < cut["games"] < 200_000
    resumed = cli("bench", "minesweeper", "--resume", cut["run"], "--json")
    assert resumed.json[-1]["games"] == 200_000


@pytest.mark.parametrize("command", [PLAY, BENCH], ids=["play", "bench"])
def test_a_kill_loses_no_finished_game(command):
    known, stored = kill_once(command, random.Random(0))
    assert stored >= known > 0
