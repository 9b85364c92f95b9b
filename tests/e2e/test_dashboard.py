"""Each tab of the dashboard, in a real Chromium, against `gridsight dashboard`."""

import base64
import csv
import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from gridsight.core.errors import NoBoard
from gridsight.core.options import READ
from gridsight.dashboard.server import serve
from gridsight.match3.sight.reader import examine
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.formats import position_to_json
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.screens.following.meanings import Purpose
from gridsight.screens.following.words import Listener
from gridsight.service.options import OptionsByGame
from gridsight.service.reading import read_image
from gridsight.vision.images import decode, encoded
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.dashboard import dashboard, fill, rows_of
from harness.desktop import wait_for
from harness.models import candidates_in, pick, stand_in

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

MARKUP = '=1+1<img src=x onerror="document.title=1"><b>'


def frame_shown(tab):
    state = tab.request.get(re.sub(r"/\?(token=[\w-]+).*", r"/api/state?\1", tab.url)).json()
    expect(tab.locator("#frame")).to_have_attribute(
        "src", re.compile(f"={state['play']['frame']}&")
    )
    copy = """async (image) => {
      await image.decode();
      const canvas = document.createElement("canvas");
      [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
      canvas.getContext("2d").drawImage(image, 0, 0);
      return canvas.toDataURL().split(",")[1];
    }"""
    return decode(base64.b64decode(tab.locator("#frame").evaluate(copy)))


def test_minesweeper_is_paused_stepped_and_played_to_the_end_then_found_in_the_history(tab):
    with dashboard() as url:
        tab.goto(url)
        fill(tab, "play", level="intermediate", seed=3, paused=True, until_win=True, name=MARKUP)
        tab.click("#start")
        lines = tab.locator("#play-log li")
        expect(tab.locator("#play-board td")).to_have_count(256)
        expect(tab.locator("#frame")).to_be_visible()
        for steps in (0, 1):
            expect(lines).to_have_count(steps)
            tab.click("#step")
        expect(lines).to_have_count(2)
        tab.reload()
        other = tab.context.new_page()
        other.goto(url)
        for each in (tab, other):
            expect(each.locator("#play-log li")).to_have_count(2)
            expect(each.locator("#play-headline")).to_contain_text("Paused")
        expect(tab.locator("#play-form [name=level]")).to_have_value("intermediate")
        other.locator("#speed").fill("6")
        other.click("#pause")
        other.close()
        expect(tab.locator("#play-headline")).to_contain_text("Won")
        expect(tab.locator("#start")).to_be_enabled()
        final = read_screenshot(frame_shown(tab)).position
        assert final.state == "won"
        assert [row.replace(".", "F") for row in rows_of(tab, "play-board")] == list(final.rows)
        proved = lines.filter(has_text="single-cell").first
        proved.hover()
        lit = tab.locator("#play-board .lit").evaluate_all("(all) => all.map((c) => c.title)")
        assert {title.partition(":")[0] for title in lit} == set(
            re.findall(r"\[\d+, \d+\]", proved.locator(".reason").inner_text())
        )
        assert len(lit) > 1
        with pytest.raises(NoBoard):
            read_image(decode(tab.screenshot()), OptionsByGame(READ, {}))

        tab.click("#tab-history")
        expect(tab.locator("#runs")).to_contain_text(MARKUP)
        tab.get_by_role("link", name="Run 1").click()
        tab.locator(".chips .won").click()
        expect(tab.locator("#replay-title")).to_contain_text("Won")
        assert set("".join(rows_of(tab, "replay-board"))) == {"."}
        tab.click("#forward")
        assert set("".join(rows_of(tab, "replay-board"))) != {"."}
        tab.locator("#place").press("End")
        assert [row.replace(".", "F") for row in rows_of(tab, "replay-board")] == list(final.rows)
        assert tab.locator("#replay img").evaluate("(i) => i.decode().then(() => i.naturalWidth)")
        with tab.expect_download() as download:
            tab.click("#export")
        (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        assert row["name"] == f"'{MARKUP}"


def test_match3_is_played_to_the_end(tab):
    with dashboard() as url:
        tab.goto(url)
        fill(tab, "play", game="match3", effort="fast", seed=1)
        tab.click("#start")
        expect(tab.locator("#play-log li").nth(5)).to_contain_text("Swap")
        playing = tab.locator("#frame").get_attribute("src")
        expect(tab.locator("#frame")).not_to_have_attribute("src", playing)
        live = url.replace("/?", "/api/frame?")
        board = wait_for(lambda: examine(decode(tab.request.get(live).body())))[0]
        expect(tab.locator("#play-headline")).to_contain_text("Finished with", timeout=200_000)
        expect(tab.locator("#start")).to_be_enabled()
        last = frame_shown(tab)
    assert Listener(None).read(last, board.lattice.box).buttons(Purpose.RESTART)


def test_a_models_words_fold_out_and_stay_text(tab):
    def answer(prompt):
        guess = candidates_in(prompt)
        return pick(guess[-1], MARKUP) if guess else json.dumps({"commentary": MARKUP})

    with dashboard() as url, stand_in(answer) as server:
        tab.goto(url)
        fill(tab, "play", place="simulator", own_level="8x8/20", seed=1, model_url=server.url)
        fill(tab, "play", model="stand-in", ask_below=1, follow_model=True, commentary=True)
        expect(tab.locator("#play-form .models-note")).to_contain_text("stand-in")
        tab.click("#start")
        expect(tab.locator("#play-commentary p")).to_have_text(MARKUP)
        advised = tab.locator("#play-log li", has_text="Model: followed").first
        expect(advised.locator(".reason")).to_contain_text(MARKUP)
        advised.locator("summary").click()
        expect(advised.locator("pre").first).to_contain_text("Candidates")
        expect(tab.locator("#totals dd").last).to_have_text(str(len(server.requests)))
        expect(tab.locator("img[src=x]")).to_have_count(0)


@pytest.mark.desktop
def test_a_window_is_chosen_by_its_title_which_stays_text(tab, desktop):
    window = desktop.open_game("sgt-mines", "beginner")
    desktop.xdotool("set_window", "--name", MARKUP, window)
    with dashboard(desktop.env) as url:
        tab.goto(url)
        fill(tab, "play", place="window", where="Solitaire")
        expect(tab.locator("#windows option", has_text="1+1")).to_have_attribute("value", MARKUP)
        desktop.open_window("xterm", "-T", "opened later")
        tab.focus("#start")
        tab.focus("#play-form [name=where]")
        expect(tab.locator("#windows option", has_text="opened later")).to_be_attached()
        desktop.end(desktop.newest)
        tab.click("#start")
        expect(tab.locator("#play-detail")).to_contain_text(MARKUP)
        fill(tab, "play", where=MARKUP)
        tab.click("#start")
        expect(tab.locator("#play-headline")).to_contain_text("Won")
        assert read_screenshot(frame_shown(tab)).position.state == "won"
        expect(tab.locator("img[src=x]")).to_have_count(0)


def test_a_dropped_screenshot_is_analysed_and_corrected(tab):
    position = game_in_progress(2)
    png = base64.b64encode(encoded(on_desktop(draw_board(position.rows))[0])).decode()
    drop = """(png) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(png), (sign) => sign.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], "shot.png"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    with dashboard() as url:
        tab.goto(url)
        expect(tab.locator("#play-headline")).to_have_text("Ready")
        tab.evaluate(drop, png)
        headline, cells = tab.locator("#analyse-headline"), tab.locator("#analyse-board td")
        expect(headline).to_contain_text(str(list(solve(position).best)))
        assert rows_of(tab, "analyse-board") == list(position.rows)
        x, y = min(position.cells("1"))
        cells.nth(y * position.width + x).click()
        tab.locator("#palette").get_by_text("8").click()
        expect(headline).to_have_text("This cannot be")
        cells.nth(y * position.width + x).press("1")
        expect(headline).to_contain_text(str(list(solve(position).best)))
        for typed, shown in (("mines: 3\n1...1.....", "Best guess"), ("nonsense", "could not be")):
            fill(tab, "analyse", typed=typed)
            tab.click("#analyse-form button")
            expect(headline).to_contain_text(shown)
        tab.reload()
        expect(cells).to_have_text(["1", "✱", "20", "50", "1", "50", "20", "20", "20", "20"])
        fill(tab, "analyse", game="match3", typed="GRBY\nRGRR\nBYPW")
        tab.click("#analyse-form button")
        expect(headline).to_have_text("Swap [0, 1] with [1, 1]")


def test_a_refused_reading_is_shown_and_keeps_its_assumed_total_and_start(tab, monkeypatch):
    def refuse(*_):
        refusal = NoBoard("the board is cut off")
        refusal.tentative = position_to_json(
            Position(["1...", "...."], 1, mines_assumed=True, start=(3, 1))
        )
        raise refusal

    monkeypatch.setattr("gridsight.service.solving.read_image", refuse)
    shot = {"name": "a.png", "mimeType": "image/png", "buffer": encoded(draw_board(["1."]))}
    with serve(0) as served:
        tab.goto(f"{served.url}#/analyse")
        expect(tab.locator("#analyse-form [name=game] option").first).to_be_attached()
        tab.set_input_files("#file", shot)
        detail, corner = tab.locator("#analyse-detail"), tab.locator("#analyse-board td").first
        expect(detail).to_contain_text("The board is cut off.")
        assert rows_of(tab, "analyse-board") == ["1...", "...."]
        corner.press(".")
        expect(detail).to_contain_text("The game marks [3, 1]")
        corner.press("1")
        expect(detail).to_contain_text("The total of 1 mine is assumed")
        expect(tab.locator("#total")).to_have_attribute("placeholder", "1 assumed")
        tab.fill("#total", "1")
        tab.press("#total", "Enter")
        expect(tab.locator("#analyse-headline")).to_have_text("Open [2, 0]")


def test_a_benchmark_is_cancelled_resumed_and_in_the_matrix_after_a_restart(tab, cli, own_home):
    own_home.mkdir()
    (own_home / "settings.toml").write_text("jobs = 1")
    with dashboard() as url:
        tab.goto(f"{url}#/benchmark")
        fill(tab, "bench", level="expert", effort="fast", player="safest-cell", games=30_000)
        tab.click("#run")
        expect(tab.locator("#plot polygon")).to_be_visible()
        tab.click("#cancel")
        expect(tab.locator("#unfinished tbody th")).to_have_text(["1 against 2"])
        tab.get_by_role("button", name="Resume").click()
        expect(tab.locator("#bench-summary")).to_contain_text("On the same 30,000 boards")
        expect(tab.locator("#unfinished")).to_be_hidden()
        expect(tab.locator("#bench-headline")).to_contain_text("30,000 of 30,000")
    baseline, _ = cli("history", "--json").json
    pairing = cli("history", "compare", 1, 2, "--json").json[0]
    with dashboard() as url:
        tab.goto(url)
        tab.get_by_role("tab", name="Play").press("End")
        tab.keyboard.press("ArrowLeft")
        cell = tab.locator("#matrix td").last
        expect(cell).to_contain_text(f"{baseline['win_rate']:.1%}")
        expect(cell).to_contain_text(f"▼ −{-100 * pairing['difference']:.1f} points")
        expect(cell).to_contain_text("against run 2, n = 30,000")
        tab.set_viewport_size({"width": 360, "height": 700})
        cell.locator("a").first.click()
        expect(tab.locator("#replay-board td")).to_have_count(480)
        for name in ("history", "matrix", "benchmark", "analyse", "play"):
            tab.click(f"#tab-{name}")
            expect(tab.locator(f"#{name}")).to_be_visible()
            assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        brightness = []
        for theme in ("light", "dark"):
            tab.select_option("#theme", theme)
            brightness.append(np.mean(decode(tab.screenshot())))
        assert brightness[0] > 200 > 60 > brightness[1]
