"""`review`, and the questions that `solve` takes, from the command line."""

import json
import random

import ms_toollib
import pytest

from gridsight.minesweeper.coach.record import solution_of
from harness.planted import PlantedGame

LOST = {"rows": [".X.*.", "11211", "00000"], "mines": 2}


@pytest.fixture
def replay(tmp_path):
    """Gives a game, played into ms-toollib's recorder and saved as a.evf."""
    games = (PlantedGame(seed, "intermediate", ["needless-guess"]) for seed in range(9))
    game = next(each for each in games if each.faults)
    rows = solution_of(16, 16, list(map(tuple, game.record["layout"])))
    video = ms_toollib.BaseVideo([[-1 if s == "*" else int(s) for s in row] for row in rows], 16)
    x, y = game.record["layout"][0]
    for number, move in enumerate(game.record["moves"]):
        for event in ("lc", "lr"):
            video.step(event, (16 * move["cell"][1] + 8, 16 * move["cell"][0] + 8))
        if number == 0:
            # A flag, and then a chord that begins with the right button and opens nothing.
            for event in ("rc", "rr"):
                video.step(event, (16 * y + 8, 16 * x + 8))
            for event in ("rc", "lc", "lr", "rr"):
                video.step(event, (8, 8))
    video.generate_evf_v4_raw_data()
    (tmp_path / "a.evf").write_bytes(bytes(video.raw_data))
    return game, video


def test_a_replay_is_reviewed_with_the_figures_of_its_recorder(cli, replay):
    game, video = replay
    [review] = cli("review", "a.evf", "--json").json
    assert (review["bbbv"], review["clicks"]) == (video.bbbv, video.cl)
    assert review["seconds"] == pytest.approx(video.rtime, abs=0.002)
    [(move, cell, kind)] = game.faults
    assert [(f["move"], f["cell"], f["kind"]) for f in review["faults"]] == [(move + 2, cell, kind)]
    assert "needless guess: " in cli("review", "a.evf", "--quick").out


def test_damaged_replays_are_refused_and_the_rest_still_reviewed(cli, replay, tmp_path):
    whole = (tmp_path / "a.evf").read_bytes()
    spoiled = {"cut.evf": whole[:60], "empty.avf": b"", "junk.rmv": random.Random(0).randbytes(500)}
    for name, data in (spoiled | {"other.mvf": whole}).items():
        (tmp_path / name).write_bytes(data)
    done = cli("review", *spoiled, "other.mvf", "none.avf", "a.evf", "--json", "--quick")
    assert (done.status, ["error" in line for line in done.json]) == (2, [True] * 5 + [False])
    assert "panic" not in done.err
    assert not list(tmp_path.glob("*.log"))


@pytest.mark.parametrize("command", ["bench --jobs 1", "play --simulator --quiet"])
def test_a_stored_run_and_its_exported_records_get_the_same_reviews(cli, command):
    verb, *flags = command.split()
    cli(verb, "minesweeper", *flags, "--level", "12x12/32", "--games", 4, "--seed", 3)
    stored = cli("review", "--run", 1, "--json", "--quick").json
    assert {each["result"] for each in stored} == {"won", "lost"}
    assert all(each["bbbv"] for each in stored if each["clicks"] > 20)
    assert not any(each["faults"] for each in stored)
    records = cli("history", "export", 1, "--format", "record").out
    for number, again in enumerate(cli("review", "-", "--json", "--quick", stdin=records).json, 1):
        assert {"run": 1, "number": number} | again == stored[number - 1]
    assert "Patterns in all" in cli("review", "--run", 1, "--quick").out
    assert "has no game 9" in cli("review", "--run", 1, "--number", 9).err


def test_a_mistake_is_saved_as_a_puzzle_that_solve_answers(cli):
    assert cli("review", "-", "--save", "a.mine", stdin=json.dumps(LOST)).status == 0
    [answer] = cli("solve", "a.mine", "--json", "--why", "1,0", "--consider", "1,0").json
    assert (answer["pattern"], answer["why"]["verdict"]) == ("1-2-1", "mine")
    assert [(each["win"], each["interval"]) for each in answer["considered"]] == [
        (1, None),
        (0, None),
    ]
    again = cli("review", "-", "--save", "a.mine", stdin=json.dumps(LOST))
    assert (again.status, "File exists" in again.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("review", "either a FILE"),
        ("review --run 7", "no run 7"),
        ("review - --number 1", "add --run"),
        ("review - --save a.png", ".mine, .mbf or .json"),
        ("review - --save a.mine --move 5", "no move 5"),
        ("solve - --consider 3", "such as 3,0"),
        ("solve - --why 9,9", "off the board"),
        ("history export --format record", "give its number"),
    ],
)
def test_what_cannot_be_done_is_named(cli, arguments, cause):
    done = cli(*arguments.split(), stdin=json.dumps(LOST))
    assert (done.status, cause in done.err) == (2, True)


def test_screenshots_of_lost_games_are_reviewed(cli, shared_data):
    folder = shared_data / "screenshots" / "minesweeper"
    labels = [json.loads(path.read_text()) | {"path": path} for path in folder.glob("*.json")]
    lost = [each["path"].with_suffix(".png") for each in labels if "X" in "".join(each["rows"])]
    reviews = cli("review", *lost, "--json", "--quick").json
    assert len(reviews) == len(lost) > 2
    assert {each["luck"]["verdict"] for each in reviews} <= {"bad-luck", "bad-play"}
