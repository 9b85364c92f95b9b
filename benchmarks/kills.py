"""Kills `play` and `bench` at random moments, all on one history, which must keep every game.

python -m benchmarks.kills [COUNT]
"""

import os
import random
import sys
import tempfile

from harness.kills import BENCH, PLAY, kill_once

if __name__ == "__main__":
    rng, count = random.Random(1000), int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as os.environ["GRIDSIGHT_HOME"]:
        kills = [kill_once((PLAY, BENCH)[number % 2], rng) for number in range(count)]
    lost = sum(max(known - stored, 0) for known, stored in kills)
    print(f"{count} kills: {sum(known for known, _ in kills):,} games finished, {lost} lost")
    sys.exit(bool(lost))
