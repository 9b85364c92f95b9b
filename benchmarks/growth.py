"""Time and memory at a usual size, at ten times it, and past each limit, under a cap of 2 GB.

python -m benchmarks.growth
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cv2

from gridsight.core.player import Move
from gridsight.minesweeper import solve
from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.vision.images import encoded
from harness.boards import draw_board, game_in_progress, on_desktop
from harness.large_inputs import CAPPED, PAST_A_LIMIT


def position(times: int) -> bytes:
    """Gives a position that was played until it needs a guess."""
    width, height = (round(side * times**0.5) for side in (30, 16))
    table = SimulatedTable.at_level(Level(width, height, 99 * times), 1000, "opening")
    cells = [(width // 2, height // 2)]
    while cells:
        for cell in cells:
            if table.observe().position[cell] == ".":
                table.perform(Move("open", (cell,)))
        cells = list(solve(seen := table.observe().position, "fast").safe)
    return json.dumps({"rows": seen.rows, "mines": seen.mines}).encode()


def screenshot(times: int) -> bytes:
    image = on_desktop(draw_board(game_in_progress(2).rows))[0]
    scale = (times * 1920 * 1080 / (image.size / 3)) ** 0.5
    return encoded(cv2.resize(image, None, fx=scale, fy=scale))


JOBS: dict[str, Callable[[int], bytes]] = {
    "a board of 480 cells": position,
    "a screenshot of 2 million pixels": screenshot,
    "1,000 positions": lambda times: b"\n".join([position(1)] * 1000 * times),
    "a line of 300 KB": lambda times: b'{"rows": ["1."], "x": [%s0]}' % (b"0," * 150_000 * times),
}


def measured(data: bytes) -> str:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "input")).write_bytes(data)
        # Linux counts a parent's memory in its child's peak, so the child tells its own.
        peak = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))\n"
        command = [sys.executable, "-c", peak + CAPPED, "solve", path, "--json", "--effort", "fast"]
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - start
    megabytes = int(done.stdout.partition("VmHWM:")[2].split()[0]) / 1024
    return f"{seconds:.1f} s, {megabytes:.0f} MB, status {done.returncode}"


if __name__ == "__main__":
    for name, make in JOBS.items():
        print(f"{name}: {measured(make(1))}; ten times that: {measured(make(10))}", flush=True)
    for name, (make_one, _) in PAST_A_LIMIT.items():
        print(f"past the limit on {name}: {measured(make_one())}", flush=True)
