"""Checks every hint while a person reloads, changes level and holds the button down.

python -m benchmarks.restless_hints --upsets 30 --seed 1000
"""

import argparse
import random
from collections import Counter

from harness.restless import UPSETS, watch_through

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upsets", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    upsets = random.Random(options.seed).choices(UPSETS, k=options.upsets)
    session = watch_through(upsets, options.seed)
    print(f"caught up after {session.recovered} of {len(upsets)}: {dict(Counter(upsets))}")
    print(f"wrong hints: {len(session.wrong)} of {len(session.hints)}")
    for position in session.wrong:
        print(position, *position.rows, sep="\n  ")
