"""Tries the parts of a built app that packaging is most likely to break. It needs no display."""

import ctypes
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

_PLAYER = """
import fractions, statistics
from gridsight.minesweeper import solve

class Mine:
    def choose(self, position):
        return solve(position, effort="fast").best
"""
_POSITION = {"width": 5, "height": 2, "mines": 2, "rows": ["01...", "01..."]}
_SECONDS = 600


def _is_wine() -> bool:
    return sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def _require(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"The app fails at {what}.")
    print(f"The app passes: {what}", flush=True)


class _App:
    def __init__(self, program: Path, folder: Path) -> None:
        self._program, self._folder = program, folder
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        own = {"GRIDSIGHT_HOME": str(folder / "home"), "GRIDSIGHT_CACHE": str(folder / "cache")}
        self._settings = kept | own

    def start(self, command: str) -> subprocess.Popen[str]:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        words = [self._program, *command.split()]
        return subprocess.Popen(words, cwd=self._folder, env=self._settings, **pipes)

    def output(self, command: str) -> str:
        with self.start(command) as process:
            return process.communicate(timeout=_SECONDS)[0]

    def answer(self, command: str) -> dict:
        lines = self.output(f"{command} --json").splitlines()
        return json.loads(lines[-1]) if lines else {}


def _try_the_dashboard(app: _App) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with app.start("dashboard --no-open") as process:
        try:
            url = process.stdout.readline().strip()
            _require(url.startswith("http://127.0.0.1:"), "serving the dashboard")
            paths = ("/?", "/guide.js?", "/games/match3.js?", "/api/choices?", "/api/state?")
            pages = [direct.open(url.replace("/?", path), timeout=60).read() for path in paths]
            _require(all(pages), "the dashboard's files and routes")
        finally:
            process.terminate()


def try_app(program: Path) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        app = _App(program, folder := Path(scratch))
        (folder / "mine.py").write_text(_PLAYER)
        (folder / "position.json").write_text(json.dumps(_POSITION))
        commands = re.findall(r"^  ([a-z]+)  ", app.output("--help"), re.MULTILINE)
        _require(commands and all(app.output(f"{c} --help") for c in commands), "every command")
        _require(app.answer("solve position.json").get("best"), "the solver")
        run = app.answer("bench minesweeper --level beginner --games 8 --jobs 2 --player mine:Mine")
        _require(run.get("games") == 8, "a user's player, in worker processes")
        _require(app.answer("bench match3 --games 1 --jobs 1").get("mean_score"), "match-3")
        picture = Path(__file__).parents[2] / "docs" / "glintfall.png"
        (folder / "shot.png").write_bytes(picture.read_bytes())
        _require(app.answer("read shot.png").get("game") == "match3", "reading a screenshot")
        if _is_wine():
            print("Not tried: the browser's driver, whose Node.js cannot start under Wine.")
        else:
            _require("Version" in app.output("-m playwright --version"), "the browser's driver")
        _try_the_dashboard(app)
