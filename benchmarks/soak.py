"""Plays both games unattended, side by side, and watches for stalls and growth.

python -m benchmarks.soak FOLDER [MINUTES [GAME...]]

Each game has a desktop of its own, and one `gridsight play` for the whole time. FOLDER keeps what
each said, and its pictures.
"""

import json
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

import psutil

from gridsight.service.games import all_games
from harness.click_log import ClickLog
from harness.desktop import Desktop

_SAMPLE_SECONDS = 10


class Soak:
    def __init__(self, stack: ExitStack, folder: Path, game: str, seconds: float) -> None:
        self._game, self._samples = game, list[tuple[float, int, int]]()
        desktop = stack.enter_context(Desktop(tempfile.mkdtemp(prefix=game, dir=folder)))
        if game == "match3":
            desktop.open_match3("kdiamond", "Medium")
        else:
            desktop.open_game("gnome-mines", "intermediate")
        self._log = stack.enter_context(ClickLog(desktop.env["DISPLAY"]))
        self._out, self._said = desktop.home / "out", desktop.home / "said"
        pace = ("--delay", "0.05") if game == "minesweeper" else ()
        play = ("play", game, "--screen", "--seconds", str(seconds), *pace, "--quiet", "--json")
        with self._out.open("w") as out, self._said.open("w") as said:
            self.bot = desktop.start(
                sys.executable, "-m", "gridsight", *play, stdout=out, stderr=said
            )

    def sample(self) -> None:
        if self.bot.poll() is None:
            process = psutil.Process(self.bot.pid)
            memory = process.memory_info().rss / 2**20
            self._samples.append((memory, process.num_fds(), process.num_threads()))

    def report(self) -> None:
        results = Counter(json.loads(line)["result"] for line in self._out.read_text().splitlines())
        times = self._log.pressed_at
        print(f"{self._game}: exit status {self.bot.returncode}; games {dict(results)}")
        print(f"  {len(times):,} clicks over {(times[-1] - times[0]) / 60_000:.1f} minutes")
        print(f"  longest without one: {max(b - a for a, b in pairwise(times)) / 1000:.1f} s")
        sixth = max(len(self._samples) // 6, 1)
        for name, values in zip(("MB", "handles", "threads"), zip(*self._samples), strict=True):  # noqa: B905
            parts = [values[at : at + sixth] for at in range(0, len(values) - sixth + 1, sixth)]
            print(f"  {name}, by sixths: {[round(statistics.median(part)) for part in parts]}")
        if self.bot.returncode:
            print(f"  {self._said.read_text()[-600:]}")


if __name__ == "__main__":
    kept, minutes = Path(sys.argv[1]).resolve(), float(sys.argv[2]) if sys.argv[2:] else 60
    kept.mkdir(parents=True, exist_ok=True)
    with ExitStack() as opened:
        soaks = [Soak(opened, kept, game, 60 * minutes) for game in sys.argv[3:] or all_games()]
        while any(soak.bot.poll() is None for soak in soaks):
            for soak in soaks:
                soak.sample()
            time.sleep(_SAMPLE_SECONDS)
        for soak in soaks:
            soak.report()
