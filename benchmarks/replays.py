"""Reviews replays, beside ms-toollib's figures: python -m benchmarks.replays FILE...

Each review is a whole `gridsight review` command, so its time includes starting up.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_THEIRS = """
import json, sys, ms_toollib
video = getattr(ms_toollib, sys.argv[1][-3:].capitalize() + "Video")(sys.argv[1])
video.parse()
video.analyse()
video.current_time = 1e9
print(json.dumps([video.bbbv, video.rtime, video.cl, video.is_completed]))
"""


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def compare(path: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        alone = [sys.executable, "-c", _THEIRS, str(Path(path).resolve())]
        theirs = subprocess.run(alone, capture_output=True, cwd=scratch, check=False)
    before, command = _children_seconds(), [sys.executable, "-m", "gridsight", "review", "--json"]
    ours = json.loads(subprocess.run([*command, path], capture_output=True, check=False).stdout)
    seconds = _children_seconds() - before
    if theirs.returncode or "error" in ours:
        return f"ms-toollib's status {theirs.returncode}; ours: {ours.get('error', 'read')}"
    figures = [ours["bbbv"], ours["seconds"], ours["clicks"], ours["result"] == "won"]
    expected = json.loads(theirs.stdout.splitlines()[-1])
    verdict = "agree" if figures == expected else f"DIFFER from {expected}"
    size = f"{ours['width']}×{ours['height']}"
    return f"{size}: {figures} {verdict}; {len(ours['faults'])} faults; {seconds:.1f} CPU-seconds"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{name[-4:]} {compare(name)}", flush=True)
