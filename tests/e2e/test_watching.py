"""`watch` beside a person who plays: hints in degrees, a board from a file, and the overlay."""

import json

import pytest
from playwright.sync_api import expect

from gridsight.core.files import File
from gridsight.core.places import Bundled
from gridsight.minesweeper import bundled
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.saving import layout_file
from harness.dashboard import cell_of, dashboard, fill, open_tab
from harness.desktop import wait_for
from harness.pages import BundledPage
from harness.real_games import board_on, click_log, finish
from harness.watched import Hints, marks_in_view, play_by_the_marks

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]


EXPERT_LINK, BESIDE_THE_LINKS = (231, 113), (400, 138)


def click_in_the_browser(desktop, point, button=1):
    window = desktop.xdotool("getactivewindow")
    desktop.xdotool("mousemove", "--window", window, *point, "click", button)


def test_a_layout_is_dealt_as_its_file_has_it():
    mines = frozenset({(0, 0), (2, 1), (5, 5)})
    place = Bundled(board=File("a.mbf", layout_file(7, 6, mines)))
    with BundledPage.at(bundled.bundled_page(place, Options()).url) as page:
        page.click((0, 0))
        shown = {
            (x, y) for y, row in enumerate(page.rows()) for x, s in enumerate(row) if s in "*X"
        }
    assert shown == mines


@pytest.mark.desktop
def test_a_saved_position_is_hinted_at_by_degrees(desktop, tab):
    rows = ["." * 8] * 3 + ["11211111"] + ["0" * 8] * 4
    (saved := desktop.home / "a.json").write_text(json.dumps({"mines": 10, "rows": rows}))
    hints = Hints(desktop, "--board", saved, "--seed", 1, "--hints", "whether")
    first = hints.until(lambda hint: hint["position"]["rows"] == rows)
    assert (first["answer"], first["look_at"], first["nudge"]) == (
        None,
        [],
        "There is a safe cell.",
    )
    open_tab(tab, hints.url, "play")
    expect(tab.locator("#play-headline")).to_have_text(first["nudge"])
    expect(tab.locator("#play-board td[data-kind=safe]")).to_have_count(0)
    click_in_the_browser(desktop, BESIDE_THE_LINKS)
    desktop.xdotool("key", "F9")
    second = hints.until(lambda hint: hint.get("degree") == "where")
    assert second["answer"] is None
    expect(tab.locator("#play-board .here")).to_have_count(len(second["look_at"]))
    tab.click("#more")
    answer = hints.until(lambda hint: hint["answer"])["answer"]
    numbers = {tuple(cell) for step in answer["steps"] for cell in step["numbers"]}
    assert set(map(tuple, second["look_at"])) == numbers
    expect(cell_of(tab, "play-board", answer["best"])).to_have_attribute("data-kind", "safe")
    expect(tab.locator("#play-coach li")).to_have_count(len(answer["steps"]))
    expect(tab.locator("#more")).to_be_hidden()
    hints.stop()


@pytest.mark.desktop
def test_hints_on_the_bundled_game_follow_its_links_and_reloads(desktop, tab):
    with dashboard(desktop.env) as url:
        open_tab(tab, url, "play")
        fill(tab, "play", mode="watch", level="beginner", overlay=True)
        tab.click("#start")
        cells = tab.locator("#play-board td")
        expect(cells).to_have_count(81)
        click_in_the_browser(desktop, EXPERT_LINK)
        expect(cells).to_have_count(480)
        click_in_the_browser(desktop, (300, 400), button=3)
        expect(tab.locator("#play-board [data-sign=F]")).to_have_count(1)
        desktop.xdotool("key", "F5")
        expect(tab.locator("#play-board [data-sign='.']:visible")).to_have_count(480)
        wait_for(lambda: marks_in_view(desktop))
        desktop.xdotool("key", "F5", "sleep", 1)
        wait_for(lambda: marks_in_view(desktop))
        tab.click("#stop")
        expect(tab.locator("#play-detail")).to_have_text("Stopped: Stop was pressed.")


@pytest.mark.desktop
def test_gnome_mines_is_played_through_the_overlay_and_its_needless_guess_named(desktop):
    desktop.open_game("gnome-mines", "intermediate")
    window, board, games = desktop.newest, board_on(desktop), []
    hints = Hints(desktop, "--screen", "--overlay")
    with click_log(desktop) as log:
        # A forced guess may lose a game before it offers a needless one.
        while not (games and games[-1].needless_guesses):
            if games:
                desktop.end(window)
                desktop.open_game("gnome-mines", "intermediate")
                window, board = desktop.newest, board_on(desktop)
            games.append(play_by_the_marks(desktop, board, hints, guess_after=4, most_clicks=10))
    hints.stop()
    assert len(log.presses) == sum(game.clicks for game in games)
    assert games[-1].through_marks >= 4
    assert not any(game.disturbed for game in games)
    reviews, _ = finish(desktop.gridsight("review", "--run", 1, "--json"))
    faults = [(fault["kind"], fault["cell"]) for fault in reviews[-1]["faults"]]
    assert faults == [("needless-guess", games[-1].needless_guesses[0])]
