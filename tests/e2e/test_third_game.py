"""A game that lives only in the tests gets flags, settings, a history and a dashboard."""

import os
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from gridsight.dashboard.server import serve
from harness import lamps
from harness.dashboard import fill, rows_of

ADDRESS = f"{lamps.__name__}:SPEC"


@pytest.fixture
def gridsight(cli):
    return partial(cli, GRIDSIGHT_GAMES=ADDRESS, PYTHONPATH=os.pathsep.join(sys.path))


def test_it_is_solved_with_its_own_flag(gridsight, tmp_path):
    (tmp_path / "a.txt").write_text("--o-o\n")
    [answer] = gridsight("solve", "a.txt", "--game", "lamps", "--count-lit", "--json").json
    assert (answer["best"], answer["lit"]) == ([2, 0], 2)


def test_it_is_played_by_its_settings_benchmarked_and_replayed(gridsight, cli, own_home):
    own_home.mkdir()
    (own_home / "settings.toml").write_text("[lamps]\nlamps = 4\n")
    assert gridsight("play", "lamps", "--simulator", "--json").json[0]["result"] == "won"
    assert "[0, 0] is the first lamp that is lit." in gridsight("history", "replay", 1).out
    run = gridsight("bench", "lamps", "--lamps", 9, "--games", 20, "--jobs", 2, "--json")
    assert (run.json[0]["wins"], run.json[0]["lamps"]) == (20, 9)
    assert "lamps, 9 lamps, solver" in run.err
    # Its runs are still listed once the game is gone.
    assert [each["lamps"] for each in cli("history", "--json").json] == [4, 9]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play lamps", "Lamps cannot be played on a screen"),
        ("play lamps --simulator --flags", "--flags is not for Lamps"),
        ("bench minesweeper --lamps 3", "--lamps is not for Minesweeper"),
    ],
)
def test_what_it_lacks_is_refused_in_one_line(gridsight, arguments, cause):
    run = gridsight(*arguments.split())
    assert (run.status, len(run.err.splitlines())) == (2, 1)
    assert cause in run.err


def test_a_game_that_cannot_be_loaded_is_named(cli):
    run = cli("play", "--help", GRIDSIGHT_GAMES="nowhere:SPEC")
    assert (run.status, "GRIDSIGHT_GAMES" in run.err) == (2, True)


@pytest.mark.browser
def test_the_dashboard_offers_its_options_and_draws_it(tab, monkeypatch):
    monkeypatch.setenv("GRIDSIGHT_GAMES", ADDRESS)
    with serve(0) as served:
        tab.goto(served.url)
        fill(tab, "play", game="lamps", place="simulator", lamps=200)
        expect(tab.locator("#play-form [name=first_click]")).to_have_count(0)
        tab.click("#start")
        expect(tab.locator("#trouble")).to_have_text("Lamps must be from 1 to 99.")
        fill(tab, "play", lamps=5)
        tab.click("#start")
        expect(tab.locator("#play-headline")).to_contain_text("Won")
        assert rows_of(tab, "play-board") == ["-----"]
        tab.click("#tab-analyse")
        fill(tab, "analyse", game="lamps")
        expect(tab.locator("#analyse-form [name=typed]")).to_have_attribute("placeholder", "--o-o")
