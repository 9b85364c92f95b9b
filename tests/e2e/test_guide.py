"""The first-run guide in a real Chromium, and the app that a double click starts."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from unittest import mock

import pytest
from playwright.sync_api import expect

from gridsight.core.errors import Unavailable
from gridsight.dashboard.server import serve
from gridsight.service.guiding import is_first_run
from harness.desktop import wait_for

pytestmark = pytest.mark.browser
expect.set_options(timeout=90_000)

APP = "from gridsight.cli import app, dashboard; dashboard.UNATTENDED_SECONDS = {}; app.main()"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="its browser is a shell script")


@contextmanager
def guide_on(tab, desktop):
    settings = {"DISPLAY": desktop.env["DISPLAY"], "GRIDSIGHT_DESKTOP": "x11"}
    # python-xlib shares one table of events among servers that number them differently.
    fresh = import_module("Xlib.protocol.event").event_class.copy()
    with (
        mock.patch.dict(os.environ, settings),
        mock.patch("Xlib.protocol.display.Display.event_classes", fresh),
        serve(0) as dashboard,
    ):
        tab.goto(f"{dashboard.url}#/guide")
        yield tab.locator("#guide-status")


@contextmanager
def double_clicked(tmp_path, unattended_seconds=120):
    """Gives the app's process, and the address that it asked the person's browser to open."""
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    (opened := tmp_path / "opened").write_text("")
    settings = os.environ | {"BROWSER": str(browser), "DISPLAY": "none"}
    command = [sys.executable, "-c", APP.format(unattended_seconds)]
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env=settings, **quiet) as app:
        try:
            yield app, wait_for(opened.read_text, 90).strip()
        finally:
            app.terminate()


@pytest.mark.desktop
def test_from_open_your_game_to_a_win_and_to_hints(tab, desktop):
    with guide_on(tab, desktop) as status:
        tab.click("#guide-play")
        expect(status).to_contain_text("Bring the game to the front")
        desktop.open_game("gnome-mines", "beginner")
        expect(status).to_contain_text("Won!")
        assert wait_for(lambda: desktop.recorded_wins("gnome-mines")) == 1
        assert not is_first_run()
        desktop.end(desktop.newest)
        desktop.open_game("sgt-mines", "beginner")
        tab.click("#guide-watch")
        expect(status).to_contain_text("Following your Minesweeper")
        expect(tab.locator("#play-board td")).to_have_count(81)
        tab.click("#guide-stop")
        expect(status).to_contain_text("Stop was pressed")


@pytest.mark.desktop
def test_a_search_can_be_stopped_and_says_why_it_found_nothing(tab, desktop, monkeypatch):
    with guide_on(tab, desktop) as status:
        with tab.expect_request(re.compile("/guide/find")):
            tab.click("#guide-watch")
        tab.click("#guide-stop")
        expect(tab.locator("#guide-watch")).to_be_enabled(timeout=20_000)
        monkeypatch.setattr("gridsight.dashboard.guide.LOOK_SECONDS", 0)
        tab.click("#guide-play")
        expect(status).to_contain_text("board is in view")
        expect(tab.locator("#guide-play")).to_be_enabled()


def test_a_missing_permission_is_told_and_leaves_the_bundled_game(tab, monkeypatch, own_home):
    own_home.mkdir()
    (own_home / "settings.toml").write_text('[minesweeper]\nlevel = "beginner"')
    lack = Unavailable("Gridsight lacks the <b>Screen Recording</b> permission; grant it")
    permissions = mock.Mock(side_effect=lack)
    monkeypatch.setattr("gridsight.service.checkup._permissions", permissions)
    monkeypatch.setattr("gridsight.service.guiding.has_display", lambda: True)
    with serve(0) as dashboard:
        tab.goto(dashboard.url)
        expect(tab.locator("#guide-open")).to_be_visible()
        assert tab.is_hidden("#guide") and not tab.locator("#quit").count()
        tab.click("#guide-open")
        expect(tab.locator("#guide-lack")).to_contain_text("<b>Screen Recording</b> permission")
        expect(tab.locator("#guide-play")).to_be_disabled()
        permissions.side_effect = None
        tab.click("#guide-recheck")
        expect(tab.locator("#guide-play")).to_be_enabled()
        tab.check("[name=guide-place][value=bundled]")
        tab.click("#guide-play")
        expect(tab.locator("#guide-status")).to_contain_text("Won!")


@on_linux
def test_a_double_click_opens_the_guide_once_and_the_app_ends_with_its_page(tab, tmp_path):
    with double_clicked(tmp_path) as (app, address):
        tab.goto(address)
        with tab.expect_response(re.compile("/guide/seen")):
            tab.click("#guide-close")
        tab.click("#quit")
        assert app.wait(60) == 0
        expect(tab.locator("#offline")).to_contain_text("Gridsight has ended")
    with double_clicked(tmp_path, unattended_seconds=1) as (app, address):
        assert "#" not in address
        assert app.wait(60) == 0


def test_an_open_tab_keeps_the_app_running(tab):
    with serve(0) as dashboard:
        dashboard.guide.owner = mock.Mock()
        (other := tab.context.new_page()).goto(dashboard.url)
        wait_for(lambda: dashboard.guide.seconds_unattended() < 0.001)
        other.close()
        wait_for(lambda: dashboard.guide.seconds_unattended() > 0.3)
        tab.goto(dashboard.url)
        wait_for(lambda: dashboard.guide.seconds_unattended() < 0.001)


@on_linux
def test_a_failed_start_is_shown_in_the_browser(tmp_path, own_home, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    own_home.mkdir()
    (own_home / "settings.toml").write_text('"<i>" = 1')
    with double_clicked(tmp_path) as (app, address):
        assert app.wait(60) == 2
    (page,) = tmp_path.glob("gridsight-*.html")
    assert address == page.as_uri()
    assert "settings.toml" in page.read_text() and "<i>" not in page.read_text()
