"""Scores `gridsight read` on folders of screenshots, each beside a label of the same name.

python -m benchmarks.sight_accuracy FOLDER...

A label is the JSON that `read` should give. Pictures of one game are named GAME--1, GAME--2 and so
on. They tend to fail together, so the interval comes from resampling games and not pictures.
"""

import argparse
import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from harness.labels import DOUBTED, MISREAD, REFUSED, RIGHT, Verdict, judge, labelled_in

RESAMPLES = 2000


def verdicts_by_game(folder: Path) -> list[list[Verdict]]:
    labels = labelled_in(folder)
    if not labels:
        raise SystemExit(f"{folder} holds no labelled screenshots")
    command = [sys.executable, "-m", "gridsight", "read", "--json", *map(str, labels)]
    lines = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()
    games = defaultdict(list)
    for (path, label), line in zip(labels.items(), lines, strict=True):
        games[path.stem.split("--")[0]].append(judge(label, json.loads(line)))
    return list(games.values())


def share_right(games: list[list[Verdict]]) -> float:
    return sum(one.outcome == RIGHT for game in games for one in game) / sum(map(len, games))


def summary(games: list[list[Verdict]]) -> str:
    rng, verdicts = random.Random(0), [one for game in games for one in game]
    shares = sorted(share_right(rng.choices(games, k=len(games))) for _ in range(RESAMPLES))
    low, high = shares[RESAMPLES // 40], shares[-1 - RESAMPLES // 40]
    counts = Counter(one.outcome for one in verdicts)
    outcomes = ", ".join(f"{counts[each]} {each}" for each in (RIGHT, DOUBTED, REFUSED, MISREAD))
    unnoticed, cells = sum(one.unnoticed for one in verdicts), sum(one.cells for one in verdicts)
    return (
        f"{len(verdicts)} pictures of {len(games)} games: {outcomes}; {share_right(games):.0%} "
        f"right ({low:.0%} to {high:.0%}); {unnoticed} of {cells} cells wrong and not doubted"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    everything = []
    for folder in parser.parse_args().folders:
        games = verdicts_by_game(folder)
        everything += games
        print(f"{folder}: {summary(games)}", flush=True)
    print(f"in all: {summary(everything)}")
