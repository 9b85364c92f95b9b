"""Reads the display around a board: the mine total, and words that tell a win from a loss."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.minesweeper.levels import standard_total
from gridsight.minesweeper.position import BLUNDER, FLAG, MINE, QUESTION, Position, State
from gridsight.minesweeper.solver.analysis import fits
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice
from gridsight.vision.numerals import Line, find_lines, read_line

_MOST_LINES = 24
_PROSE = 7
"""A line of so many letters is no counter, unless it speaks of mines."""
_SURE = 0.9
_DENSITIES = (0.05, 0.45)

_FRACTION = re.compile(r"(?<![\d/])(\d+) ?/ ?(\d+)(?![\d/:])")
_LONE_NUMBER = re.compile(r"(?<![\d/-])(?<!\d:)(?<!/ )-?\d+(?! ?/|[\d:])")
_MINES, _LEFT = re.compile("mine|bomb|flag"), re.compile("left|rem|rest|togo")
_SOMETHING_ELSE = re.compile("(time|timer|score|level|best|sec|moves|rows|size|cols)\\W*$")
_WON = re.compile("^.{0,6}(u+w+[io1]+n|congrat|victor|winner|cleared).{0,12}$")
_LOST = re.compile("^.{0,8}(u+l+o+s+[et]|terluck).{0,16}$")
"""Both are short lines, unlike the rules. Games say "game over" of a win too."""
_PAUSED, _RESUME = (re.compile(".?".join(word)) for word in ("paused", "resume"))
"""The text network may put a stray letter into a word."""


class _Number(NamedTuple):
    text: str
    x: float
    line: Line
    sure: bool


def with_total(position: Position, total: int | None, assumed: bool = False) -> Position:
    """Gives the position with that total, if some layout fits it."""
    if total is not None and total <= position.width * position.height:
        totalled = replace(position, mines=total)
        if totalled.count(MINE + BLUNDER) or fits(totalled):
            return replace(totalled, mines_assumed=assumed)
    return position


def shows_a_pause(image: Image) -> bool:
    """Says whether a notice near the picture's middle stands in place of the board."""
    x, y = image.shape[1] // 2, image.shape[0] // 2
    boxes = _nearest(find_lines(image), Box(x, y, x, y))
    return any(_PAUSED.search(read_line(image, box).words) for box in boxes)


class Display:
    """The lines of text nearest to a board, on any side of it."""

    def __init__(self, image: Image, lattice: Lattice) -> None:
        box, pitch = lattice.box, lattice.pitch
        above, beside = round(max(4.5 * pitch, 110)), round(max(5 * pitch, 200))
        area = Box(box.left - beside, box.top - above, box.right + beside, box.bottom + above)
        area = area.overlap(Box(0, 0, image.shape[1], image.shape[0]))
        self._patch, self._board = cropped(image, area), box.moved(-area.left, -area.top)
        self._lines = [
            read_line(self._patch, each) for each in _lines_near(self._patch, self._board)
        ]

    @property
    def mentions_mines(self) -> bool:
        return self._says(_MINES)

    @property
    def says_paused(self) -> bool:
        return self._says(_PAUSED) or self._says(_RESUME)

    def _says(self, words: re.Pattern[str]) -> bool:
        lines = (line.words.replace(" ", "").replace("0", "o") for line in self._lines)
        return any(map(words.search, lines))

    @property
    def result(self) -> State:
        """Gives what its words say of the game."""
        return "won" if self._says(_WON) else "lost" if self._says(_LOST) else "playing"

    def with_total(self, position: Position) -> Position:
        """Gives the position with its total, if one can be found.

        A wrong total is worse than none, and a clock looks just like a counter. So a total is
        stated only if nothing in view rivals it, and a standard one assumed only if nothing in view
        contradicts it.
        """
        if total := self._from_a_fraction(position):
            return with_total(position, total)
        if position.count(MINE + BLUNDER):
            return position
        usual, flags = standard_total(position.width, position.height), position.count(FLAG)
        whole = (line for line in self._lines if not _is_a_fragment(line, self._lines))
        numbers = [number for line in whole for number in _numbers_in(line)]
        likely = [n for n in numbers if is_plausible(int(n.text) + flags, position)]
        totals = {int(number.text) + flags for number in likely}
        if counter := self._counter(numbers, likely):
            # Words may give the total, or what is left of it; LED digits give what is left.
            counts_down = not flags or counter.text[0] == "0" or _LEFT.search(counter.line.words)
            clear = (
                counter.sure
                and not position.doubtful
                and self._reads_again(counter.line, counter.text)
            )
            if int(counter.text) + flags == usual or (counts_down and clear):
                return with_total(position, int(counter.text) + flags)
            totals = {int(counter.text)}
        return with_total(position, usual if usual in totals or not totals else None, assumed=True)

    def _from_a_fraction(self, position: Position) -> int | None:
        flags = position.count(FLAG)
        marked = range(flags, flags + position.count(QUESTION) + len(position.doubtful) + 1)
        for line in self._lines:
            for match in _FRACTION.finditer(line.text):
                shown, total = int(match[1]), int(match[2])
                agrees = shown in marked or total - shown in marked or position.state == "lost"
                sure = min(line.confidence[slice(*match.span(2))]) >= _SURE
                if agrees and is_plausible(total, position):
                    return total if sure or self._reads_again(line, match[0]) else None
        return None

    def _counter(self, numbers: list[_Number], likely: list[_Number]) -> _Number | None:
        """Gives the only likely number that is called mines, or is just above the board."""
        board = self._board
        above = [
            n
            for n in numbers
            if n.line.box.bottom <= board.top and board.left - 20 < n.x < board.right
        ]
        nearest = max((number.line.box.top for number in above), default=0)
        row = [number for number in above if number.line.box.bottom > nearest]
        named = [number for number in likely if _MINES.search(number.line.words)]
        choices = named or [number for number in likely if number in row]
        if len({int(number.text) for number in choices}) != 1:
            return None
        # Games put the clock on either side. If it was not seen, this might be it.
        counter = max(choices, key=lambda number: number.sure)
        beside_a_clock = any(n.sure and abs(n.x - counter.x) > 2 * n.line.box.height for n in row)
        on_the_left = counter.x < board.centre.x and len(counter.text) > 1
        return counter if named or beside_a_clock or on_the_left else None

    def _reads_again(self, line: Line, text: str) -> bool:
        """Says whether the same signs come out of a looser crop."""
        again = read_line(self._patch, line.box, margin=0.26).text
        return text.replace(" ", "") in again.replace(" ", "")


def _lines_near(patch: Image, board: Box) -> list[Box]:
    height, width = patch.shape[:2]
    strips = (
        Box(0, 0, width, board.top),
        Box(0, board.bottom, width, height),
        Box(0, 0, board.left, height),
        Box(board.right, 0, width, height),
    )
    boxes = {
        box.moved(strip.left, strip.top)
        for strip in strips
        if not strip.empty
        for box in find_lines(cropped(patch, strip))
        # One that the strip's edge cuts may have lost a digit.
        if box.left > 0 and box.right < strip.width
    }
    return _nearest(boxes, board)


def _nearest(boxes: Iterable[Box], board: Box) -> list[Box]:
    def distance(box: Box) -> tuple[int, Box]:
        gap = box.overlap(board)
        return max(-gap.width, 0) + max(-gap.height, 0), box

    return sorted(boxes, key=distance)[:_MOST_LINES]


def _is_a_fragment(line: Line, lines: list[Line]) -> bool:
    """Says whether it is just the upper or lower segments of LED digits that were read whole."""
    return any(
        other.text.isdigit()
        and min(other.confidence) >= _SURE
        and other.box.holds(line.box.centre)
        and line.box.height < 0.7 * other.box.height
        for other in lines
    )


def _numbers_in(line: Line) -> Iterator[_Number]:
    about_mines = _MINES.search(line.words) or _LEFT.search(line.words)
    if sum(map(str.isalpha, line.words)) >= _PROSE and not about_mines:
        return
    for match in _LONE_NUMBER.finditer(line.text):
        span = slice(*match.span())
        x = sum(line.xs[span]) / len(match[0])
        if not _SOMETHING_ELSE.search(line.words[: match.start()]):
            yield _Number(match[0], x, line, min(line.confidence[span]) >= _SURE)


def is_plausible(total: int, position: Position) -> bool:
    return _DENSITIES[0] <= total / (position.width * position.height) <= _DENSITIES[1]
