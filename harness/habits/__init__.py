"""A Minesweeper page with the habits of other people's, which logs all that happens to it.

`options.js` lists the habits. An entry of the log has a `kind`:

- `load`; `game`, with `width`, `height` and `mines`; `result`, with `result`; `key`, with `key`.
- `press`, with `role` (cell, restart, mode, decoy, card, cover or page), `cell` or `id`, `button`,
  `ms`, and either `took` (open, flag, unflag, chord, restart or mode) or `refused` (short, dropped,
  over or idle).
"""

import json
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from gridsight.core.geometry import Point
from gridsight.screens.browser import open_page
from harness.chromium import running_chromium

FOLDER = Path(__file__).parent
JUDGE = "{state: game.state, mines: game.mines}"
"""What `benchmarks.strangers` needs in a `page.json` for this page."""

_CENTRE = """(() => {
  const box = document.querySelector(%s).getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})()"""


def query(**options):
    """Writes options for the page's address; True and False stand for yes and no."""
    words = {
        name: ("no", "yes")[value] if isinstance(value, bool) else value
        for name, value in options.items()
    }
    return urlencode(words)


def address(**options):
    return f"{(FOLDER / 'index.html').as_uri()}?{query(**options)}"


class HabitsPage:
    def __init__(self, browser):
        self.browser = browser
        """The `PageScreen` or the `Chromium` that shows it."""
        if not browser.evaluate("document.querySelector('.cell') !== null"):
            raise ValueError("the page refused its options; see harness/habits/options.js")

    def log(self, kind=None):
        return [entry for entry in self.browser.evaluate("log") if kind in (None, entry["kind"])]

    def results(self):
        return [entry["result"] for entry in self.log("result")]

    def presses(self, **wanted):
        """Gives the presses that have these values, such as `role="decoy"`."""
        return [entry for entry in self.log("press") if wanted.items() <= entry.items()]

    def reloads(self):
        return len(self.log("load")) - 1

    def cells(self, **wanted):
        """Gives the cells with these values of `mine`, `open` and `flagged`, as (x, y)."""
        cells = self.browser.evaluate("game.cells")
        return [(cell["x"], cell["y"]) for cell in cells if wanted.items() <= cell.items()]

    def centre(self, target):
        """Gives the middle of a cell, or of the element with that id, in the page's own pixels."""
        if isinstance(target, str):
            selector = f"#{target}"
        else:
            x, y = target
            selector = f"[data-index='{y * self.browser.evaluate('game.width') + x}']"
        return Point(*self.browser.evaluate(_CENTRE % json.dumps(selector)))


@contextmanager
def open_habits(**options):
    """Opens the page in this process, with no window. Its `browser` is a `PageScreen`."""
    with open_page(address(**options), True, (900, 700)) as screen:
        yield HabitsPage(screen)


@contextmanager
def running_habits(desktop=None, **options):
    """Shows the page for the command to play: by `--cdp page.browser.address`, or on a desktop."""
    with running_chromium(address(**options), desktop) as browser:
        yield HabitsPage(browser)
