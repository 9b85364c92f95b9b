"""Reading screenshots of other people's games. These tests skip without the labelled data."""

from collections import Counter

import pytest

from gridsight.match3.formats import position_from_json
from harness.labels import MISREAD, RIGHT, judge, labelled_in
from harness.twin import twin_of


@pytest.fixture
def outcomes(cli, shared_data):
    def read_folder(name):
        labels = labelled_in(shared_data / "screenshots" / name)
        answers = cli("read", "--json", *map(str, labels)).json
        assert len(answers) == len(labels) > 0
        pairs = zip(labels.items(), answers, strict=True)
        return {path.name: judge(label, answer).outcome for (path, label), answer in pairs}

    return read_folder


@pytest.mark.parametrize(
    ("folder", "fewest_right"),
    [
        ("minesweeper", 43),
        ("minesweeper-wild", 38),
        ("match3", 16),
        ("match3-wild", 13),
        ("match3-shaped", 7),
    ],
)
def test_boards_at_rest_are_read_and_none_is_silently_wrong(outcomes, folder, fewest_right):
    found = outcomes(folder)
    assert [name for name in found if found[name] == MISREAD] == []
    assert Counter(found.values())[RIGHT] >= fewest_right


def test_covered_boards_are_refused_or_over(cli, shared_data):
    paths = sorted((shared_data / "screenshots" / "minesweeper-covered").glob("*.png"))
    answers = cli("read", "--json", *map(str, paths)).json
    assert len(answers) == len(paths) > 0
    assert [one["file"] for one in answers if one.get("state") == "playing"] == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gnome-one-wrong-digit.png", "no layout of mines fits"),
        ("google-cut.png", "cut off"),
        ("kmines-paused.png", "paused"),
    ],
)
def test_a_refusal_names_the_true_cause(cli, shared_data, name, cause):
    [answer] = cli("read", "--json", str(shared_data / "cases" / "pictures" / name)).json
    assert cause in answer["error"]


def test_the_swap_on_a_shaped_screenshot_is_legal_by_its_label(cli, shared_data, outcomes):
    labels = labelled_in(shared_data / "screenshots" / "match3-shaped")
    found = outcomes("match3-shaped")
    paths = [path for path in labels if found[path.name] == RIGHT]
    answers = cli("solve", "--json", *map(str, paths)).json
    assert len(answers) == len(paths) >= 7
    for path, answer in zip(paths, answers, strict=True):
        twin = twin_of(position_from_json({**labels[path], "rules": "sweets"}))
        assert tuple(map(tuple, answer["best"])) in twin.legal_swaps(), path.name
