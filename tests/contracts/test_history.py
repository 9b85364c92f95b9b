"""The history survives upgrades, kills, damage and a disk that takes no more."""

import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from gridsight.core.errors import Unavailable
from gridsight.core.series import Batch
from gridsight.history import schema
from gridsight.history.records import PlayedGame
from gridsight.history.store import open_store
from gridsight.presentation.games import move_json
from gridsight.service.games import load_game
from harness.histories import FORMATS, restore, rows_in
from harness.kills import BENCH, PLAY, kill_once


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


@pytest.mark.parametrize("version", FORMATS)
def test_stored_moves_keep_their_sentences_and_their_cells(own_home, version):
    restore(own_home, version)
    with open_store() as store:
        moves = [
            move_json(load_game("minesweeper"), made) for made in store.played_game(2, 1).moves
        ]
    assert moves[0]["reason"].startswith("Nothing is known yet, and a corner")
    for move in moves:
        named = {(int(x), int(y)) for x, y in re.findall(r"\[(\d+), (\d+)\]", move["reason"])}
        assert set(move["rests_on"]) == named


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


@pytest.mark.parametrize("version", FORMATS)
def test_a_read_only_history_of_each_format_is_listed_and_left_alone(cli, own_home, version):
    path = restore(own_home, version)
    path.write_bytes(spoiled := read_only(path.read_bytes()))
    assert [run["games"] for run in cli("history", "--json").json[:2]] == [30, 1]
    with pytest.raises(Unavailable, match="readonly"), open_store() as store:
        store.end_run(1)
    assert path.read_bytes() == spoiled


def test_a_run_that_mixes_two_solvers_says_so(cli, own_home):
    restore(own_home, FORMATS[-1])
    assert "mixes" not in cli("history", "show", 1).out
    with open_store() as store:
        store.add_batch(1, Batch(30, (1,), 0, {}, 0.0, "another"), 0.0)
    assert "mixes solvers" in cli("history", "show", 1).out


def test_a_replay_that_ends_otherwise_than_the_stored_game_says_so(cli):
    cli("bench", "minesweeper", "--level", "9x9/1", "--games", 1, "--jobs", 1)
    assert "not the game" not in cli("history", "replay", 1).err
    with open_store() as store:
        store.add_batch(1, Batch(1, (0,), 0, {}, 0.0, store.run(1).engines[0]), 0.0)
    assert "that one was lost" in cli("history", "replay", 1, 2).err


@pytest.mark.parametrize("whole_path", [False, True])
def test_pictures_are_found_after_the_data_folder_has_moved(own_home, monkeypatch, whole_path):
    (picture := own_home / "wins" / "a.png").parent.mkdir(parents=True)
    picture.touch()
    stored = r"C:\Users\a\gridsight\wins\a.png" if whole_path else str(picture)
    with open_store() as store:
        store.add_played(1, PlayedGame(1, "won", "", stored, ()))
    monkeypatch.setenv("GRIDSIGHT_HOME", str(moved := own_home.rename(own_home.with_name("new"))))
    with open_store() as store:
        assert store.played_game(1, 1).picture == str(moved / "wins" / "a.png")


def test_an_empty_export_has_the_header_of_a_full_one(cli, own_home):
    empty = cli("history", "export").out.splitlines()
    shutil.rmtree(own_home)
    restore(own_home, FORMATS[-1])
    assert empty == cli("history", "export").out.splitlines()[:1]
    assert empty[0].split(",")[:3] == ["run", "kind", "name"]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
@pytest.mark.parametrize(
    "command", ["history export --output out.csv", "solve a.txt --picture out.png"]
)
def test_a_full_disk_leaves_no_file_in_the_way_of_a_retry(cli, own_home, tmp_path, command):
    restore(own_home, FORMATS[-1])
    (tmp_path / "a.txt").write_text("1.1..")
    assert cli(*command.split()).status == 0
    (tmp_path / command.split()[-1]).unlink()
    before = set(tmp_path.iterdir())
    limited = (
        "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (64, 64))\n"
        "from gridsight.cli.main import main; main()"
    )
    arguments = [sys.executable, "-B", "-c", limited, *command.split()]
    full = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert (full.returncode, "cannot be written" in full.stderr) == (2, True)
    assert set(tmp_path.iterdir()) == before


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
