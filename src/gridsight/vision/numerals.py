"""Finds short lines of text or LED digits, and reads the numbers and words in them."""

import itertools
import re
import string
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.vision import network
from gridsight.vision.features import softmax, tile_features
from gridsight.vision.images import cropped, resampled

GAP, OTHER = "_", "~"
_NUMERALS = GAP + OTHER + "0123456789/:-"
ALPHABET = _NUMERALS + string.ascii_lowercase
"""The network's classes. A capital is its small letter, and an icon is OTHER."""
LINE_HEIGHT = 24
COLUMN_STEP = 2
MARGIN = 0.18
"""The share of a line's height that is read above and below it."""

_WEIGHTS = Path(__file__).with_name("numerals.onnx")
_SPACE = 1.15
"""Digits further apart than this many line heights belong to two numbers."""
_SHORTEST, _TALLEST = 6, 110


class Line(NamedTuple):
    text: str
    """Its numerals, with OTHER for each letter."""
    words: str
    """The same with its letters, which are read less surely."""
    confidence: tuple[float, ...]
    xs: tuple[float, ...]
    """For each sign of `text`, as is `confidence`."""
    box: Box


def find_lines(image: Image) -> list[Box]:
    """Rows of small marks: by their edges, and by colour for an LED that touches its frame."""
    if min(image.shape[:2]) < _SHORTEST:
        return []
    blue, green, red = cv2.split(image)
    brightest = cv2.max(cv2.max(blue, green), red)
    vivid = cv2.subtract(brightest, cv2.min(cv2.min(blue, green), red)) > 90
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    outlines = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > 45
    glowing = cv2.morphologyEx(vivid.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((5, 1), np.uint8))
    return _joined(_marks(outlines)) + _joined(_marks(glowing > 0))


def _marks(mask: np.ndarray) -> list[Box]:
    stats = cv2.connectedComponentsWithStats(mask.astype(np.uint8), connectivity=8)[2][1:]
    return sorted(
        Box(left, top, left + width, top + height)
        for left, top, width, height, _ in stats.tolist()
        if _SHORTEST <= height <= _TALLEST and width <= 8 * height
    )


def _joined(marks: list[Box]) -> list[Box]:
    lines: list[Box] = []
    reachable: list[int] = []
    for mark in marks:
        reachable = [i for i in reachable if mark.left - lines[i].right < 1.1 * lines[i].height]
        for index in reachable:
            line = lines[index]
            top, bottom = min(line.top, mark.top), max(line.bottom, mark.bottom)
            if min(line.height, mark.height) > 0.62 * (bottom - top):
                lines[index] = Box(line.left, top, max(line.right, mark.right), bottom)
                break
        else:
            reachable.append(len(lines))
            lines.append(mark)
    return [line for line in lines if 0.4 * line.height < line.width < 40 * line.height]


def read_line(image: Image, box: Box, margin: float = MARGIN) -> Line:
    above, beside = round(margin * box.height), round(0.5 * box.height)
    around = Box(box.left - beside, box.top - above, box.right + beside, box.bottom + above)
    around = around.overlap(Box(0, 0, image.shape[1], image.shape[0]))
    patch = cropped(image, around)
    width = max(8, 4 * round(patch.shape[1] * LINE_HEIGHT / len(patch) / 4))
    strip = resampled(patch, width, LINE_HEIGHT)
    logits = network.run(_WEIGHTS, tile_features(strip[None]))[0, :, 0]
    chances = softmax(logits, axis=0)
    numerals = chances[: len(_NUMERALS)].copy()
    numerals[_NUMERALS.index(OTHER)] += chances[len(_NUMERALS) :].sum(axis=0)
    best = np.where(
        numerals.argmax(axis=0) == _NUMERALS.index(OTHER),
        _letters(chances),
        numerals.argmax(axis=0),
    )
    signs: list[tuple[str, float, float]] = []
    for index, run in itertools.groupby(range(len(best)), key=best.tolist().__getitem__):
        columns = list(run)
        x = around.left + (columns[0] + columns[-1] + 1) / 2 * around.width / len(best)
        if ALPHABET[index] != GAP:
            if signs and x - signs[-1][2] > _SPACE * box.height:
                signs.append((" ", 1.0, x))
            signs.append((ALPHABET[index], float(numerals[:, columns].max()), x))
    spelled, confidence, xs = zip(*signs, strict=True) if signs else ((), (), ())
    words = "".join(spelled)
    return Line(re.sub("[a-z]", OTHER, words), words, confidence, xs, box)


def _letters(chances: np.ndarray) -> np.ndarray:
    """Gives each column's likeliest class among the letters and OTHER."""
    return np.where(
        [[sign.isalpha() or sign == OTHER] for sign in ALPHABET[: len(chances)]], chances, 0
    ).argmax(axis=0)
