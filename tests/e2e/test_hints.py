"""`watch`, its page, and the server behind it."""

import http.client
import json
import signal
import subprocess
from urllib.parse import urlsplit

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.dashboard.server import serve
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.screens.browser import open_page
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.dashboard import hints_for, open_tab
from harness.desktop import wait_for
from harness.real_games import board_on, click, click_log, finish
from harness.restless import watch_through


def get(url, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=10)
    connection.request("GET", path, headers=headers)
    reply = connection.getresponse()
    return reply.status, reply.read()


def test_the_api_wants_its_token_its_host_and_its_origin():
    with serve(0) as dashboard, serve(0) as another:
        url = urlsplit(dashboard.url)
        assert url.hostname == "127.0.0.1"
        assert url.query != urlsplit(another.url).query
        state = f"/api/state?{url.query}"
        status, body = get(dashboard.url, state, Origin=f"http://{url.netloc}")
        assert (status, json.loads(body)["hints"]) == (200, None)
        for path, headers in (
            ("/api/state", {}),
            ("/api/state?token=%C3%A9", {}),
            ("/api/anything", {}),
            ("/api/frame", {}),
            (state, {"Host": f"example.org:{url.port}"}),
            (state, {"Origin": "http://example.org"}),
            (state, {"Origin": "null"}),
            ("/", {"Host": "example.org"}),
        ):
            assert get(dashboard.url, path, **headers)[0] == 403
        events = f"ws://{url.netloc}/api/events"
        for address, origin in ((events, None), (f"{events}?{url.query}", "http://example.org")):
            with pytest.raises(InvalidStatus), connect(address, origin=origin, proxy=None):
                pass
        with connect(f"{events}?{url.query}", proxy=None) as socket:
            assert json.loads(socket.recv(10))["hints"] is None
            dashboard.live.show_hints({"error": "none yet"})
            assert json.loads(socket.recv(10))["hints"] == {"error": "none yet"}


@pytest.mark.browser
@pytest.mark.usefixtures("browser")
def test_the_page_shows_the_hints_and_is_never_taken_for_the_game():
    game, box = on_desktop(draw_board(game_in_progress(2).rows))
    with serve(0) as dashboard, open_page(dashboard.url, True, (900, 700)) as page:
        dashboard.live.begin({"game": "minesweeper", "mode": "watch"}, Control())

        def show(hints, selector, text):
            dashboard.live.show_hints(hints)
            read = "(selector) => document.querySelector(selector)?.textContent ?? ''"
            wait_for(lambda: text in page.evaluate(read, selector))

        show({"error": "<img src=x> title"}, "#play-detail", "<img src=x> title")
        show(
            hints_for("minesweeper", Position(["1.1F.."], 2)),
            "#play-headline",
            "Wrong flags: [3, 0]",
        )
        cells = page.evaluate("[...document.querySelectorAll('td')].map((c) => c.textContent)")
        assert cells == ["1", "✱", "1", "✗", "50", "50"]
        fresh, cleared = Position(["." * 16] * 16, 40), game_in_progress(1, turns=99)
        for position in (game_in_progress(2), fresh, cleared):
            show(hints_for("minesweeper", position), "#play-detail", solve(position).reason)
            view = page.grab(page.area())
            for zoom in (0.75, 1, 1.5):
                with pytest.raises(NoBoard):
                    read_screenshot(cv2.resize(view, None, fx=zoom, fy=zoom))
            found = read_screenshot(np.hstack([game, view])).lattice.box
            assert found == pytest.approx(box, abs=2)


@pytest.mark.browser
@pytest.mark.usefixtures("browser")
def test_hints_stay_true_through_reloads_levels_and_a_held_button():
    session = watch_through(["hold", "reload", "level", "hold", "level"], seed=1)
    assert (session.recovered, session.wrong) == (5, [])


@pytest.mark.desktop
def test_watch_follows_a_person_and_never_clicks(desktop, tab):
    desktop.open_game("sgt-mines", "intermediate")
    board = board_on(desktop)
    with click_log(desktop) as log:
        process = desktop.gridsight("watch", "minesweeper", "--screen", "--no-open")
        url = process.stdout.readline().strip()

        def hints():
            return json.loads(get(url, f"/api/state?{urlsplit(url).query}")[1])["hints"] or {}

        wait_for(lambda: hints().get("answer", {}).get("strategy") == "first-click")
        open_tab(tab, url, "play")
        tab.click("#play .fold")
        expect(tab.locator("#play-form [name=place]")).to_have_value("screen")
        expect(tab.locator("#play-form [name=level]")).to_be_hidden()
        click(desktop, board, (8, 8), 1)
        safe = wait_for(lambda: hints().get("answer", {}).get("safe"))[0]
        click(desktop, board, safe, 3)
        wait_for(lambda: hints().get("wrong_flags") == [safe])
        process.send_signal(signal.SIGINT)
        out, _ = process.communicate(timeout=20)
    assert (process.returncode, len(log.presses)) == (130, 2)
    assert f"Wrong flags: {safe}" in out


@pytest.mark.desktop
def test_solve_takes_a_copied_screenshot(desktop):
    command = ("solve", "--clipboard", "--json")
    assert "no picture" in finish(desktop.gridsight(*command), status=2)[0][0]["error"]
    position = game_in_progress(2)
    cv2.imwrite(str(desktop.home / "shot.png"), on_desktop(draw_board(position.rows))[0])
    copy = [
        "xclip",
        "-quiet",
        "-selection",
        "clipboard",
        "-t",
        "image/png",
        desktop.home / "shot.png",
    ]
    desktop.start(*copy, stderr=subprocess.PIPE).stderr.readline()
    assert finish(desktop.gridsight(*command))[0][0]["best"] == list(solve(position).best)


@pytest.mark.desktop
def test_solve_takes_copied_text(desktop):
    (desktop.home / "a.mine").write_text("4x1x1\n1H1H\n")
    copy = ["xclip", "-quiet", "-selection", "clipboard", desktop.home / "a.mine"]
    desktop.start(*copy, stderr=subprocess.PIPE).stderr.readline()
    assert finish(desktop.gridsight("solve", "--clipboard", "--json"))[0][0]["best"] == [3, 0]
