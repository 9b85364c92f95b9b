"""The dashboard in a real Chromium, used carelessly, in small windows and with a failing model."""

import re
import threading
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.dashboard.server import serve
from gridsight.history.store import open_store
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.service.pictures import WINS, keep_picture
from gridsight.vision.images import decode
from harness.boards import draw_board, game_in_progress
from harness.dashboard import cell_of, fill, hints_for, open_tab
from harness.models import Status, stand_in

pytestmark = pytest.mark.browser


@pytest.fixture
def served(own_home):
    own_home.mkdir()
    (own_home / "settings.toml").write_text("jobs = 1")
    with serve(0) as dashboard:
        yield dashboard


def play_to_the_end(tab):
    with tab.expect_response(re.compile("/api/play\\?")):
        tab.click("#start")
    expect(tab.locator("#play-headline")).to_contain_text(re.compile("Won|Lost|Finished"))
    expect(tab.locator("#start")).to_be_enabled()


def test_the_form_shows_just_the_settings_that_are_used(tab, served):
    open_tab(tab, served.url, "play")
    other = tab.context.new_page()
    open_tab(other, served.url, "play")
    # With one safe cell, every deal is won at the first click.
    fill(tab, "play", place="simulator", own_level="9x9/80", name="first", paused=True)
    expect(tab.locator("#play-form .main-options [name=own_level]")).to_be_visible()
    starts = []
    tab.on("request", lambda sent: "/api/play?" in sent.url and starts.append(sent))
    tab.dblclick("#start")
    expect(other.locator("#play-form [name=own_level]")).to_have_value("9x9/80")
    tab.click("#step")
    expect(tab.locator("#play-headline")).to_contain_text("in 1 move and")
    expect(tab.locator("#trouble")).to_be_hidden()
    assert len(starts) == 1

    fill(tab, "play", level="beginner", name="")
    tab.click("#start")
    expect(tab.locator("#play-board td")).to_have_count(81)
    assert starts[-1].post_data_json["level"] == "beginner"
    expect(other.locator("#play-form [name=level]")).to_have_value("beginner")
    expect(other.locator("#play-form [name=name]")).to_have_value("")
    tab.click("#stop")

    expect(tab.locator("#start")).to_be_enabled()
    fill(tab, "play", own_level="9x9/10")
    fill(tab, "play", game="match3", effort="fast")
    expect(tab.locator("#play-form [name=own_level]")).to_be_hidden()
    fill(tab, "play", own_level=tab.get_attribute("#play-form [name=own_level]", "placeholder"))
    tab.click("#start")
    expect(tab.locator("#play-board td[data-kind=gem]")).to_have_count(81)


def test_after_stop_the_board_shows_the_last_move(tab, served):
    open_tab(tab, served.url, "play")
    fill(tab, "play", place="simulator", seed=3)
    tab.locator("#speed").fill("0")
    tab.click("#start")
    expect(tab.locator("#play-log li")).to_have_count(1)
    tab.click("#stop")
    expect(tab.locator("#play-detail")).to_have_text("Stopped: Stop was pressed.")
    last = re.findall(r"\d+", tab.locator("#play-log b").last.inner_text())
    expect(cell_of(tab, "play-board", last)).to_have_attribute("data-kind", "open")


def test_a_model_that_hangs_or_fails_is_seen_to(tab, served):
    answered = threading.Event()
    with stand_in(lambda _: answered.wait(60) and Status(500)) as server:
        open_tab(tab, served.url, "play")
        fill(tab, "play", place="simulator", own_level="8x8/20", seed=1, commentary=True)
        tab.click("#start")
        expect(tab.locator("#play-detail")).to_contain_text("name one with “Model”")
        model = {"model": "stand-in", "model_url": server.url, "ask_below": 1}
        fill(tab, "play", commentary=False, **model)
        tab.click("#start")
        expect(tab.locator("#play-headline")).to_have_text("Waiting for the model…")
        expect(tab.locator("#totals dd").last).to_have_text("1")
        tab.click("#stop")
        expect(tab.locator("#play-headline")).to_contain_text("Stopped")
        expect(tab.locator("#totals dd").last).to_have_text("1")
        answered.set()

        tab.click("#tab-benchmark")
        fill(tab, "bench", own_level="8x8/20", games=3, effort="fast", **model)
        tab.dblclick("#run")
        expect(tab.locator("#bench-detail")).to_have_text("Finished.")
        expect(tab.locator("#trouble")).to_be_hidden()
    tab.click("#tab-matrix")
    cell = tab.locator("#matrix td").last
    expect(cell).to_contain_text("none was of use")
    expect(cell).not_to_contain_text("%")


def test_a_cancelled_comparison_is_dismissed_as_one(tab, served):
    open_tab(tab, served.url, "benchmark")
    fill(tab, "bench", level="beginner", effort="fast", player="safest-cell", games=10**6)
    tab.click("#run")
    expect(tab.locator("#plot polygon")).to_be_visible()
    tab.click("#cancel")
    tab.get_by_role("button", name="Dismiss").click()
    expect(tab.locator("#unfinished")).to_be_hidden()
    with open_store() as store:
        assert [run.finished and run.games > 0 for run in store.runs()] == [True, True]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_an_expert_board_is_legible_and_in_view_in_any_window(tab, served, theme):
    def font_of(selector):
        size = "(cell) => parseFloat(getComputedStyle(cell).fontSize)"
        return tab.locator(f"#play-board {selector}").last.evaluate(size)

    served.live.begin({"game": "minesweeper", "mode": "watch"}, Control())
    served.live.show_hints(hints_for("minesweeper", game_in_progress(2, (30, 16, 99))))
    tab.emulate_media(color_scheme=theme)
    for width, least_side in ((1366, 26), (680, 18), (390, 24)):
        tab.set_viewport_size({"width": width, "height": 768})
        open_tab(tab, served.url, "play")
        tab.reload()
        expect(tab.locator("#play-board .best")).to_be_in_viewport(ratio=1)
        expect(tab.locator("#play-form")).to_be_hidden()
        expect(tab.locator("#speed")).to_be_hidden()
        assert min(font_of("th"), font_of("[data-kind=chance]")) >= 11
        assert tab.locator("#play-board td").last.bounding_box()["width"] >= least_side
        assert tab.evaluate("document.documentElement.scrollWidth") <= width
        if width > 390:
            expect(tab.locator("#play-board td").last).to_be_in_viewport(ratio=1)
        with pytest.raises(NoBoard):
            read_screenshot(view := decode(tab.screenshot()))
        frame = tab.locator("#play-board .own").bounding_box()
        for band in (1, 4):
            colour = view[round(frame["y"]) + band, round(frame["x"]) + 50]
            assert 15 < colour.max() - colour.min() < 40


def test_the_history_keeps_the_persons_place_and_says_what_it_lacks(tab, served, cli):
    cli("bench", "minesweeper", "--level", "beginner", "--games", 3, "--jobs", 1)
    keep_picture(draw_board(game_in_progress(2).rows), WINS, "minesweeper")
    settings = {"viewport": {"width": 390, "height": 700}, "timezone_id": "Asia/Tokyo"}
    phone = tab.context.browser.new_page(locale="en-GB", **settings)
    open_tab(phone, served.url, "history")
    with open_store() as store:
        in_tokyo = datetime.fromisoformat(store.run(1).started) + timedelta(hours=9)
    expect(phone.locator("#runs time")).to_contain_text(f"{in_tokyo:%Y, %H:%M}")
    run = phone.get_by_role("link", name="Run 1")
    run.press("Enter")
    expect(phone.locator("#replay-title")).to_contain_text("Game 1:")
    expect(run).to_be_focused()

    held = []
    phone.route(re.compile("/games/2"), lambda route: held.append(route))
    phone.locator(".chips a").nth(1).press("Enter")
    expect(phone.locator("#replay-wait")).to_be_visible()
    while not held:
        phone.evaluate("0")
    held[0].continue_()
    expect(phone.locator("#replay-title")).to_contain_text("Game 2:")
    expect(phone.locator(".chips a").nth(1)).to_be_focused()
    expect(phone.locator("#replay-board td").last).to_be_in_viewport()

    open_tab(tab, served.url, "history/1/500")
    expect(tab.locator("#replay")).to_have_text(
        "Run 1 has no game 500; it has 3 games.", use_inner_text=True
    )
    small = tab.locator("#wins img")
    small.click()
    large = tab.locator("#enlarged img")
    large.evaluate("(image) => image.decode()")
    assert large.bounding_box()["height"] > 2 * small.bounding_box()["height"]

    tab.keyboard.press("Escape")
    tab.set_viewport_size({"width": 1366, "height": 768})
    tab.click("#tab-play")
    fill(tab, "play", place="simulator", seed=3)
    tab.locator("#speed").fill("6")
    play_to_the_end(tab)
    expect(tab.locator("#play-log")).to_be_in_viewport(ratio=0.98)
    assert tab.locator("#play-log").bounding_box()["height"] > 400
