"""Times the match-3 kernel beside its plain-Python twin, and the reading of a frame in play.

python -m benchmarks.match3_speed SCREENSHOT...
"""

import argparse
import random
import time
from pathlib import Path

import cv2

from benchmarks.figures import spread
from gridsight.core.compiled.kernels import entry_kernel
from gridsight.core.geometry import Box
from gridsight.match3.answer import legal_swaps
from gridsight.match3.rules import NAMES, rules_named
from gridsight.match3.search.boards import put
from gridsight.match3.search.cells import Side, no_cells
from gridsight.match3.search.choosing import list_swaps, listed_pair
from gridsight.match3.search.efforts import EFFORTS
from gridsight.match3.search.engine import new_engine, side_of
from gridsight.match3.search.gems import loaded
from gridsight.match3.search.moves import play_swap
from gridsight.match3.search.state import Engine
from gridsight.match3.sight.reader import examine
from gridsight.match3.sight.tracker import Tracker
from gridsight.vision.images import cropped
from harness.gems import random_position
from harness.twin import Dice, twin_of

_POSITIONS, _REPEATS = 100, 1000


@entry_kernel
def _play_each_swap(engine: Engine, side: Side, repeats: int) -> int:
    gems, area = loaded(engine, no_cells(side))
    list_swaps(engine, gems, area, area)
    points = 0
    for _ in range(repeats):
        for index in range(engine.swaps.count):
            pair = listed_pair(engine.swaps, index, area)
            points += play_swap(engine, gems, area, pair, True)[1].points
    return points


def time_swaps(name: str) -> None:
    """Times swaps on 8×8, with their refills and cascades."""
    rng, rules = random.Random(name), rules_named(name)
    engine, ours, twins, swaps = new_engine(rules, EFFORTS["fast"]), 0.0, 0.0, 0
    for number in range(_POSITIONS):
        legal = legal_swaps(position := random_position(rng, name))
        put(engine, position)
        _play_each_swap(engine, side_of(engine), 0)
        start = time.process_time()
        _play_each_swap(engine, side_of(engine), _REPEATS)
        middle = time.process_time()
        for swap in legal:
            twin_of(position, Dice(number + 1)).play(swap)
        ours, twins = ours + middle - start, twins + time.process_time() - middle
        swaps += len(legal)
    fast, slow = swaps * _REPEATS / ours, swaps / twins
    print(f"{name}: {fast / 1e6:.1f} million swaps a second; twin {slow:,.0f}; {fast / slow:,.0f}×")


def time_frames(paths: list[Path]) -> None:
    """Times the reading of frames that all differ, so that each is read whole."""
    cv2.setNumThreads(1)
    readings, decodings = [], []
    for path in paths:
        if not (boards := examine(image := cv2.imread(str(path)))):
            continue
        box = boards[0].lattice.box.overlap(Box(0, 0, image.shape[1], image.shape[0]))
        frame, lattice = cropped(image, box), boards[0].lattice.moved(-box.left, -box.top)
        tracker = Tracker(lattice, boards[0].kinds, frame, 0)
        frames, encoded = (frame ^ 1, frame), cv2.imencode(".png", frame)[1]
        for number in range(20):
            start = time.perf_counter()
            tracker.update(frames[number % 2], number / 50)
            tracker.moving(0)
            middle = time.perf_counter()
            cv2.imdecode(encoded, cv2.IMREAD_COLOR)
            readings.append(1000 * (middle - start))
            decodings.append(1000 * (time.perf_counter() - middle))
    print(f"reading a frame: {spread(readings, 'ms')}")
    print(f"decoding it as PNG: {spread(decodings, 'ms')}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screenshots", nargs="+", type=Path)
    time_frames(parser.parse_args().screenshots)
    for rules_name in NAMES:
        time_swaps(rules_name)
