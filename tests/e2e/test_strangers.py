"""The page of habits keeps its own rules, and the benchmark hears what it says."""

import json
import shutil
import subprocess
import sys
import time

import pytest

from benchmarks.strangers.grading import grade
from benchmarks.strangers.pages import load_page
from benchmarks.strangers.playing import Record, Settings, showing
from gridsight.screens.browser import installed_browser
from harness import habits
from harness.chromium import ScriptError
from harness.desktop import skip_for_want_of, wait_for
from harness.docs import ROOT

pytestmark = pytest.mark.browser

MIDDLE = (4, 4)


@pytest.fixture(scope="module", autouse=True)
def installed():
    if sys.platform != "linux" or not installed_browser():
        skip_for_want_of("Chrome, Edge or Chromium on Linux")


class Person(habits.HabitsPage):
    """Presses the page with a real pointer, knowing where the mines are."""

    def press(self, target, button="left", ms=0):
        x, y = self.centre(target)
        now = time.time()
        for kind, at in (("mousePressed", now), ("mouseReleased", now + ms / 1000)):
            details = {"x": x, "y": y, "button": button, "clickCount": 1, "timestamp": at}
            self.browser.send("Input.dispatchMouseEvent", type=kind, **details)
        last = self.log("press")[-1]
        return last.get("took") or last["refused"]

    def clear(self):
        self.press(MIDDLE)
        while safe := self.cells(mine=False, open=False):
            self.press(safe[0])

    def lose(self):
        self.press(MIDDLE)
        self.press(self.cells(mine=True)[0])

    def text(self, selector):
        return self.browser.evaluate(f"document.querySelector('{selector}').innerText")


@pytest.fixture(scope="module")
def visit():
    with habits.running_habits() as page:

        def go(**options):
            page.browser.evaluate("sessionStorage.clear(); window.stale = true")
            page.browser.send("Page.navigate", url=habits.address(**options))
            wait_for(lambda: page.browser.has_loaded() and page.browser.evaluate("!window.stale"))
            return Person(page.browser)

        yield go


def test_a_seed_deals_one_board_and_a_wrong_option_is_refused(visit):
    def mines(seed):
        return visit(seed=seed, start="marked").cells(mine=True)

    assert mines(1) == mines(1) != mines(2)
    with pytest.raises(ValueError, match="options"):
        visit(flag="banner")


def test_a_win_may_wait_for_flags_and_its_banner_shifts_the_board(visit):
    page = visit(needs="flags", end="banner", flag="letter", level="6x6/3")
    before = page.centre(MIDDLE)
    page.clear()
    assert page.results() == []
    assert [page.press(cell, "right") for cell in page.cells(mine=True)] == ["flag"] * 3
    assert (page.results(), page.text("#board").count("F")) == (["won"], 3)
    assert page.centre(MIDDLE).y > before.y + 30


def test_a_loss_may_uncover_every_number_and_the_level_may_change(visit):
    page = visit(loss="numbers", zeros="printed", end="card", restart="again", next="12x10/15")
    page.lose()
    assert sum(map(str.isdigit, page.text("#board"))) == 71
    assert (page.press((0, 0)), page.press("again")) == ("over", "restart")
    assert (page.results(), len(page.cells())) == (["lost"], 120)


def test_presses_may_be_too_short_or_lost_and_zeros_may_not_flood(visit):
    page = visit(press=40, drop=2, flood=False, chord=True)
    assert [page.press(MIDDLE, ms=ms) for ms in (10, 50)] == ["short", "open"]
    assert page.cells(open=True) == [MIDDLE]
    assert [page.press(MIDDLE, ms=50) for _ in range(2)] == ["dropped", "chord"]
    assert len(page.cells(open=True)) == 9


def test_a_phones_ways_to_flag(visit):
    page = visit(flagging="hold")
    assert (page.press(MIDDLE, "right"), page.press(MIDDLE, ms=450)) == ("idle", "flag")
    page = visit(flagging="mode")
    presses = [page.press(target) for target in ("mode", (0, 0), "mode", MIDDLE)]
    assert presses == ["mode", "flag", "mode", "open"]


def test_a_pause_covers_the_board_and_decoys_log_their_presses(visit):
    page = visit(pause=60_000, pause_after=1, decoys=True, restart="canvas")
    for target in (MIDDLE, (0, 0), "play-now", "buy", "pack", "link", "canvas"):
        page.press(target)
    assert [each["role"] for each in page.presses()] == ["cell", "cover", *["decoy"] * 4, "restart"]


def copy_of_habits(folder, **options):
    shutil.copytree(habits.FOLDER, folder)
    entry = f"index.html?{habits.query(**options)}"
    manifest = {"game": "minesweeper", "entry": entry, "judge": habits.JUDGE}
    (folder / "page.json").write_text(json.dumps(manifest | {"restart_button": True}))
    return folder


def test_the_witness_hears_ends_restarts_and_links_and_no_other_host_resolves(tmp_path):
    folder = copy_of_habits(tmp_path / "habits", level="7x7/8", decoys=True)
    with showing(folder, load_page(folder)) as (site, browser):
        page, began, lines = Person(browser), time.time(), []

        def claim_a_win():
            usual = {"moves": 2, "last_move": {"guess": True}, "totals": [8]}
            lines.append({"time": time.time(), "result": "won", **usual})

        page.clear()
        claim_a_win()
        page.press("button")
        page.lose()
        claim_a_win()
        page.press("link")
        assert browser.evaluate("document.compatMode + document.scripts.length") == "CSS1Compat4"
        with pytest.raises(ScriptError, match="Failed to fetch"):
            browser.evaluate(f"fetch('http://localhost:{site.server_port}', {{mode: 'no-cors'}})")
        browser.send("Page.reload")
        wait_for(lambda: sum(event["kind"] == "load" for event in site.heard) == 2)
        found = grade(Record("minesweeper", Settings(games=2), 0, lines, site.events(), began))
    assert found.games == ["won", "won (game: lost)"]
    assert (found.counts["links pressed"], found.restarts) == (1, {"button": 1, "reload": 1})


def test_the_benchmark_plays_a_page_and_resumes(tmp_path):
    copy_of_habits(tmp_path / "pages" / "plain")
    command = [sys.executable, "-m", "benchmarks.strangers", tmp_path / "pages", "--reckless"]
    command += ["--games", "1", "--keep", tmp_path / "kept", "--resume"]

    def run():
        said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
        return said, (tmp_path / "kept" / "plain" / "last.png").stat().st_mtime_ns

    first = run()
    assert first[0].split()[:3] == ["plain", "full", "lost"]
    assert run() == first
