"""Other people's pages, served from this machine. No live site is visited."""

import json
import subprocess
import urllib.request

import pytest

from gridsight.core.geometry import Point
from gridsight.core.screen import Button
from gridsight.minesweeper import bundled
from gridsight.screens.browser import installed_browser, open_page, page_address
from harness.desktop import wait_for
from harness.pages import served_site

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

# minesweeperonline.com's markup over our own rules, below a screenful of text.
OTHER_SITE = """<!doctype html><script src="game.js"></script>
<style>.square { float: left; width: 20px; height: 20px }
#game { width: 240px; height: 200px }</style>
<p style="height: 1500px">Welcome</p>
<div id="mines_hundreds" class="time0"></div><div id="mines_tens" class="time1"></div>
<div id="mines_ones" class="time3"></div><div id="face" style="width: 30px; height: 30px"></div>
<div id="game"><div id="0_0" class="square blank" style="display: none"></div></div>
<script>
let rules, dealt = 0;
const cells = [...Array(120).keys()].map((n) => Object.assign(
  game.appendChild(document.createElement("div")),
  { id: `${Math.floor(n / 12) + 1}_${n % 12 + 1}`, onclick() { rules.open(n); draw(); } }));
const names = { closed: "blank", flag: "bombflagged", mine: "bombrevealed", exploded: "bombdeath" };
function draw() {
  rules.tiles.forEach((tile, n) => cells[n].className = `square ${names[tile] ?? "open" + tile}`);
  face.className = { won: "facewin", lost: "facedead" }[rules.state] ?? "facesmile";
}
const level = { width: 12, height: 10, mines: 13 };
face.onclick = () => { rules = new Game(level, `${dealt++}`); draw(); };
face.click();
</script>"""


@pytest.fixture
def site(tmp_path):
    with served_site(folder := tmp_path / "site") as server:
        (folder / "other.html").write_text(OTHER_SITE)
        page = (folder / "index.html").read_text(encoding="utf-8")
        filler = '<p style="height: 1250px">Welcome</p>'
        page = page.replace("<main", f"{filler}<main").replace("</body>", f"{filler}</body>")
        (folder / "low.html").write_text(page, encoding="utf-8")
        yield folder, server.url


def play(cli, url, *options, **keywords):
    return cli("play", "minesweeper", "--url", url, "--headless", "--json", *options, **keywords)


def test_the_second_adapter_reads_scrolls_and_restarts(cli, site):
    run = play(cli, f"{site[1]}/other.html", "--games", 4)
    assert "12×10 with 13 mines" in run.err
    assert len(run.json) == 4
    assert "won" in [game["result"] for game in run.json]


@pytest.mark.parametrize("chords", [True, False])
def test_the_efficient_style_wins_whether_or_not_a_page_chords(cli, site, chords):
    clicks = "onclick() { rules.open(n); draw(); }"
    flags = "oncontextmenu() { rules.toggleFlag(n); draw(); return false; }"
    chording = clicks.replace("rules.open", "rules.chord(n); rules.open") if chords else clicks
    page = OTHER_SITE.replace(clicks, f"{chording}, {flags}")
    (site[0] / "marks.html").write_text(page)
    options = ("--style", "efficient", "--mines", 13, "--until-win")
    run = play(cli, f"{site[1]}/marks.html", *options)
    assert (run.json[-1]["result"], "  chord " in run.err) == ("won", True)


@pytest.mark.parametrize("way", ["dom", pytest.param("pixels", marks=pytest.mark.long)])
def test_a_board_below_the_fold_is_scrolled_to_and_its_counter_read(cli, site, way):
    run = play(
        cli, f"{site[1]}/low.html?width=14&height=12&mines=17&seed=2", "--until-win", "--read", way
    )
    assert run.status == 0, run.err
    assert "14×12 with 17 mines" in run.err
    assert run.json[-1]["result"] == "won"


@pytest.mark.long
def test_a_person_can_add_an_adapter_and_is_told_what_is_wrong_with_it(cli, site, own_home):
    (site[0] / "own.html").write_text(OTHER_SITE.replace("square", "tile"))
    url = f"{site[1]}/own.html"
    assert "no adapter" in play(cli, url, "--read", "dom").err
    shipped = (bundled.PAGE.parents[1] / "adapters" / "minesweeperonline.com.toml").read_text()
    mine = own_home / "adapters" / "own.toml"
    mine.parent.mkdir(parents=True)
    for text, cause in (
        (shipped.replace("face =", "fase ="), "face is missing"),
        (shipped.replace("#game .square", "#game >>"), "bad selector"),
    ):
        mine.write_text(text)
        run = play(cli, url)
        assert (run.status, cause in run.err) == (2, True)
    mine.write_text(shipped.replace(".square", ".tile"), encoding="utf-16")
    assert play(cli, url, "--read", "dom").status == 0


def test_a_site_that_forbids_bots_is_played_only_after_a_yes(cli, site, own_home):
    shipped = (bundled.PAGE.parents[1] / "adapters" / "minesweeper.online.toml").read_text()
    assert '"minesweeper.online" =' in shipped
    mine = own_home / "adapters" / "stand-in.toml"
    mine.parent.mkdir(parents=True)
    mine.write_text(shipped.replace('"minesweeper.online" =', '"127.0.0.1" ='))
    for answer, status, games in (("", 130, 0), ("no\n", 130, 0), ("y\n", 0, 1)):
        run = play(cli, f"{site[1]}/index.html", stdin=answer)
        assert run.err.count("as cheating") == 1
        assert (run.status, len(run.json)) == (status, games)


def test_it_plays_a_tab_of_a_running_browser_and_leaves_it_open(cli, site, tmp_path):
    if not (program := installed_browser()):
        pytest.skip("needs an installed browser")
    flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", "--window-size=900,800"]
    flags += ["--disable-background-networking", "--disable-component-update", "--no-first-run"]
    port_file = tmp_path / "profile" / "DevToolsActivePort"
    command = [program, *flags, f"--user-data-dir={port_file.parent}", f"{site[1]}/index.html"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as running:
        try:
            port = wait_for(lambda: port_file.exists() and port_file.read_text().split())[0]
            run = cli("play", "minesweeper", "--cdp", f"127.0.0.1:{port}", "--until-win", "--json")
            assert run.json[-1]["result"] == "won"
            with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as tabs:
                assert "Minesweeper" in [tab["title"] for tab in json.load(tabs)]
        finally:
            running.terminate()


@pytest.mark.parametrize(
    ("deal", "result"),
    [
        (["--no-guess"], "won"),
        pytest.param(["--level", "24x20/170"], "lost", marks=pytest.mark.long),
    ],
)
def test_it_plays_through_the_meadow_and_restarts_by_its_end_card(cli, deal, result):
    meadow = ("--skin", "meadow", "--headless", "--games", 2, "--seed", 1)
    run = cli("play", "minesweeper", *meadow, *deal, "--json")
    assert run.status == 0, run.err[-500:]
    assert [game["result"] for game in run.json] == [result] * 2
    assert all(game["result"] == "won" or game["last_move"]["guess"] for game in run.json)


def test_an_address_as_people_type_it(tmp_path):
    (tmp_path / "a game.html").touch()
    assert page_address(f"{tmp_path}/a game.html?x=1").endswith("/a%20game.html?x=1")
    assert page_address(" example.org/play ") == "https://example.org/play"
    assert page_address("localhost:8000") == "http://localhost:8000"


def test_in_play_a_pages_dialogs_are_answered_and_their_words_kept():
    script = "alert('You won'); answers = [confirm('Again?'), prompt('Name?', 'Ann')]"
    button = f'<button style="width: 99px; height: 99px" onclick="{script}">'
    with open_page(f"data:text/html,{button}", True, (200, 200)) as page:
        page.prepare_for_play(True)
        page.click(Point(50, 50), Button.PRIMARY)
        assert page.evaluate("answers") == [False, None]
        assert page.take_alerts() == ["You won", "Again?", "Name?"]
        assert page.take_alerts() == []
        assert not page.attended
