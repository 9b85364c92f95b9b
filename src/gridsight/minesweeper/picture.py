"""Pictures of what was read, and of an answer."""

from dataclasses import replace

import numpy as np

from gridsight.core.geometry import Box, Cell, cell_name
from gridsight.core.player import Move
from gridsight.core.reasons import in_words
from gridsight.core.screen import Image
from gridsight.minesweeper.position import COVERED, DIGITS, FLAG, HIDDEN, Position
from gridsight.minesweeper.solver.answer import Answer, solve
from gridsight.minesweeper.solver.explanations.wording import WORDING
from gridsight.minesweeper.terminal import whole_percent
from gridsight.vision.drawing import INK, PAPER, Canvas
from gridsight.vision.lattice import Lattice
from gridsight.vision.own_views import framed

_RULER = 24
_NARROWEST = 360
_WHITE, _BLUE, _AMBER, _RED = (255, 255, 255), (0, 105, 180), (240, 160, 0), (175, 45, 0)


class _Sheet:
    """A board with numbered rows and columns: the screenshot's own tiles, or plain drawn ones."""

    def __init__(self, position: Position, shot: tuple[Image, Lattice] | None) -> None:
        self.side = 40 if max(position.width, position.height) <= 60 else 22
        width, height = position.width * self.side, position.height * self.side
        paper = np.full((height + _RULER + 8, max(width + _RULER + 8, _NARROWEST), 3), 0, np.uint8)
        paper[:] = PAPER[::-1]
        if shot:
            paper[_RULER:-8, _RULER : _RULER + width] = shot[1].flattened(shot[0], self.side)
        self.canvas = Canvas(paper)
        for x in range(position.width):
            self.canvas.write(self.box((x, 0))._replace(top=0, bottom=_RULER), str(x), 11)
        for y in range(position.height):
            self.canvas.write(self.box((0, y))._replace(left=0, right=_RULER), str(y), 11)
        if not shot:
            self._draw_tiles(position)

    def box(self, cell: Cell) -> Box:
        left, top = (_RULER + at * self.side for at in cell)
        return Box(left, top, left + self.side, top + self.side)

    def _draw_tiles(self, position: Position) -> None:
        for y, row in enumerate(position.rows):
            for x, sign in enumerate(row):
                box = self.box((x, y)).grown(-1)
                self.canvas.fill(box, (180, 184, 192) if sign in COVERED else (232, 232, 230))
                if sign not in "0" + HIDDEN:
                    self.canvas.write(box, sign, self.side * 3 // 5)

    def badge(
        self, cell: Cell, text: str, colour: tuple[int, int, int], wide: bool = False
    ) -> None:
        box = self.box(cell).grown(-1)
        height = self.side * 2 // 5
        corner = Box(box.left if wide else box.right - height, box.bottom - height, *box[2:])
        self.canvas.fill(corner, (*colour, 225))
        self.canvas.write(corner, text, height - 3, _WHITE if sum(colour) < 380 else INK)


def draw_reading(image: Image, lattice: Lattice, position: Position, note: str = "") -> Image:
    sheet = _Sheet(position, (image, lattice))
    for y, row in enumerate(position.rows):
        for x, sign in enumerate(row):
            if (x, y) in position.doubtful:
                sheet.canvas.outline(sheet.box((x, y)), _AMBER, 4)
                sheet.badge((x, y), "doubt", _AMBER, wide=True)
            elif sign != HIDDEN:
                sheet.badge((x, y), sign, _BLUE if sign in DIGITS else _RED)
    key = "Each corner shows what was read; a tile with no badge was read as hidden."
    return framed(sheet.canvas.finished(f"{note or f'{position}, {position.state}.'}\n{key}"))


def draw_move(position: Position, move: Move | None) -> Image:
    if move is None:
        return draw_position(position)
    reason = in_words(move.reasons, WORDING)
    answer = replace(solve(position, "fast"), best=move.cells[0], reason=reason)
    return draw_answer(position, answer, verb=move.action.capitalize())


def draw_answer(
    position: Position,
    answer: Answer,
    shot: tuple[Image, Lattice] | None = None,
    verb: str = "Open",
) -> Image:
    sheet, safe, mines = _Sheet(position, shot), set(answer.safe), set(answer.mines)
    for cell in position.cells(COVERED):
        chance = answer.p[cell[1]][cell[0]]
        if cell in position.doubtful:
            sheet.badge(cell, "doubt", _AMBER, wide=True)
        elif cell in safe or cell in mines:
            colour = _BLUE if cell in safe else _RED
            sheet.canvas.fill(sheet.box(cell).grown(-1), (*colour, 110))
            word = "mine" if cell in mines else "wrong" if position[cell] == FLAG else "safe"
            sheet.badge(cell, word, colour, wide=True)
        elif chance is not None:
            sheet.badge(cell, whole_percent(chance), _WHITE, wide=True)
    if answer.best:
        sheet.canvas.outline(sheet.box(answer.best).grown(2), _AMBER, 4)
    move = f"{verb} {cell_name(answer.best)}. " if answer.best else ""
    return framed(sheet.canvas.finished(move + answer.reason))


def draw_position(position: Position) -> Image:
    return framed(_Sheet(position, None).canvas.finished())


def draw_refusal(image: Image, why: str) -> Image:
    return framed(Canvas(image).finished(why))
