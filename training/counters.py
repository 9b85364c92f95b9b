"""Lines of text such as a game shows beside its board: LED digits, totals, clocks, words."""

from random import Random

import cv2
import numpy as np

from gridsight.vision.numerals import ALPHABET, COLUMN_STEP, GAP, LINE_HEIGHT, OTHER
from training import icons, paint
from training.damage import photographed
from training.glyphs import any_font, letter_mask
from training.paint import Mask, Picture

UNLABELLED = -1
_WIDTH = 96
_SEGMENTS = (
    "abcdef",
    "bc",
    "abdeg",
    "abcdg",
    "bcfg",
    "acdfg",
    "acdefg",
    "abc",
    "abcdefg",
    "abcdfg",
)
_WORDS = [
    "Mines:",
    "Marked:",
    "Time:",
    "Flags",
    "Score",
    "Bombs",
    "Hard",
    "Easy",
    "Game",
    "Help",
    "left",
    "remaining",
    "You",
    "win!",
    "won",
    "lose",
    "lost",
    "over",
    "Congratulations",
    "Victory",
    "paused",
    "Minesweeper",
    "Level",
    "Moves",
    "New",
    "Play",
    "again",
    "Restart",
    "Best",
]
_LETTERS = "abcdeefghiijklmnoopqrsstuvwxyzABCDEFGHIKLMNOPRSTUVWYZ[]().,%!"

Line = tuple[Picture, list[tuple[str, float, float]], tuple[int, int]]
"""The picture; each sign with its left and right; the top and bottom of the digits."""


def _number(rng: Random) -> str:
    digits = str(rng.randrange(10 ** rng.randint(1, 3)))
    return digits.zfill(3) if rng.random() < 0.25 else digits


def _phrase(rng: Random) -> str:
    slash = rng.choice(["/", "/", " / "])
    return rng.choice(
        [
            *[_number(rng)] * 2,
            *[_number(rng) + slash + _number(rng)] * 2,
            f"{rng.randrange(60):0{rng.randint(1, 2)}}:{rng.randrange(60):02}",
            rng.choice(["-", "", "["]) + _number(rng) + rng.choice(["", "]", ".5"]),
            *[rng.choice([str, str, str.upper, str.lower])(rng.choice(_WORDS))] * 2,
            *["".join(rng.choices(_LETTERS, k=rng.randint(2, 7)))] * 2,
        ]
    )


def _text_line(rng: Random) -> Line:
    font, size = any_font(rng), rng.choice([11, 12, 13, 14, 16, 20, 28])
    paper = rng.choice([paint.surface_colour(rng), paint.grey(rng.uniform(215, 255))])
    picture, ink = paint.flat(3 * size, 14 * size, paper), paint.ink_on(rng, paper)
    left, signs = rng.uniform(0.2, 2.5) * size, []
    if left > 1.6 * size:
        icon = rng.choice([icons.flag(rng, paper), icons.mine(rng, paper), icons.doodle(rng)])
        icons.draw(picture, icon, round(left - 1.6 * size), size - 1, round(1.3 * size), False)
        signs.append((OTHER, left - 1.5 * size, left - 0.4 * size))
    for sign in " ".join(_phrase(rng) for _ in range(rng.randint(1, 3))):
        mask, advance = letter_mask(font, sign, size)
        paint.stamp(picture, mask, ink, round(left) - size // 2, size // 2)
        if sign != " ":
            signs.append(
                (
                    sign.lower() if sign.lower() in ALPHABET else OTHER,
                    round(left),
                    round(left) + advance,
                )
            )
        left += advance
    rows = np.flatnonzero(letter_mask(font, "8", size)[0].max(axis=1) > 0.2) + size // 2
    return picture, signs, (rows[0], rows[-1] + 1)


def _segment_masks(rng: Random) -> dict[str, Mask]:
    """Seven segments on the icon canvas, from hairlines to wedges that nearly meet."""
    thick, gap = rng.uniform(0.1, 0.32), rng.uniform(0, 0.04)
    flat, wedge = thick * rng.uniform(0.45, 0.6), rng.random() < 0.65
    tip = 0 if wedge else 0.5

    def upright(top: float, low: float, upper: bool) -> Mask:
        above, below = (flat, flat / 2) if upper else (flat / 2, flat)
        ends = [(thick * tip, top + gap), (thick, top + above + gap), (thick, low - below - gap)]
        return icons.polygon(
            [*ends, (thick * tip, low - gap), (0, low - below * tip), (0, top + above * tip)]
        )

    edge = 2 * gap + thick * tip
    top = icons.polygon([(edge, 0), (1 - edge, 0), (1 - thick - gap, flat), (thick + gap, flat)])
    half = [(edge + 0.04, 0.5), (thick + gap, 0.5 - flat / 2), (1 - thick - gap, 0.5 - flat / 2)]
    middle = icons.polygon(half + [(1 - x, 1 - y) for x, y in half])
    high, low = upright(0.02, 0.5, True), upright(0.5, 0.98, False)
    masks = [top, high[:, ::-1], low[:, ::-1], top[::-1], low, high, middle]
    return dict(zip("abcdefg", map(np.ascontiguousarray, masks), strict=True))


def _led_line(rng: Random) -> Line:
    height = rng.choice([15, 18, 21, 21, 24, 30, 36])
    width, crisp = round(height * rng.uniform(0.45, 0.62)), rng.random() < 0.5
    step, rim = width + rng.randint(1, max(2, height // 6)), rng.randint(1, max(2, height // 8))
    text = rng.choice(["-", *[str(rng.randrange(10))] * 8, "0", "0", "0"])
    text += "".join(rng.choices("0123456789", k=rng.choice([1, 2, 2, 2, 3])))
    dark = paint.grey(rng.choice([0, 0, rng.uniform(0, 35)]))
    lit = rng.choice([paint.red(rng)] * 3 + [paint.hsv(rng.random(), 1, rng.uniform(0.6, 1))])
    ghost = dark + (lit - dark) * rng.choice([0, rng.uniform(0.1, 0.35), rng.uniform(0.2, 0.5)])
    picture = paint.flat(
        3 * height, 8 * height, rng.choice([dark, *[paint.surface_colour(rng)] * 4])
    )
    left, signs = round(height * rng.uniform(0.2, 1.5)), []
    panel = (
        left - rim,
        height - rim,
        left + step * (len(text) - 1) + width + rim,
        2 * height + rim,
    )
    paint.fill(
        picture, (panel[0] - 1, panel[1] - 1, panel[2] + 1, panel[3] + 1), paint.any_colour(rng)
    )
    paint.fill(picture, panel, dark)
    segments = {k: icons.scaled(m, width, height, crisp) for k, m in _segment_masks(rng).items()}
    dots = np.indices((height, width)).sum(axis=0) % 2 if rng.random() < 0.3 else 1
    for sign in text:
        for name, mask in segments.items():
            on = name in ("g" if sign == "-" else _SEGMENTS[int(sign)])
            paint.stamp(picture, mask if on else mask * dots, lit if on else ghost, left, height)
        signs.append((sign, left, left + width))
        left += step
    return picture, signs, (height, 2 * height)


def counter_example(rng: Random) -> tuple[np.ndarray, np.ndarray]:
    picture, signs, (top, bottom) = (_led_line if rng.random() < 0.25 else _text_line)(rng)
    height = bottom - top
    top, bottom = top - height * rng.uniform(0.04, 0.5), bottom + height * rng.uniform(0.04, 0.5)
    strip = photographed(rng, picture[max(round(top), 0) : round(bottom)])
    zoom = LINE_HEIGHT / len(strip) * rng.uniform(0.9, 1.15)
    size = (max(_WIDTH, round(strip.shape[1] * zoom)), LINE_HEIGHT)
    zoom = size[0] / strip.shape[1]
    strip = cv2.resize(strip, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    columns = (np.arange(_WIDTH // COLUMN_STEP) + 0.5) * COLUMN_STEP
    labels = np.full(len(columns), ALPHABET.index(GAP), np.int8)
    for sign, left, right in signs:
        off_centre, half = abs(columns - (left + right) / 2 * zoom), (right - left) / 2 * zoom
        core = half if sign == OTHER and half > 5 else max(1.1, 0.3 * half)
        cut_off = right * zoom > _WIDTH
        labels[off_centre < (half if cut_off else min(core + 1.2, half))] = UNLABELLED
        if not cut_off:
            labels[off_centre <= core] = ALPHABET.index(sign)
    return strip[:, :_WIDTH], labels
