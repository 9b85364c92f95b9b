"""Upsets a game while the bot plays it, between two windows that log every click they get."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import dataclass

from harness.click_log import ClickLog
from harness.desktop import Desktop, wait_for
from harness.probe import Probe

CHANGES = ("cover", "move", "resize", "close")
_ASIDE = "100x60+1170+700"
_LOG_SECONDS, _UPSET_SECONDS = 0.1, 0.7


@dataclass(frozen=True)
class Trial:
    change: str
    strays: int
    late: int
    """Strays other than one that came with the change itself."""
    outcome: str
    """`went on`, or the last thing that it said."""
    held: bool
    """Whether a button stayed down."""


class Stage(ExitStack):
    """KDiamond, or Tatham's Mines, where only a click on the wrong cell can lose."""

    def __init__(self, home, game="minesweeper"):
        super().__init__()
        self.game, self.desktop = game, self.enter_context(Desktop(home))
        self.log = self.enter_context(ClickLog(self.desktop.env["DISPLAY"]))
        self._windows = self.enter_context(ExitStack())
        self.bot = None

    def _open_windows(self):
        """Opens every window afresh, since Openbox keeps the focus on one that was clicked."""
        desktop, opened = self.desktop, self._windows
        opened.close()
        self._beneath = opened.enter_context(Probe("Beneath", "1280x780+0+0", desktop.env))
        self._above = opened.enter_context(Probe("Above", _ASIDE, desktop.env))
        self._above.do("attributes", "-topmost", True)
        wait_for(lambda: desktop.xdotool("getactivewindow", "getwindowname") == "Above")
        if self.game == "match3":
            self._window = desktop.open_match3("kdiamond", "Very Easy")
        else:
            self._window = desktop.open_game("sgt-mines", "expert")
        self._program = desktop.newest
        opened.callback(desktop.end, self._program)
        self._size = desktop.xdotool("getwindowgeometry", self._window).split()[-1].split("x")

    def begin(self):
        """Returns once the bot is clicking. False if it has ended instead."""
        desktop = self.desktop
        if not self.bot or self.bot.poll() is not None:
            self._open_windows()
            play = ("play", self.game, "--screen", "--games", "9999", "--quiet", "--json")
            with (desktop.home / "said").open("w") as said, self._results.open("a") as results:
                command = (sys.executable, "-m", "gridsight", *play)
                self.bot = desktop.start(*command, stdout=results, stderr=said)
        return self._clicks_again()

    @property
    def _results(self):
        return self.desktop.home / "results"

    def results(self):
        return [json.loads(line)["result"] for line in self._results.read_text().splitlines()]

    def _clicks_again(self):
        before = len(self.log.presses)
        wait_for(lambda: len(self.log.presses) > before + 1 or self.bot.poll() is not None, 120)
        return self.bot.poll() is None

    def trial(self, change, rng):
        assert self.begin(), self.said()
        time.sleep(rng.uniform(0, 0.6))
        getattr(self, f"_{change}")(rng)
        time.sleep(_LOG_SECONDS)
        at_once = self._take_strays()
        time.sleep(_UPSET_SECONDS)
        self._above.do("geometry", _ASIDE)
        if change != "close" and self.desktop.xdotool("getactivewindow") != str(self._window):
            self.desktop.xdotool("windowactivate", "--sync", self._window)
        went_on = self._clicks_again()
        later = self._take_strays()
        held = not went_on and len(self.log.presses) != len(self.log.releases)
        late = max(at_once - 1, 0) + later
        return Trial(change, at_once + later, late, "went on" if went_on else self.said(), held)

    def said(self):
        return (self.desktop.home / "said").read_text().strip().splitlines()[-1]

    def _take_strays(self):
        probes = (self._beneath, self._above)
        events = [probe.events.pop(0) for probe in probes for _ in range(len(probe.events))]
        return sum(event[0] == "down" for event in events)

    def _cover(self, rng):
        self._above.do("geometry", f"900x600+{rng.randint(0, 300)}+{rng.randint(0, 150)}")

    def _move(self, rng):
        self.desktop.xdotool("windowmove", self._window, rng.randint(0, 450), rng.randint(0, 140))

    def _resize(self, rng):
        share = rng.uniform(0.75, 1)
        self.desktop.xdotool("windowsize", self._window, *(int(int(n) * share) for n in self._size))

    def _close(self, rng):
        self.desktop.end(self._program)

    def stop_latency(self, rng):
        """Milliseconds from the stop key to the last click (if any), and to its saying so."""
        assert self.begin(), self.said()
        time.sleep(rng.uniform(0, 1.5))
        stopped = self.results().count("stopped")
        subprocess.run(["xdotool", "key", "--delay", "0", "F8"], env=self.desktop.env, check=True)
        start = time.monotonic()
        while "F8 was pressed" not in self.said() and self.results().count("stopped") == stopped:
            assert time.monotonic() - start < 20
            time.sleep(0.002)
        said = 1000 * (time.monotonic() - start)
        assert self.bot.wait(20) == 130
        return max(self.log.pressed_at[-1] - self.log.keys_at[-1], 0), said
