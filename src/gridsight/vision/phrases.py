"""Finds short phrases of words, such as a button's label or a banner, and spells them."""

import re
from collections import defaultdict
from functools import reduce

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision.images import cropped, whole
from gridsight.vision.numerals import read_line

_SHORTEST, _TALLEST = 6, 120
_LEAST_ASPECT, _MOST_ASPECT = 1.3, 30
_WORD_SPACE = 1.05
"""The widest gap within a phrase, as a share of its height."""
_LEAST_HEIGHT_RATIO = 0.45
"""A small letter is at least this tall beside a line that has both capitals and tails."""
_EDGE, _MARGIN = 40, 0.07
_FEWEST_LETTERS, _MOST_LETTERS = 4, 14
_BAND, _ROWS_TRIED = 8, 4
"""A letter is tried only on the last few rows that cross its band of so many pixels."""
_DIGITS_FOR_LETTERS = str.maketrans("019", "olg")


def find_phrases(image: Image) -> list[Box]:
    """Gives the boxes of rows of letters. Unlike digits, letters differ in height."""
    rows = _rows_of(_marks_in(image))
    return [row for row in rows if _LEAST_ASPECT < row.width / row.height < _MOST_ASPECT]


def _marks_in(image: Image) -> list[Box]:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    outlines = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE
    stats = cv2.connectedComponentsWithStats(outlines.astype(np.uint8), connectivity=8)[2][1:]
    left, top, width, height = stats[:, :4].T
    letters = (height >= _SHORTEST) & (height <= _TALLEST) & (width <= 12 * height)
    marks = np.stack([left, top, left + width, top + height], axis=1)[letters]
    return sorted(map(Box._make, marks.tolist()))


def _rows_of(marks: list[Box]) -> list[Box]:
    rows: list[Box] = []
    rows_at: dict[int, list[int]] = defaultdict(list)
    for mark in marks:
        band = (mark.top + mark.bottom) // 2 // _BAND
        near = reversed(rows_at[band][-_ROWS_TRIED:])
        index = next((each for each in near if _continues(rows[each], mark)), len(rows))
        rows[index : index + 1] = [_around(rows[index], mark) if index < len(rows) else mark]
        for band in range(mark.top // _BAND, mark.bottom // _BAND + 1):
            if index not in rows_at[band][-_ROWS_TRIED:]:
                rows_at[band].append(index)
    return rows


def _continues(row: Box, mark: Box) -> bool:
    shorter, taller = sorted((row.height, mark.height))
    if mark.left - row.right > _WORD_SPACE * taller or shorter < _LEAST_HEIGHT_RATIO * taller:
        return False
    # The edge of a button lies around its label, and is no part of it.
    frames_it = row.grown(-2).overlap(mark) == mark
    return row.overlap(mark).height > 0.6 * shorter and not frames_it


def _around(first: Box, second: Box) -> Box:
    return Box(*map(min, first[:2], second[:2]), *map(max, first[2:], second[2:]))


def spell(image: Image, box: Box) -> str:
    """Gives the phrase in small letters. A digit that stands among letters is taken for one."""
    words = read_line(image, box, _MARGIN).words.replace("~", "")
    return re.sub(r"(?<=[a-z])[019]|[019](?=[a-z])", _as_letter, words)


def spell_plate(image: Image, plate: Box) -> str:
    """Gives the label of a button whose letters are spread out, or set in two lines."""
    patch = cropped(image, plate)
    inside = whole(patch).grown(-2)
    parts = [mark for mark in _marks_in(patch) if inside.overlap(mark) == mark]
    # The hole of a large letter is a mark of its own.
    marks = [one for one in parts if sum(other.overlap(one) == one for other in parts) == 1]
    if not _FEWEST_LETTERS <= len(marks) <= _MOST_LETTERS:
        return ""
    first = min(marks, key=lambda mark: mark.top)
    upper = [mark for mark in marks if mark.centre.y < first.bottom]
    lines = [line for line in (upper, [mark for mark in marks if mark not in upper]) if line]
    height = max(reduce(_around, line).height for line in lines)
    letters = []
    for line in lines:
        top = reduce(_around, line).top
        boxes = (Box(mark.left, top - 2, mark.right, top + height + 2) for mark in line)
        letters += [cropped(patch, box) for box in boxes]
    strip = cv2.copyMakeBorder(np.hstack(letters), 0, 0, height, height, cv2.BORDER_REPLICATE)
    strip[:, :height] = strip[:, -height:] = np.median(patch, axis=(0, 1))
    return spell(np.asarray(strip, np.uint8), Box(height, 2, strip.shape[1] - height, height + 2))


def _as_letter(digit: re.Match[str]) -> str:
    return digit[0].translate(_DIGITS_FOR_LETTERS)
