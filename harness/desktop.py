"""A private X desktop with real games on it, for the tests and the benchmarks."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

SIZES = {
    "gnome-mines": {"beginner": "--small", "intermediate": "--medium", "expert": "--big"},
    "kmines": {"beginner": "Easy", "intermediate": "Medium", "expert": "Hard"},
    "sgt-mines": {"beginner": "9x9n10", "intermediate": "16x16n40", "expert": "30x16n99"},
    "xdemineur": {"beginner": "12x8 12", "intermediate": "16x16 40", "expert": "30x16 99"},
    "winemine": {"beginner": "0 9 9 10", "intermediate": "1 16 16 40", "expert": "2 30 16 99"},
}
SEARCH_PATH = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])


def missing(*programs):
    """Gives the programs, the desktop's own included, that this machine lacks."""
    needed = ("Xvfb", "openbox", "xdotool", *programs)
    if sys.platform != "linux":
        return list(needed)
    return [name for name in needed if not shutil.which(name, path=SEARCH_PATH)]


def skip_for_want_of(what):
    if os.environ.get("GRIDSIGHT_REQUIRE_GAMES"):
        pytest.fail(f"{what} should have been installed")
    pytest.skip(f"needs {what}")


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return value


class Desktop:
    def __init__(self, home, size="1280x800"):
        self.home, self._processes = Path(home), []
        self.home.mkdir(exist_ok=True)
        self.env = {
            key: value
            for key, value in os.environ.items()
            if not key.startswith(("XDG_", "WAYLAND", "SWAY", "DBUS"))
        }
        self.env |= {"HOME": str(home), "GRIDSIGHT_HOME": str(self.home / "gridsight")}
        self.env |= {"PATH": SEARCH_PATH, "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        self._start_display(size)

    def _start_display(self, size):
        options = ["-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
        server = self.start("Xvfb", *options, stdout=subprocess.PIPE)
        self.env["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.start("openbox", "--startup", "touch ready", cwd=self.home)
        wait_for((self.home / "ready").exists)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in reversed(self._processes):
            self.end(process)

    def start(self, *command, env=None, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
        process = subprocess.Popen(
            command, env=self.env | (env or {}), start_new_session=True, **options
        )
        self._processes.append(process)
        return process

    @property
    def newest(self):
        return self._processes[-1]

    def end(self, process):
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
        process.wait(20)

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, timeout=20, check=False)
        return done.stdout.decode(errors="replace").strip()

    def open_window(self, *command, env=None):
        """Starts a program, and gives its window once that has the focus and has stopped moving."""
        before = self._active_window()
        self.start(*command, env=env)
        wait_for(lambda: self._active_window() not in ("", before))
        time.sleep(1)
        return int(self.xdotool("getactivewindow"))

    def _active_window(self):
        # Openbox goes on naming the last window after it has closed, and X gives out its id again.
        active = self.xdotool("getactivewindow")
        in_view = self.xdotool("search", "--onlyvisible", "--name", "").split()
        return active if active in in_view else ""

    def open_game(self, game, level, theme=None):
        size = SIZES[game][level]
        if game == "gnome-mines":
            settings = f"window-width=1100\nwindow-height=680\ntheme='{theme or 'bgcolors'}'"
            self._write(".config/glib-2.0/settings/keyfile", f"[org/gnome/Mines]\n{settings}\n")
            offline = {"GSETTINGS_BACKEND": "keyfile", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
            return self.open_window(game, size, env=offline)
        if game == "kmines":
            look = f"[KgTheme]\nTheme=themes/{theme or 'default'}.desktop"
            self._write(".config/kminesrc", f"[KgDifficulty]\nLevel={size}\n{look}\n")
            return self.open_window("dbus-run-session", "--", game, "--qwindowgeometry", "900x620")
        if game == "xdemineur":
            cells, mines = size.split()
            return self.open_window(game, "-geometry", cells, "-m", mines)
        if game == "winemine":
            return self._open_winemine(size)
        return self.open_window(game, size)

    def open_match3(self, game, level="Very Hard", theme="default"):
        """Starts a timed game."""
        if game == "kdiamond":
            settings = f"[KgDifficulty]\nLevel={level}\n[KgTheme]\nTheme=themes/{theme}.desktop\n"
            self._write(".config/kdiamondrc", settings)
            return self.open_window("dbus-run-session", "--", game, "--qwindowgeometry", "560x600")
        self._write(
            ".config/gweled.conf", "[General]\ntile_size=48\nmusic_on=false\nsounds_on=false\n"
        )
        window = self.open_window(game)
        self.xdotool("key", "--delay", 150, "Down", "Return")
        return window

    def gweled_score(self):
        """Reads the score from the game that Gweled saves on quitting."""
        saved = self.home / ".config/gweled.saved-game"
        self.xdotool("key", "ctrl+q")
        wait_for(
            lambda: (
                self.xdotool("sleep", 0.5, "key", "alt+y")
                or (saved.exists() and saved.read_bytes())
            )
        )
        return int.from_bytes(saved.read_bytes()[260:264], "little")

    def kdiamond_score(self):
        """Reads the score from KDiamond's high scores, once a game has ended."""
        settings = self.home / ".config/kdiamondrc"

        def stored():
            self.xdotool("key", "Return", "sleep", 0.5)
            return re.search(r"^1_Score=(\d+)", settings.read_text(), re.M)

        return int(wait_for(stored)[1])

    def _open_winemine(self, size):
        self.env |= {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        self.env.setdefault("WINEPREFIX", str(self.home / "wine"))
        names = ("Difficulty", "Width", "Height", "Mines", "Xpos", "Ypos")
        for name, value in zip(names, [*size.split(), "150", "120"], strict=True):
            setting = [
                r"HKCU\Software\Microsoft\WinMine",
                "/v",
                name,
                "/t",
                "REG_DWORD",
                "/d",
                value,
            ]
            self.start("wine", "reg", "add", *setting, "/f").wait(300)
        return self.open_window("wine", "winemine")

    def _write(self, name, text):
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text)

    def recorded_wins(self, game):
        """Counts the wins in the game's own files. KMines keeps only ten."""
        if game == "kmines":
            return len(
                re.findall(r"^\d+_Time=\d", (self.home / ".config/kminesrc").read_text(), re.M)
            )
        scores = self.home.glob(".local/share/*[Mm]ines/scores/*")
        return sum(len(path.read_text().splitlines()) for path in scores)

    def gridsight(self, *arguments):
        """Starts the command; `communicate()` gives its output."""
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return self.start(sys.executable, "-m", "gridsight", *map(str, arguments), **pipes)

    def screenshot(self, path):
        from PIL import ImageGrab

        ImageGrab.grab(xdisplay=self.env["DISPLAY"]).save(path)
        return path
