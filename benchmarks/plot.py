"""Draws docs/records.png from the tables in docs/results.md, beside the peers' figures.

pip install matplotlib
python -m benchmarks.plot

The peers were timed on another machine, so speeds are shown against ms-toollib's on each.
"""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"
THEIR_BASELINE = 48
# Wins in %, the 95% margin, and games a CPU-second.
PEERS = {
    "Hill (the record)": (41.13, 0.03, 65),
    "minesolve, depth 2": (40.27, 0, 90),
    "minesolve, depth 1": (39.00, 0, 271),
    "ms-toollib, safest cell": (37.0, 2.4, THEIR_BASELINE),
}


def ours() -> dict[str, tuple[float, float, float]]:
    text = (DOCS / "results.md").read_text("utf-8")
    speeds = dict(re.findall(r"^\| `(\S+)` \| [\d,]+ \| ([\d.]+)×", text, re.M))
    rows = re.findall(r"^\| Expert \| classic .*?([\w-]+)` \| (\S+) \| (\S+) to", text, re.M)
    return {
        name: (float(wins), float(wins) - float(low), float(speeds[name]) * THEIR_BASELINE)
        for name, wins, low in rows
    }


if __name__ == "__main__":
    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    groups = (("Gridsight", ours(), "C0", "o"), ("Peers", PEERS, "C1", "s"))
    for label, points, colour, marker in groups:
        wins, margins, speeds = zip(*points.values(), strict=True)
        costs = [THEIR_BASELINE / speed for speed in speeds]
        axes.errorbar(costs, wins, margins, fmt=marker, color=colour, capsize=3, label=label)
        for name, cost, won in zip(points, costs, wins, strict=True):
            axes.annotate(name, (cost, won), (6, -12), textcoords="offset points", fontsize=9)
    axes.axhline(PEERS["Hill (the record)"][0], color="C1", linestyle=":", linewidth=1)
    axes.set(xscale="log", xlim=(0.0015, 8), ylim=(36.5, 42), ylabel="Classic expert games won, %")
    axes.set_xlabel("CPU time a game, as a multiple of the ms-toollib player's")
    axes.legend(loc="upper left")
    figure.savefig(DOCS / "records.png", dpi=100, metadata={"Software": None})
