"""Sets the real command on one page, and keeps what the bot and the game each said."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.strangers.pages import Page
from benchmarks.strangers.serving import Event, Site, serve
from gridsight.core.home import cache_folder
from gridsight.history.store import open_store
from harness.chromium import WINDOW, Chromium, ScriptError, running_chromium
from harness.desktop import Desktop, wait_for

_ROOT = Path(__file__).parents[2]
_RECKLESS = "benchmarks.strangers.reckless:Reckless"
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
_SETTLING_SECONDS = 0.5
_SILENT_SECONDS = 150
"""The bot is stopped if one game of Minesweeper takes this long, or match-3 overruns by it."""


@dataclass(frozen=True)
class Settings:
    games: int = 3
    seconds: float = 25
    reckless: bool = False
    screen: bool = False


@dataclass(frozen=True)
class Record:
    game: str
    settings: Settings
    status: int | None
    """The command's exit status, or None if it had to be stopped."""
    lines: list[dict[str, Any]]
    """Its JSON lines, each with the `time` at which it came and the `totals` that it relied on."""
    events: list[Event]
    began: float
    last_words: str = ""


class BrokenPage(Exception):
    """The page or its manifest failed, so the bot was not tried."""


@contextmanager
def showing(
    folder: Path, page: Page, desktop: Desktop | None = None
) -> Iterator[tuple[Site, Chromium]]:
    """Opens a page, and takes it through its menu to a game."""
    with serve(folder, page) as site, running_chromium(site.url, desktop) as browser:
        for step in page.menu:
            _take_step(browser, step)
        try:
            wait_for(lambda: any(event["kind"] == "verdict" for event in site.heard))
        except AssertionError:
            raise BrokenPage("its judge says nothing") from None
        time.sleep(_SETTLING_SECONDS)
        yield site, browser


def _take_step(browser: Chromium, step: str) -> None:
    """Tries until the step works, since what it clicks may come late."""
    deadline = time.monotonic() + 20
    while True:
        time.sleep(_SETTLING_SECONDS)
        try:
            browser.evaluate(f"{{{step}}}; null")
            return
        except ScriptError as error:
            if time.monotonic() > deadline:
                raise BrokenPage(f"its menu step failed: {error}") from None


def play(folder: Path, page: Page, settings: Settings, kept: Path) -> Record:
    """Plays a page, and leaves the bot's output, its data and a last screenshot in `kept`."""
    data = kept.resolve() / "data"
    shutil.rmtree(data, ignore_errors=True)
    data.mkdir(parents=True)
    with ExitStack() as stack:
        desktop = None
        if settings.screen:
            size = f"{WINDOW[0] + 40}x{WINDOW[1] + 60}"
            desktop = stack.enter_context(Desktop(kept.resolve() / "desktop", size))
        site, browser = stack.enter_context(showing(folder, page, desktop))
        env = {**(desktop.env if desktop else os.environ), **_ONE_THREAD}
        env |= {"GRIDSIGHT_HOME": str(data), "GRIDSIGHT_CACHE": str(cache_folder())}
        env.pop("GRIDSIGHT_SETTINGS", None)
        place = ["--screen"] if desktop else ["--cdp", browser.address]
        patience = _SILENT_SECONDS + (settings.seconds if page.game == "match3" else 0)
        began = time.time()
        status, lines = _run([*_arguments(page, settings), *place], env, kept, patience)
        time.sleep(_SETTLING_SECONDS)
        # A page that shows a dialog gives no screenshot.
        with suppress(TimeoutError, ScriptError):
            (desktop or browser).screenshot(kept / "last.png")
        events = site.events()
    totals = _totals(data / "history.sqlite")
    lines = [line | {"totals": totals.get(number, [])} for number, line in enumerate(lines, 1)]
    said = (kept / "stderr.txt").read_text("utf-8", "replace").strip()
    return Record(page.game, settings, status, lines, events, began, said.rpartition("\n")[2])


def _arguments(page: Page, settings: Settings) -> list[str]:
    if page.game == "match3":
        return ["match3", "--seconds", str(settings.seconds)]
    player = ["--player", _RECKLESS] if settings.reckless else []
    return ["minesweeper", "--games", str(settings.games), *player]


def _run(
    arguments: list[str], env: Mapping[str, str], kept: Path, patience: float
) -> tuple[int | None, list[dict[str, Any]]]:
    command = [sys.executable, "-m", "gridsight", "play", *arguments, "--json"]
    lines: list[dict[str, Any]] = []
    with (kept / "stderr.txt").open("wb") as errors, (kept / "stdout.jsonl").open("wb") as output:
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": errors}
        bot = subprocess.Popen(command, cwd=_ROOT, env=env, **pipes)

        def listen() -> None:
            for line in bot.stdout:
                lines.append({"time": time.time(), **json.loads(line)})
                output.write(line)

        listener, began = threading.Thread(target=listen), time.time()
        listener.start()
        while bot.poll() is None:
            if time.time() > (lines[-1]["time"] if lines else began) + patience:
                break
            time.sleep(0.2)
        if (status := bot.poll()) is None:
            bot.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                bot.wait(15)
            bot.kill()
            bot.wait()
        listener.join(15)
    return status, lines


def _totals(history: Path) -> dict[int, list[int]]:
    """Gives, by each game's number, the mine totals that the bot took for facts."""
    if not history.exists():
        return {}
    with open_store(history) as store:
        games = [game for run in store.runs() for game in store.played(run.number)]
    return {
        game.number: sorted(
            {
                position["mines"]
                for position in game.positions.values()
                if position.get("mines") is not None and not position.get("mines_assumed")
            }
        )
        for game in games
    }
