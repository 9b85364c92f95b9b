"""Draws what was seen, and the best swap, on a screenshot or on a plain board."""

import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.player import Move
from gridsight.core.reasons import in_words
from gridsight.core.screen import Image
from gridsight.match3.answer import Answer
from gridsight.match3.position import BLOCKER, HOLE, UNKNOWN, Position, Swap
from gridsight.match3.terminal import marks_of, show_hint
from gridsight.match3.wording import WORDING
from gridsight.vision.drawing import INK, PAPER, Canvas
from gridsight.vision.images import cropped, resampled
from gridsight.vision.lattice import Lattice
from gridsight.vision.own_views import framed

_CELL = 56
_COLOURS = {
    "R": (225, 50, 60), "O": (245, 140, 30), "Y": (245, 220, 60), "G": (60, 180, 80),
    "B": (60, 130, 240), "P": (180, 80, 220), "W": (235, 235, 235), "C": (70, 210, 220),
}  # fmt: skip
_GREY, _STONE, _BEST = (140, 140, 150), (150, 125, 100), (255, 255, 255)


def draw_move(position: Position, move: Move | None) -> Image:
    if move is None:
        return draw(position, "", None, None)
    return draw(position, in_words(move.reasons, WORDING), (move.cells[0], move.cells[1]), None)


def draw_answer(position: Position, answer: Answer, shot: tuple[Image, Box] | None = None) -> Image:
    return draw(position, show_hint(position, answer).plain, answer.best, shot)


def draw(
    position: Position, caption: str, swap: Swap | None, shot: tuple[Image, Box] | None
) -> Image:
    width, height = position.width * _CELL, position.height * _CELL
    lattice = Lattice.even(Box(0, 0, width, height), position.width, position.height)
    ground = np.full((height, width, 3), 40, np.uint8)
    canvas = Canvas(resampled(cropped(*shot), width, height) if shot else ground)
    marks = marks_of(position, values=True)
    for y, row in enumerate(position.rows):
        for x, sign in enumerate(row):
            cell, label = lattice.cell_box((x, y)), sign + marks.get((x, y), "")
            if shot:
                tag = Box(cell.left, cell.top, cell.left + 6 + 9 * len(label), cell.top + 16)
                canvas.fill(tag, (*(_COLOURS["O"] if sign == UNKNOWN else PAPER), 220))
                canvas.write(tag, label, 13)
            elif sign == BLOCKER:
                canvas.fill(cell.grown(-1), _STONE)
                canvas.write(cell, label, 20)
            elif sign != HOLE:
                canvas.fill(cell.grown(-6), _COLOURS.get(sign, _GREY))
                canvas.write(cell, label, 20)
    if swap:
        one, other = map(lattice.cell_box, sorted(swap))
        both = Box(one.left, one.top, other.right, other.bottom)
        canvas.outline(both.grown(2), INK, 8)
        canvas.outline(both, _BEST, 4)
    return framed(canvas.finished(caption))
