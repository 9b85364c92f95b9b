"""`watch` beside a person who plays: hints in degrees, a board from a file, and the overlay."""

import json
import queue
import signal
import threading

import pytest
from playwright.sync_api import expect

from gridsight.core.files import File
from gridsight.core.places import Bundled
from gridsight.minesweeper import bundled
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.saving import layout_file
from harness.dashboard import cell_of, open_tab
from harness.pages import BundledPage

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("browser")]


EXPERT_LINK, BESIDE_THE_LINKS = (231, 113), (400, 138)


class Hints:
    """The lines of a running `watch --json`."""

    def __init__(self, desktop, *arguments):
        self.process = desktop.gridsight("watch", "minesweeper", "--json", "--no-open", *arguments)
        self._lines, self.seen = queue.Queue(), []
        threading.Thread(target=lambda: list(map(self._lines.put, self.process.stdout))).start()
        self.url = next(line for line in self.process.stderr if line.startswith("http")).strip()

    def until(self, condition):
        while True:
            self.seen.append(hint := json.loads(self._lines.get(timeout=60)))
            if "position" in hint and condition(hint):
                return hint

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        said = self.process.stderr.read()
        assert (self.process.wait(30), "Traceback" in said) == (130, False)
        return said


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
