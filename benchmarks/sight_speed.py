"""Times a first reading of a 1920×1080 desktop, and the readings that follow in play.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.sight_speed

The command line sets that variable itself. The baseline is the time to decode that desktop's PNG.
"""

import statistics
import tempfile
import time
from collections.abc import Callable

from benchmarks.figures import spread
from gridsight.core.screen import Image
from gridsight.minesweeper import solve
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.minesweeper.sight.templates import Templates
from gridsight.minesweeper.sight.tracker import Tracker
from gridsight.vision.images import cropped, decode
from harness.desktop import Desktop

REPEATS, MOVES = 15, 30


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def follow_a_game(desktop: Desktop, first: Image) -> list[float]:
    """Gives the time taken by each frame in which a click has changed the board."""
    board = read_screenshot(first)
    box, times = board.lattice.box, []
    lattice = board.lattice.moved(-box.left, -box.top)
    tracker = Tracker(board.position, lattice, cropped(first, box), 0, board.namer, Templates())
    for move in range(1, MOVES + 1):
        cell = solve(tracker.position).best
        desktop.xdotool("mousemove", *board.lattice.centre(cell), "click", 1, "sleep", 0.1)
        frame = cropped(decode(desktop.screenshot(desktop.home / "x.png").read_bytes()), box).copy()
        tracker.clicked(cell, opening=True)
        times.append(milliseconds(tracker.update, frame, move))
        for later in (0.3, 0.6):
            tracker.update(frame, move + later)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Desktop(home, "1920x1080") as desktop:
        listing = "ls -l /usr/bin | head -70; sleep 999"
        desktop.open_window("xterm", "-geometry", "100x70+20+40", "-e", listing)
        game = desktop.open_game("sgt-mines", "expert")
        desktop.xdotool("windowmove", game, 800, 150, "windowsize", game, 1000, 640, "sleep", 1)
        desktop.xdotool("mousemove", "--window", game, 500, 300, "click", 1, "sleep", 0.5)
        png = desktop.screenshot(desktop.home / "desktop.png").read_bytes()
        image = decode(png)
        read_screenshot(image)
        # They take turns, so that a busy spell on the machine slows both alike.
        turns = [
            (milliseconds(decode, png), milliseconds(read_screenshot, image))
            for _ in range(REPEATS)
        ]
        times = {
            "decoding the PNG": [decoding for decoding, _ in turns],
            "finding and reading": [reading for _, reading in turns],
            "reading again in play": follow_a_game(desktop, image),
        }
    baseline = statistics.median(times["decoding the PNG"])
    for name, taken in times.items():
        print(f"{name}: {spread(taken, 'ms')}; {statistics.median(taken) / baseline:.2f}× baseline")


if __name__ == "__main__":
    main()
