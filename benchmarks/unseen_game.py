"""Reads XBomb, and scores it against labels that were made without sight.

python -m benchmarks.unseen_game

A lost XBomb shows every mine on red. That and its grey hidden tiles label each earlier picture.
"""

import random
import tempfile
from collections.abc import Iterator

import numpy as np

from benchmarks.figures import rate
from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Box, Cell
from gridsight.core.screen import Image
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.position import neighbours
from gridsight.minesweeper.sight.reader import read_screenshot
from gridsight.vision.images import decode
from gridsight.vision.lattice import Lattice
from harness.desktop import Desktop

LEVELS = {"-1": (8, 8), "-2": (16, 16), "-3": (30, 16)}
GAMES_PER_LEVEL, PICTURES_PER_GAME, CLICKS_PER_PICTURE = 5, 4, 12
GREY, RED = (127, 127, 127), (0, 0, 255)


class XBomb:
    def __init__(self, desktop: Desktop, level: str) -> None:
        self._desktop = desktop
        self.size = LEVELS[level]
        desktop.open_window("xbomb", "-square", level)
        grey = (self.picture() == GREY).all(axis=2)
        xs, ys = (np.flatnonzero(grey.sum(axis=axis) > 50).tolist() for axis in (0, 1))
        self._lattice = Lattice.even(Box(xs[0], ys[0], xs[-1] + 1, ys[-1] + 1), *self.size)
        self.cells = [(x, y) for y in range(self.size[1]) for x in range(self.size[0])]

    def picture(self) -> Image:
        """Gives a picture once two in a row agree, so that the game has finished drawing."""
        last = None
        while (png := self._desktop.screenshot(self._desktop.home / "x.png").read_bytes()) != last:
            last = png
        return decode(png)

    def click(self, cell: Cell, button: int = 1) -> None:
        place = self._lattice.centre(cell)
        self._desktop.xdotool("mousemove", *place, "click", "--delay", 30, button)

    def coloured(self, image: Image, colour: tuple[int, int, int]) -> set[Cell]:
        matches = (image == colour).all(axis=2)
        centres = {cell: self._lattice.centre(cell) for cell in self.cells}
        return {
            c for c, (x, y) in centres.items() if matches[y - 8 : y + 8, x - 8 : x + 8].mean() > 0.1
        }


def reading(image: Image) -> Position | None:
    try:
        return read_screenshot(image).position
    except NoBoard:
        return None


def verdicts(game: XBomb, rng: random.Random) -> Iterator[str]:
    """Plays on, flagging as it goes; then loses, and judges each picture taken in play."""
    shots: list[tuple[Image, set[Cell]]] = []
    flags: set[Cell] = set()
    while not (mines := game.coloured(image := game.picture(), RED) - flags):
        hidden = sorted(game.coloured(image, GREY) - flags)
        if not hidden:
            return
        wanted = len(shots) < PICTURES_PER_GAME
        if wanted and len(hidden) < len(game.cells):
            shots.append((image, set(flags)))
        answer = solve(position) if wanted and (position := reading(image)) else None
        for cell in answer.mines[:2] if answer else ():
            if cell not in flags:
                flags.add(cell)
                game.click(cell, 3)
        for cell in (answer and answer.safe[:CLICKS_PER_PICTURE]) or [rng.choice(hidden)]:
            game.click(cell)
    for image, flagged in shots:
        counts = {c: len((mines | flags) & set(neighbours(c, *game.size))) for c in game.cells}
        label = {cell: str(count) for cell, count in counts.items()}
        label |= dict.fromkeys(game.coloured(image, GREY), ".") | dict.fromkeys(flagged, "F")
        position = reading(image)
        if position is None or (position.width, position.height) != game.size:
            yield "refused" if position is None else "misread"
        else:
            wrong = {cell for cell in game.cells if position[cell] != label[cell]}
            yield "misread" if wrong - position.doubtful else "doubtful" if wrong else "right"


if __name__ == "__main__":
    results: list[str] = []
    for seed, level in enumerate([*LEVELS] * GAMES_PER_LEVEL):
        with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
            results += verdicts(XBomb(desktop, level), random.Random(seed))
    print(f"boards right: {rate(results.count('right'), len(results))}")
    print({verdict: results.count(verdict) for verdict in ("refused", "doubtful", "misread")})
