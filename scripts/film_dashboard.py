"""Makes the README's recording of the dashboard. Run it with the Python in .venv."""

import os
import tempfile
import time
from collections.abc import Iterator

from environment import ROOT
from playwright.sync_api import Page, sync_playwright

from gridsight.core.screen import Image
from gridsight.dashboard.server import serve
from gridsight.screens.browser import installed_browser
from gridsight.service.video import write_video
from gridsight.vision.images import decode

_SECONDS_A_SHOT, _MOST_SHOTS = 0.25, 200


def shots(page: Page) -> Iterator[Image]:
    page.select_option("#play-form [name=level]", "intermediate")
    page.locator("#play-form [name=seed]").evaluate("(field) => (field.value = 5)")
    page.locator("#play-form [name=flags]").evaluate("(field) => (field.checked = true)")
    page.locator("#speed").fill("4")
    yield from [decode(page.screenshot())] * 3
    page.click("#start")
    page.wait_for_selector("#play-log li")
    for _ in range(_MOST_SHOTS):
        yield decode(page.screenshot())
        if page.is_enabled("#start"):
            break
        time.sleep(_SECONDS_A_SHOT)
    yield decode(page.screenshot())


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as os.environ["GRIDSIGHT_HOME"],
        serve(0) as dashboard,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=installed_browser())
        tab = browser.new_page(viewport={"width": 1200, "height": 880}, color_scheme="dark")
        tab.goto(dashboard.url)
        film = list(shots(tab))
    timed = ((number * _SECONDS_A_SHOT, shot) for number, shot in enumerate(film))
    write_video(ROOT / "docs/dashboard.gif", timed, film[:: len(film) // 5 or 1])
