"""Photographs real programs with grids, alone and beside a Minesweeper, and reads the pictures.

python -m benchmarks.other_grids FOLDER

Pictures already in FOLDER are kept. Programs that are not installed are left out.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.figures import rate
from gridsight.match3.sight import reader as match3
from gridsight.minesweeper.sight import reader as minesweeper
from gridsight.vision.images import decode
from harness.desktop import Desktop, missing

PUZZLES = """blackbox bridges dominosa fifteen filling flip flood galaxies guess inertia keen
lightup loopy magnets map mosaic net netslide palisade pattern pearl pegs range rect samegame
signpost singles sixteen slant solo tents towers tracks twiddle undead unequal unruly"""
PROGRAMS = {f"sgt-{name}": [f"sgt-{name}"] for name in PUZZLES.split()} | {
    "gnumeric": ["gnumeric", "--no-splash"],
    "gucharmap": ["gucharmap"],
    "calendar": ["zenity", "--calendar"],
    "year": ["xterm", "-geometry", "80x40", "-e", "python3 -m calendar; sleep 99"],
    "hex-dump": ["xterm", "-fa", "Mono", "-e", "od -tx1 /bin/sh | head -23; sleep 99"],
    "font-table": ["xfd", "-fn", "fixed"],
    "bitmap": ["bitmap"],
    "xcalc": ["xcalc"],
    "galculator": ["galculator"],
    "files": ["pcmanfm", "/usr/share"],
    "five-or-more": ["five-or-more"],
    "gnome-2048": ["gnome-2048"],
    "gnome-chess": ["gnome-chess"],
}
OFFLINE = {"GSETTINGS_BACKEND": "memory", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
BOARD = (30, 16)


def photograph(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    wanted = {name: command for name, command in PROGRAMS.items() if not missing(command[0])}
    wanted = {name: c for name, c in wanted.items() if not (folder / f"{name}.with.png").exists()}
    if not wanted:
        return
    with tempfile.TemporaryDirectory() as home, Desktop(home, "1920x1080") as desktop:
        game = desktop.open_game("sgt-mines", "expert")
        desktop.xdotool("mousemove", "--window", game, 300, 200, "click", 1)
        for name, command in wanted.items():
            desktop.xdotool("windowminimize", game, "sleep", 0.3)
            window = desktop.open_window(*command, env=OFFLINE)
            desktop.xdotool("windowmove", window, 40, 60, "sleep", 0.3)
            desktop.screenshot(folder / f"{name}.alone.png")
            desktop.xdotool("windowactivate", game, "windowmove", game, 1180, 380)
            time.sleep(0.5)
            desktop.screenshot(folder / f"{name}.with.png")
            desktop.end(desktop.newest)


def sizes_claimed(path: Path) -> list[tuple[int, int]]:
    image = decode(path.read_bytes())
    found = [*minesweeper.examine(image), *match3.examine(image)]
    boards = [one for one in found if not one.refusal]
    return [(board.position.width, board.position.height) for board in boards]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    photograph(folder)
    for kind, expected, meaning in (("alone", [], "no board"), ("with", [BOARD], "just the board")):
        claims = {path.name: sizes_claimed(path) for path in sorted(folder.glob(f"*.{kind}.png"))}
        wrong = {name: sizes for name, sizes in claims.items() if sizes != expected}
        print(f"{meaning}: {rate(len(claims) - len(wrong), len(claims))} {wrong or ''}")
