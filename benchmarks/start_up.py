"""Times how commands start, in CPU-seconds, beside `python -c "import numpy"` in the same run.

python -m benchmarks.start_up PYTHON...

Each PYTHON has a Gridsight installed, and gets a column. `benchmarks.install` makes a new one.
"""

import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from gridsight.core.control import Control
from gridsight.core.series import Series
from gridsight.minesweeper.position import HIDDEN
from gridsight.minesweeper.simulator import simulator_for
from gridsight.service.exporting import turns_of
from harness.desktop import Desktop
from harness.gems import random_position

FIRST = {
    "`solve` of an expert guess": "solve guess.txt",
    "`bench`, 100 expert games": "bench minesweeper --games 100",
    "Match-3 move, 8×8": "solve gems-8.json",
    "Match-3 move, 9×9": "solve gems-9.json",
    "Match-3 move, 16×16": "solve gems-16.json",
}
LATER = {
    "`--help`": "--help",
    "`solve` of a typed expert guess": "solve guess.txt",
    "`solve` of a 1080p screenshot": "solve desktop.png",
}
GAMES = {
    "Minesweeper, expert": "bench minesweeper --games 600",
    "Match-3, 8×8": "bench match3 --games 6 --effort fast",
    "Match-3, 9×9": "bench match3 --games 2 --effort fast --level 9x9/7",
}
BASELINE = "`import numpy`"
ROUNDS = 5
"""The commands take turns, so that a busy spell on the machine slows them alike."""


class Install:
    """Runs one Python in `folder`, with caches of its own that begin empty."""

    def __init__(self, python: str, folder: Path) -> None:
        self._python, self._folder = Path(python).absolute(), folder
        self._env = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        # Gridsight sets this itself. Idle threads would otherwise swell the baseline.
        self._env |= {"OPENBLAS_NUM_THREADS": "1", "GRIDSIGHT_HOME": tempfile.mkdtemp(dir=folder)}
        # Numba caches each entry kernel apart, so one folder still leaves each command cold.
        self._env["NUMBA_CACHE_DIR"] = tempfile.mkdtemp(dir=folder)
        self._env["GRIDSIGHT_CACHE"] = tempfile.mkdtemp(dir=folder)

    def first_seconds(self, command: str) -> float | None:
        empty = tempfile.mkdtemp(dir=self._folder)
        return self._seconds("-m", "gridsight", *command.split(), GRIDSIGHT_CACHE=empty)

    def later_seconds(self, name: str) -> float | None:
        if name == BASELINE:
            return self._seconds("-c", "import numpy")
        return self._seconds("-m", "gridsight", *LATER[name].split())

    def games_a_second(self, command: str) -> float:
        done = self._run("-m", "gridsight", *command.split(), "--jobs", "1", "--json")
        run = json.loads(done.stdout)
        return run["games"] / run["cpu_seconds"]

    def _seconds(self, *arguments: str, **settings: str) -> float | None:
        """Gives None if the command is refused."""
        start = children_seconds()
        done = self._run(*arguments, **settings)
        return None if done.returncode else children_seconds() - start

    def _run(self, *arguments: str, **settings: str) -> subprocess.CompletedProcess[bytes]:
        command, env = [self._python, *arguments], self._env | settings
        return subprocess.run(command, cwd=self._folder, env=env, capture_output=True, check=False)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def expert_guess() -> str:
    """Gives the first position of a seeded series that is well begun and needs a look ahead."""
    simulator = simulator_for(Series("minesweeper", seed=1))
    for number in range(100):
        for position, made in turns_of(simulator, number, Control()):
            if made.strategy == "look-ahead" and position.count(HIDDEN) < 300:
                return "\n".join(["mines: 99", *position.rows])
    raise LookupError("no game needed a guess")


def write_inputs(folder: Path) -> None:
    (folder / "guess.txt").write_text(expert_guess())
    for side in (8, 9, 16):
        rows = random_position(random.Random(side), "plain", side, side).rows
        (folder / f"gems-{side}.json").write_text(json.dumps({"game": "match3", "rows": rows}))
    with Desktop(folder, "1920x1080") as desktop:
        desktop.open_window("xterm", "-geometry", "100x70+20+40", "-e", "ls -l /usr/bin; sleep 999")
        game = desktop.open_game("sgt-mines", "expert")
        desktop.xdotool("windowmove", game, 800, 150, "windowsize", game, 1000, 640, "sleep", 1)
        desktop.xdotool("mousemove", "--window", game, 500, 300, "click", 1, "sleep", 0.5)
        desktop.screenshot(folder / "desktop.png")


def print_row(name: str, cells: list[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def time_first_runs(installs: list[Install]) -> None:
    print("With an empty cache, once:")
    for name, command in FIRST.items():
        taken = [install.first_seconds(command) for install in installs]
        print_row(name, ["refused" if each is None else f"{each:.1f} s" for each in taken])


def time_later_runs(installs: list[Install]) -> None:
    print(f"Later, medians of {ROUNDS}:")
    names = [BASELINE, *LATER]
    taken: dict[tuple[str, Install], list[float]] = {(n, i): [] for n in names for i in installs}
    for _ in range(ROUNDS + 1):
        for (name, install), times in taken.items():
            if (seconds := install.later_seconds(name)) is None:
                sys.exit(f"{name} failed")
            times.append(seconds)
    # The first round fills the cache.
    median = {key: statistics.median(times[1:]) for key, times in taken.items()}
    for name in names:
        pairs = ((median[name, each], median[BASELINE, each]) for each in installs)
        print_row(name, [f"{ours:.2f} s, {ours / baseline:.1f}×" for ours, baseline in pairs])


def time_games(installs: list[Install]) -> None:
    print(f"Games a CPU-second, medians of {ROUNDS}:")
    for name, command in GAMES.items():
        rounds = [[install.games_a_second(command) for install in installs] for _ in range(ROUNDS)]
        print_row(name, [f"{statistics.median(each):.4g}" for each in zip(*rounds, strict=True)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_inputs(Path(scratch))
        chosen = [Install(python, Path(scratch)) for python in sys.argv[1:] or [sys.executable]]
        for measure in (time_first_runs, time_later_runs, time_games):
            measure(chosen)
