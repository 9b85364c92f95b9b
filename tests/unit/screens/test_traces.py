"""Keeping the last frames and moves of a failure, and replaying them with no screen."""

import json
import zipfile

import numpy as np
import pytest

from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.geometry import Box
from gridsight.screens.following import trace_file
from gridsight.screens.following.trace import Trace
from gridsight.screens.following.trace_file import Patch, TraceFile
from gridsight.service.traces import open_trace, replay_trace
from harness.fake_screen import LEVEL, FakeScreen, new_game, play


class GoesDeaf(FakeScreen):
    def take(self, cell, button):
        if len(self.clicked) < 8:
            super().take(cell, button)


@pytest.fixture(scope="module")
def failure(tmp_path_factory):
    """Gives the trace of a game that stopped taking clicks, and the rows that it then showed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDSIGHT_HOME", str(home := tmp_path_factory.mktemp("home")))
        with pytest.raises(NoBoard, match="had no effect"):
            play(screen := GoesDeaf(new_game()), trace=Trace("minesweeper", {"mines": LEVEL.mines}))
    [path] = (home / "failures").iterdir()
    return path, screen.clicked


def test_a_replay_reads_the_same_and_fails_the_same(failure):
    path, clicked = failure
    steps = []
    with pytest.raises(NoBoard, match="had no effect"):
        steps.extend(replay_trace(*open_trace(str(path))))
    moves = [step.call.cells[0] for step in steps if step.call.kind == "move"]
    assert moves == list(dict.fromkeys(clicked))
    assert sum(step.seen is not None for step in steps) > 2
    assert not any(step.differs for step in steps)


def test_the_command_replays_it_with_no_display(failure, cli):
    run = cli("replay", failure[0], "--json")
    assert (run.status, "had no effect" in run.err) == (3, True)
    assert {line["call"] for line in run.json} == {"observe", "move"}


def test_a_won_game_leaves_no_trace(own_home):
    assert play(FakeScreen(new_game()), trace=Trace("minesweeper")).result == "won"
    assert not (own_home / "failures").exists()


def test_a_long_trace_keeps_its_end_and_stays_small(own_home, monkeypatch):
    monkeypatch.setattr("gridsight.screens.following.trace.MAX_BYTES", limit := 400_000)
    trace, rng = Trace("minesweeper"), np.random.default_rng(0)
    trace.saw_window(window := np.zeros((200, 200, 3), np.uint8))
    for _ in range(60):
        left, top = rng.integers(0, 100, 2).tolist()
        window[top : top + 100, left : left + 100] = patch = rng.integers(0, 255, (100, 100, 3))
        trace.saw(patch.astype(np.uint8), Box(left, top, left + 100, top + 100))
    for _ in range(22):
        trace.keep("a test")
    paths = list((own_home / "failures").iterdir())
    assert (len(paths), max(path.stat().st_size for path in paths) <= limit) == (20, True)
    file, shown = TraceFile(paths[0].read_bytes()), np.zeros_like(window)
    for event in (each for each in file.index.events if isinstance(each, Patch)):
        height, width = (patch := file.picture(event)).shape[:2]
        shown[event.top : event.top + height, event.left : event.left + width] = patch
    assert (shown == window).all()


def rewritten(path, change, folder):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(folder / "new.zip", "w") as new:
        index = json.loads(old.read(trace_file.INDEX))
        change(index)
        new.writestr(trace_file.INDEX, json.dumps(index))
        for name in set(old.namelist()) - {trace_file.INDEX}:
            new.writestr(name, old.read(name))
    return folder / "new.zip"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index: index.update(format=2), "format"),
        (lambda index: index.update(game="chess"), "chess"),
        (lambda index: index.update(options={"mines": "many"}), "options"),
        (lambda index: index["events"].pop(0), "does not begin"),
        (lambda index: index["events"][0].update(picture="none.png"), "not a whole trace"),
        (lambda index: index["events"].insert(1, index["events"][0] | {"left": 9}), "outside"),
    ],
)
def test_a_damaged_trace_is_refused_with_its_cause(failure, tmp_path, change, cause):
    with pytest.raises(BadInput, match=cause):
        list(replay_trace(*open_trace(str(rewritten(failure[0], change, tmp_path)))))


def test_a_cut_trace_is_refused(failure):
    with pytest.raises(BadInput, match="not a whole trace"):
        TraceFile(failure[0].read_bytes()[:5000])
