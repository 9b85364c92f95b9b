"""Works out the mine total from the counter beside the board."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.minesweeper.position import FLAG, QUESTION, Position
from gridsight.minesweeper.solver.analysis import fits
from gridsight.vision.images import cropped
from gridsight.vision.lattice import Lattice
from gridsight.vision.numerals import Line, find_lines, read_line

_MOST_LINES = 24
_SURE = 0.9
_DENSITIES = (0.05, 0.45)

_FRACTION = re.compile(r"(?<![\d/])(\d+) ?/ ?(\d+)(?![\d/:])")
_LONE_NUMBER = re.compile(r"(?<![\d/-])(?<!\d:)(?<!/ )-?\d+(?! ?/|[\d:])")


class _Number(NamedTuple):
    text: str
    x: float
    line: Line
    sure: bool


def counted_total(
    image: Image, lattice: Lattice, position: Position, usual: int | None
) -> int | None:
    """The total that a counter shows, or None. A wrong total is worse than none, and a clock
    looks just like a counter, so a bare number must agree with `usual` or have no rival."""
    area = _surroundings(lattice).overlap(Box(0, 0, image.shape[1], image.shape[0]))
    patch, board = cropped(image, area), lattice.box.moved(-area.left, -area.top)
    lines = [read_line(patch, box) for box in _lines_near(patch, board)]
    flags = position.count(FLAG)
    for line in lines:
        for match in _FRACTION.finditer(line.text):
            shown, total = int(match[1]), int(match[2])
            marked = range(flags, flags + position.count(QUESTION) + len(position.doubtful) + 1)
            agrees = shown in marked or total - shown in marked or position.state == "lost"
            sure = min(line.confidence[slice(*match.span(2))]) >= _SURE
            if agrees and _is_plausible(total, position):
                return total if sure or _reads_again(patch, line, match[0]) else None
    numbers = [number for line in lines for number in _numbers_in(line)]
    if any(int(number.text) + flags == usual for number in numbers):
        return usual
    if position.state == "lost" or position.doubtful:
        return None
    counter = _likely_counter(numbers, board, flags, position)
    if counter and counter.sure and _reads_again(patch, counter.line, counter.text):
        return int(counter.text) + flags
    return None


def _surroundings(lattice: Lattice) -> Box:
    box, pitch = lattice.box, lattice.pitch
    above, beside = round(max(4.5 * pitch, 110)), round(max(5 * pitch, 200))
    return Box(box.left - beside, box.top - above, box.right + beside, box.bottom + above)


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

    def distance(box: Box) -> tuple[int, Box]:
        gap = box.overlap(board)
        return max(-gap.width, 0) + max(-gap.height, 0), box

    return sorted(boxes, key=distance)[:_MOST_LINES]


def _numbers_in(line: Line) -> Iterator[_Number]:
    for match in _LONE_NUMBER.finditer(line.text):
        span = slice(*match.span())
        x = sum(line.xs[span]) / len(match[0])
        yield _Number(match[0], x, line, min(line.confidence[span]) >= _SURE)


def _is_plausible(total: int, position: Position) -> bool:
    return _DENSITIES[0] <= total / (position.width * position.height) <= _DENSITIES[1]


def _likely_counter(
    numbers: list[_Number], board: Box, flags: int, position: Position
) -> _Number | None:
    """In the nearest row of numbers above the board, the only one that can be the counter."""
    above = [
        n for n in numbers if n.line.box.bottom <= board.top and board.left - 20 < n.x < board.right
    ]
    if not above:
        return None
    nearest = max(number.line.box.top for number in above)
    row = [number for number in above if number.line.box.bottom > nearest]
    likely = [n for n in row if _is_plausible(int(n.text) + flags, position)]
    likely = [n for n in likely if fits(replace(position, mines=int(n.text) + flags))]
    if len({int(number.text) for number in likely}) != 1:
        return None
    # Games put the clock on either side. If it was not seen, this might be it.
    counter = max(likely, key=lambda number: number.sure)
    beside_a_clock = any(n.sure and abs(n.x - counter.x) > 2 * n.line.box.height for n in row)
    on_the_left = counter.x < board.centre.x and len(counter.text) > 1
    return counter if beside_a_clock or on_the_left else None


def _reads_again(patch: Image, line: Line, text: str) -> bool:
    """Whether the same signs come out of a looser crop."""
    return text.replace(" ", "") in read_line(patch, line.box, margin=0.26).text.replace(" ", "")
