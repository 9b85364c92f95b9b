"""Reads the score: of the numbers beside the board, the largest that has grown."""

import re
from typing import NamedTuple

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision.numerals import MARGIN, OTHER, Line, find_lines, read_line

_NUMBER = re.compile(rf"(?<!\d)(?<!\d[:/])(\d{{1,3}}(?:[ {OTHER}]\d{{3}})+|\d+)(?!\d|[:/]\d)")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){OTHER}+(?=\d)")
_SURE = 0.7


class Number(NamedTuple):
    value: int
    box: Box


def numbers_beside(image: Image, board: Box, margin: float = MARGIN) -> list[Number]:
    """Gives the numbers that are not on the board, and are no clocks."""
    boxes = [box for box in find_lines(image) if not board.holds(box.centre)]
    lines = (_without_phantoms(read_line(image, box, margin)) for box in boxes)
    return [number for line in lines for number in _numbers_in(line)]


def _without_phantoms(line: Line) -> Line:
    """Drops letters for which there is no room, since the space beside a 1 can pass for one."""
    for gap in reversed(list(_BETWEEN_DIGITS.finditer(line.text))):
        start, end = gap.span()
        if line.xs[end] - line.xs[start - 1] <= line.box.height:
            text, words, confidence, xs, box = line
            confidence, xs = confidence[:start] + confidence[end:], xs[:start] + xs[end:]
            line = Line(text[:start] + text[end:], words[:start] + words[end:], confidence, xs, box)
    return line


def _numbers_in(line: Line) -> list[Number]:
    numbers, reach = [], line.box.height // 2
    for found in _NUMBER.finditer(line.text):
        digits = [at for at in range(*found.span()) if line.text[at].isdigit()]
        if min(line.confidence[at] for at in digits) > _SURE:
            left, right = round(line.xs[digits[0]]) - reach, round(line.xs[digits[-1]]) + reach
            value = int("".join(line.text[at] for at in digits))
            numbers.append(Number(value, Box(left, line.box.top, right, line.box.bottom)))
    return numbers


def grown_score(before: list[Number], after: list[Number]) -> int | None:
    def earlier(number: Number) -> list[int]:
        return [old.value for old in before if not old.box.overlap(number.box).empty]

    grown = [new.value for new in after if new.value > max(earlier(new), default=new.value)]
    return max(grown, default=None)
