"""Works the dashboard's page as a person would."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from gridsight.presentation.positions import hint_json
from gridsight.service.games import load_game
from gridsight.service.watching import Hint

expect.set_options(timeout=60_000)


@contextmanager
def dashboard(env=None):
    settings = env or {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    command = [sys.executable, "-m", "gridsight", "dashboard", "--no-open"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=settings, **pipes) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            assert "Traceback" not in process.communicate(timeout=60)[1]


def fill(tab, form, **values):
    expect(tab.locator(f"#{form}-form [name=game] option").first).to_be_attached()
    for folded in tab.locator(f".fold[aria-controls={form}-form][aria-expanded=false]").all():
        folded.click()
    expect(tab.locator(f"#{form}-form")).to_be_visible()
    for summary in tab.locator(
        f"#{form}-form details:not([open]) summary:visible"
    ).element_handles():
        summary.click()
    for name, value in values.items():
        field = tab.locator(f"#{form}-form [name={name}]")
        if name.startswith("own_"):
            tab.select_option(f"#{form}-form [name={name.removeprefix('own_')}]", "another")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("(field) => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))


def rows_of(tab, board):
    read = "(rows) => rows.slice(1).map((r) => [...r.cells].map((c) => c.dataset.sign).join(''))"
    return tab.locator(f"#{board} tr").evaluate_all(read)


def hints_for(name, position):
    """Gives what `watch` sends to the page for a position."""
    game = load_game(name)
    return hint_json(Hint(game, position, game.solver().analyse(position, game.options())))


def upload(tab, field, data, name="shot.png"):
    tab.set_input_files(
        field, {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def cell_of(tab, board, cell):
    return tab.locator(f"#{board} td[title^='[{cell[0]}, {cell[1]}]']")


def open_tab(tab, url, name):
    """Opens a section of the page, and waits until the page has heard from the server."""
    tab.goto(f"{url}#/{name}")
    expect(tab.locator("#play-headline")).not_to_be_empty()
