"""The coach in a real Chromium: steps, questions about a cell, and the Review tab."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gridsight.core.files import File
from gridsight.dashboard.server import serve
from gridsight.minesweeper import solve
from gridsight.minesweeper.formats import parse_any
from gridsight.service.games import load_game
from gridsight.service.keeping import GameKeeper
from harness.dashboard import cell_of, fill, open_tab, rows_of, upload
from harness.planted import PlantedGame

pytestmark = pytest.mark.browser


@pytest.fixture
def url():
    with serve(0) as served:
        yield served.url


def planted(seed):
    return PlantedGame(seed, "intermediate", ("needless-guess", "blunder"))


def cells_with(tab, board, mark):
    titles = tab.locator(f"#{board} {mark}").evaluate_all("(all) => all.map((cell) => cell.title)")
    return {tuple(json.loads(title.partition(":")[0])) for title in titles}


def saved_by(tab, button):
    with tab.expect_download() as download:
        tab.click(button)
    return File(download.value.suggested_filename, Path(download.value.path()).read_bytes())


def test_steps_light_their_cells_and_any_cell_is_explained_or_valued(tab, url):
    open_tab(tab, url, "analyse")
    fill(tab, "analyse", typed="mines: 2\n.....\n11211\n00000")
    tab.click("#analyse-form button")
    coach = tab.locator("#analyse-coach")
    position = parse_any(saved_by(tab, "#save-analysed")).position
    assert position.rows == (".....", "11211", "00000")
    steps = solve(position).steps
    expect(coach.locator("li")).to_have_count(len(steps))
    coach.locator("li").first.hover()
    expect(coach.locator("li .tag").first).to_have_text(steps[0].pattern)
    assert cells_with(tab, "analyse-board", ".lit") == set(steps[0].numbers)
    assert cells_with(tab, "analyse-board", ".target") == {*steps[0].safe, *steps[0].mines}
    cell_of(tab, "analyse-board", (3, 0)).click()
    expect(coach.locator("h2")).to_have_text("Why [3, 0]?")
    coach.locator("li").last.focus()
    assert (3, 0) in cells_with(tab, "analyse-board", ".target")

    fill(tab, "analyse", typed="mines: 3\n1...1.....")
    tab.click("#analyse-form button")
    expect(tab.locator("#analyse-headline")).to_contain_text("Best guess")
    cell_of(tab, "analyse-board", (3, 0)).click()
    mine = coach.locator("tbody tr", has_text="[3, 0]")
    expect(mine).to_contain_text("50.0%")
    expect(mine).to_contain_text("exactly")
    expect(coach.locator("tbody tr").first).to_contain_text("best")


def test_a_game_is_stepped_through_and_its_mistake_replayed_as_a_puzzle(tab, url):
    game = next(game for game in map(planted, range(20)) if len(game.faults) == 2)
    move, guess, _ = next(fault for fault in game.faults if fault[2] == "needless-guess")
    open_tab(tab, url, "review")
    expect(tab.locator("#review-headline")).to_have_text("No game yet")
    upload(tab, "#review-file", b"not a replay", "<b>broken.avf")
    expect(tab.locator("#review-headline")).to_have_text("That could not be reviewed")
    upload(tab, "#review-file", json.dumps(game.record).encode(), "mine.json")
    expect(tab.locator("#review-headline")).to_contain_text("mine.json")
    names = [f"Move {at + 1}: {kind.replace('-', ' ').capitalize()}" for at, _, kind in game.faults]
    expect(tab.locator("#faults button")).to_have_text(names)
    expect(tab.locator("#review-figures")).to_contain_text("3BV/s")
    expect(tab.locator("#review-time")).to_contain_text("Single numbers")
    expect(tab.locator("#my-games a")).to_have_text(["mine.json", "<b>broken.avf"])

    tab.locator("#review-place").press("End")
    assert rows_of(tab, "review-board") == list(game.views[-1].rows)
    tab.click("#review-back")
    assert rows_of(tab, "review-board") == list(game.views[-2].rows)
    tab.locator("#win-plot .fault").nth(game.faults.index((move, guess, "needless-guess"))).click()
    expect(tab.locator("#review-move h2")).to_contain_text(f"Needless guess: open {guess}")
    assert rows_of(tab, "review-board") == list(game.views[move].rows)
    assert parse_any(saved_by(tab, "#save-position")).position.rows == game.views[move].rows
    layout = parse_any(saved_by(tab, "#save-layout")).layout
    assert layout == set(map(tuple, game.record["layout"]))

    expect(tab.locator("#review-board [data-kind=safe]").first).to_be_visible()
    tab.click("#retry")
    expect(tab.locator("#review-move h2")).to_have_text("Find a safe cell")
    assert not cells_with(tab, "review-board", ":is(.best, td[data-kind=safe], td[data-kind=mine])")
    cell_of(tab, "review-board", guess).click()
    expect(tab.locator("#review-move")).to_contain_text(f"No: {guess} is a guess")
    answer = solve(game.views[move])
    tab.get_by_role("button", name="Where should I look?").click()
    numbers = {cell for step in answer.steps for cell in step.numbers}
    assert cells_with(tab, "review-board", ".here") == numbers
    cell_of(tab, "review-board", answer.safe[-1]).click()
    expect(tab.locator("#review-move")).to_contain_text(f"Right: {list(answer.safe[-1])} is safe")


def test_watched_games_are_listed_and_their_patterns_added_up(tab, url, cli):
    spec = load_game("minesweeper")
    with GameKeeper(spec, spec.options()) as keeper:
        for seed in (2, 3, 4):
            for second, view in enumerate(planted(seed).views):
                keeper.see(view, at=second)
    rows = [row for game in cli("review", "--run", 1, "--json").json for row in game["patterns"]]
    tab.set_viewport_size({"width": 390, "height": 768})
    open_tab(tab, url, "review")
    expect(tab.locator("#review-headline")).to_contain_text("game 3")
    expect(tab.locator("#habits-note")).to_have_text("Over 3 games.")
    assert rows
    for name in {row["pattern"] for row in rows}:
        line = tab.locator("#missed tr", has=tab.get_by_text(name, exact=True))
        sums = [
            sum(row[key] for row in rows if row["pattern"] == name) for key in ("missed", "found")
        ]
        assert line.locator("td").all_inner_texts()[:2] == list(map(str, sums))
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    tab.locator("#my-games a").last.click()
    expect(tab).to_have_url(re.compile("#/review/1/1$"))
    expect(tab.locator("#review-headline")).to_contain_text("game 1")
