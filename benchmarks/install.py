"""Installs the last commit as users would, and wins the bundled game outside the checkout.

python -m benchmarks.install FOLDER [wheel] [git] [readme]

Each way gets a new environment, in FOLDER/WAY/.venv, and empty caches. A browser must be installed.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.start_up import children_seconds

ROOT = Path(__file__).parents[1]
WAYS = ("wheel", "git", "readme")
PLAY = ("play", "minesweeper", "--level", "intermediate", "--until-win", "--headless")


def run(folder: Path, *command: object) -> None:
    kept = {
        k: v for k, v in os.environ.items() if not k.startswith("PYTHON") and "DISPLAY" not in k
    }
    own = {"GRIDSIGHT_HOME": str(folder / "home"), "GRIDSIGHT_CACHE": str(folder / "cache")}
    words = list(map(str, command))
    subprocess.run(words, cwd=folder, env=kept | own, stdout=subprocess.DEVNULL, check=True)


def install_and_win(way: str, folder: Path) -> None:
    programs = folder / ".venv" / "bin"
    if way == "readme":
        run(folder, "git", "clone", "--quiet", ROOT, ".")
        run(folder, sys.executable, "scripts/demo.py")
        return
    run(folder, sys.executable, "-m", "venv", ".venv")
    source: object = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        run(folder, programs / "pip", "wheel", "--no-deps", source)
        source = next(folder.glob("*.whl"))
    run(folder, programs / "pip", "install", "--only-binary", ":all:", source)
    run(folder, programs / "gridsight", *PLAY)


def megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*")) / 2**20


def main(parent: Path, ways: list[str]) -> None:
    for way in ways:
        shutil.rmtree(folder := parent / way, ignore_errors=True)
        folder.mkdir(parents=True)
        start, used = time.perf_counter(), children_seconds()
        install_and_win(way, folder)
        wall, used = time.perf_counter() - start, children_seconds() - used
        if not any(folder.glob("home/wins/*.png")) or any(folder.glob(".venv/lib/*/*/numba")):
            sys.exit(f"{way}: it did not win, or it installed numba")
        size = megabytes(folder / ".venv")
        print(f"{way}: won after {wall:.0f} s, {used:.0f} CPU-seconds; {size:.0f} MB", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(WAYS):
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or list(WAYS))
