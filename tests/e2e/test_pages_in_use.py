"""Pages as people use them: in a window, on a scaled display, among other tabs, and reloaded."""

import json
import os
import threading
import time
from unittest import mock

import pytest

from gridsight.core.control import Control
from gridsight.core.errors import Stopped, Unavailable
from gridsight.core.geometry import Point
from gridsight.core.places import Bundled
from gridsight.core.screen import Button
from gridsight.core.table import Result
from gridsight.minesweeper import on_screen
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.player import SolverPlayer
from gridsight.screens import browser as browsers
from gridsight.screens.browser import installed_browser, open_page
from gridsight.screens.opening import open_screen
from gridsight.screens.page import page_of
from gridsight.screens.tabs import attach_to_tab
from harness.desktop import Desktop, missing, skip_for_want_of, wait_for
from harness.models import dead_address
from harness.pages import BundledPage, served_site

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]

LONG = pytest.mark.long
SMALL_GAME = "index.html?width=9&height=9&mines=10&seed=1&no-guess"


@pytest.fixture
def site(tmp_path):
    with served_site(tmp_path / "site") as server:
        yield server


@pytest.fixture
def laptop(tmp_path):
    """Gives a full-HD desktop, which this process uses too, and a way to set its scale."""
    if lacking := missing("chromium"):
        skip_for_want_of(", ".join(lacking))

    def set_scale(scale):
        program = tmp_path / "scaled-browser"
        program.write_text(f'#!/bin/sh\nexec chromium --force-device-scale-factor={scale} "$@"\n')
        program.chmod(0o755)
        os.environ["GRIDSIGHT_BROWSER"] = desktop.env["GRIDSIGHT_BROWSER"] = str(program)

    with (
        Desktop(tmp_path / "desktop", "1920x1080") as desktop,
        mock.patch.dict(os.environ, desktop.env, clear=True),
    ):
        desktop.set_scale = set_scale
        yield desktop


def games_of(process):
    out, err = process.communicate(timeout=200)
    assert process.returncode == 0, err
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.parametrize(
    ("scale", "look"),
    [
        (1.5, ("--read", "pixels", "--level", "beginner")),
        pytest.param(2, ("--read", "pixels", "--level", "intermediate"), marks=LONG),
        pytest.param(1.5, ("--skin", "meadow"), marks=LONG),
        pytest.param(2, ("--skin", "meadow"), marks=LONG),
    ],
)
def test_minesweeper_is_won_by_pixels_in_a_window_on_a_scaled_display(laptop, scale, look):
    laptop.set_scale(scale)
    play = laptop.gridsight("play", "minesweeper", *look, "--no-guess", "--seed", 1, "--json")
    assert [game["result"] for game in games_of(play)] == ["won"]


@pytest.mark.parametrize("scale", [pytest.param(1.5, marks=LONG), 2])
def test_match3_is_played_in_a_window_on_a_scaled_display(laptop, scale):
    laptop.set_scale(scale)
    (game,) = games_of(laptop.gridsight("play", "match3", "--seed", 1, "--seconds", 10, "--json"))
    assert game["moves"] >= 3
    assert game["score"] > 0


def test_a_window_grows_with_the_level_and_follows_the_persons_size_and_zoom(laptop):
    laptop.set_scale(1.5)
    options = Options(level="beginner")
    with open_screen(Bundled(1), on_screen, options, lambda url: None, False) as screen:
        page = BundledPage(page_of(screen))

        def is_whole(width):
            board, area = page.board_or_none(), page.screen.area()
            return board and len(board.rows[0]) == width and area.overlap(board.box) == board.box

        assert is_whole(9)
        page.screen.evaluate("document.querySelector('a[href$=expert]').click()")
        wait_for(lambda: is_whole(30))
        laptop.xdotool("getactivewindow", "windowsize", 1700, 1000)
        wait_for(lambda: page.screen.area().width > 1600)
        laptop.xdotool("key", "ctrl+minus")
        wait_for(lambda: page.screen.scale.pixels_per_unit == pytest.approx(1.35))
        page.click((29, 15), Button.SECONDARY)
        assert page.rows()[15][29] == "F"


def test_pictures_keep_coming_while_the_page_is_reloaded(site):
    with open_page(f"{site.url}/{SMALL_GAME}", True, (400, 400)) as page:
        for delay in range(0, 60, 8):
            page.evaluate("(delay) => setTimeout(() => location.reload(), delay)", delay)
            for look in (page.grab, page.latest, page.grab):
                assert look(page.area()).shape == (400, 400, 3)
                page.click(Point(300, 300), Button.PRIMARY)


def test_a_page_that_never_answers_does_not_hold_up_a_stop(site):
    control, started = Control(), time.monotonic()
    with (
        pytest.raises(Stopped, match="asked"),
        open_page(f"{site.url}/{SMALL_GAME}", True, (400, 400), control) as page,
    ):
        page.evaluate("setTimeout(() => { for (;;); })")
        threading.Timer(0.5, control.stop, ["asked"]).start()
        while True:
            page.grab(page.area())
    assert time.monotonic() - started < 40


def test_a_level_link_in_the_middle_of_a_turn_is_followed_with_its_own_total():
    place, options, player = Bundled(1, headless=True), Options(no_guess=True), SolverPlayer()
    with open_screen(place, on_screen, options, lambda url: None, True) as screen:
        table, page = on_screen.open_table(screen, place, options, Control()), page_of(screen)
        table.perform(player.decide(table.observe().position).moves[0])
        stale = player.decide(table.observe().position).moves[0]
        for address in ("", "?level=beginner&seed=1&no-guess"):
            page.evaluate("(address) => { old = true; location.assign(address) }", address)
            wait_for(lambda: page.evaluate("!window.old"))
            assert not table.perform(stale)
        assert table.observe().position.mines == 10
        while not (seen := table.observe()).result:
            table.perform(player.decide(seen.position).moves[0])
        assert seen.result is Result.WON


def test_a_level_that_is_chosen_while_the_bot_starts_has_its_own_total():
    place, options = Bundled(1, headless=True), Options(level="beginner")
    with open_screen(place, on_screen, options, lambda url: None, True) as screen:
        page_of(screen).evaluate("location.assign('?level=expert')")
        wait_for(lambda: page_of(screen).url.endswith("expert"))
        assert (
            on_screen.open_table(screen, place, options, Control()).observe().position.mines == 99
        )


def test_a_site_that_the_person_goes_on_to_must_be_approved_too(site):
    def approve(url):
        if url.startswith(site.url):
            raise Stopped("not there")

    with open_screen(Bundled(1, headless=True), on_screen, Options(), approve, False) as screen:
        page = page_of(screen)
        page.evaluate("(address) => location.assign(address)", f"{site.url}/index.html")
        wait_for(lambda: page.url.startswith(site.url))
        with pytest.raises(Stopped, match="not there"):
            page.grab(page.area())


def test_a_game_in_another_sites_frame_is_won_from_its_markup_beside_a_stuck_advert(cli, site):
    inner = f"{site.url.replace('127.0.0.1', 'localhost')}/{SMALL_GAME}"
    (site.folder / "portal.html").write_text(f"""<img src="/stuck"><iframe src="/stuck"></iframe>
      <p style="height: 1100px"></p>
      <iframe src="{inner}" style="width: 500px; height: 500px; border: 7px solid; padding: 30px;
        transform: scale(0.8)"></iframe>""")
    url = f"{site.url}/portal.html"
    run = cli("play", "minesweeper", "--url", url, "--headless", "--read", "dom", "--json")
    assert [game["result"] for game in run.json] == ["won"], run.err


def test_the_pause_key_is_heard_in_a_frame_and_after_a_reload(site):
    (site.folder / "framed.html").write_text(f'<iframe src="{SMALL_GAME}"></iframe>')
    with open_page(f"{site.url}/framed.html", True, (400, 400)) as page:
        page.prepare_for_play(True)
        for _ in range(2):
            page.click(Point(14, 14), Button.PRIMARY)
            assert page.evaluate("document.activeElement.tagName") == "IFRAME"
            assert not page.pause_key_pressed()
            page.press("F9")
            wait_for(page.pause_key_pressed)
            page.press("Control+r")


def test_the_cell_that_the_site_marks_is_opened_first():
    place, options = Bundled(1, headless=True), Options(level="beginner")
    with open_screen(place, on_screen, options, lambda url: None, True) as screen:
        page_of(screen).evaluate("document.getElementById('cell_6_2').classList.add('start')")
        seen = on_screen.open_table(screen, place, options, Control()).observe()
    (move,) = SolverPlayer().decide(seen.position).moves
    assert (move.cells, move.guess) == (((6, 2),), False)


@pytest.mark.parametrize("root", [True, False])
@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_only_root_goes_without_the_sandbox(tmp_path, monkeypatch, root):
    program = tmp_path / "browser"
    program.write_text('#!/bin/sh\necho "$@" >> "$0.log"\necho "No usable sandbox!" >&2\nexit 1\n')
    program.chmod(0o755)
    monkeypatch.setenv("GRIDSIGHT_BROWSER", str(program))
    monkeypatch.setattr(browsers.os, "geteuid", lambda: 0 if root else 1000)
    with pytest.raises(Unavailable, match="its sandbox"), open_page("about:blank", True, (9, 9)):
        pass
    assert ("--no-sandbox" in (tmp_path / "browser.log").read_text()) == root


def start_persons_browser(desktop, *arguments):
    """Starts a browser as its user would, and gives the address at which to join it."""
    port_file = desktop.home / "profile" / "DevToolsActivePort"
    flags = ["--no-sandbox", "--no-first-run", f"--user-data-dir={port_file.parent}"]
    flags += ["--disable-background-networking", "--disable-component-update"]
    desktop.start(installed_browser(), *flags, *arguments)
    wait_for(lambda: port_file.exists() and "devtools" in port_file.read_text(), 60)
    return f"127.0.0.1:{port_file.read_text().split()[0]}"


def test_a_running_browsers_hidden_tabs_and_their_dialogs_are_left_alone(laptop, site):
    (site.folder / "work.html").write_text("""<title>Work</title><script>
      new BroadcastChannel("all").onmessage = () => fetch(`/answered-${confirm("Save?")}`);
      fetch("/ready")</script>""")
    front, behind = f"{site.url}/{SMALL_GAME}", f"{site.url}/index.html?behind"
    tabs = (front, behind, f"{site.url}/work.html")
    address = start_persons_browser(laptop, "--remote-debugging-port=0", *tabs)
    wait_for(lambda: {"/ready", "/index.html?behind"} <= set(site.asked), 60)

    def answers_after_enter():
        laptop.xdotool("sleep", 1, "key", "Return")
        return [path for path in site.asked if "answered" in path]

    with attach_to_tab(address, lambda tab: tab.url == behind) as page:
        assert (page.url, page.attended) == (front, True)
        page.prepare_for_play(False)
        laptop.xdotool("key", "ctrl+3")
        wait_for(lambda: "Work" in laptop.xdotool("getactivewindow", "getwindowname"))
        page.evaluate("new BroadcastChannel('all').postMessage('ask')")
        assert wait_for(answers_after_enter) == ["/answered-true"]


@LONG
def test_a_browser_that_was_opened_to_us_in_its_settings_is_joined_with_consent(laptop, site):
    (profile := laptop.home / "profile").mkdir()
    switch = {"devtools": {"remote_debugging": {"user-enabled": True}}}
    (profile / "Local State").write_text(json.dumps(switch))
    with dead_address() as free:
        (profile / "DevToolsActivePort").write_text(free.partition(":")[2])
    address = start_persons_browser(laptop, game := f"{site.url}/{SMALL_GAME}")
    wait_for(lambda: "/view.js" in site.asked, 60)
    laptop.start("xdotool", *["sleep", "8", "key", "Tab", "key", "Return"] * 2)
    with attach_to_tab(address, lambda tab: True) as page:
        assert page.url == game


def test_closing_the_window_stops_play(laptop, site):
    with pytest.raises(Stopped, match="closed"), open_page(site.url, False, (500, 500)) as page:
        laptop.xdotool("key", "ctrl+w")
        wait_for(lambda: not page.grab(page.area()).size)
