"""What else is on a desktop: text, tables, icons, panels. None of it is a board."""

from collections.abc import Callable
from functools import cache
from random import Random

import numpy as np

from training import icons, paint
from training.glyphs import any_font, text_mask
from training.paint import Mask, Picture

_LETTERS = "aaabcdeeeefghiiklmnnoooprrssttuvwyAEGMNPST0123456789.:/-"


@cache
def _lettering(style: int) -> tuple[int, list[Mask]]:
    """A line height and some words; a fixed stock, since drawing text is slow."""
    rng = Random(style)
    font, size = any_font(rng), rng.choice([9, 10, 11, 12, 13, 14, 16, 20, 28])
    words = ["".join(rng.choices(_LETTERS, k=rng.randint(2, 8))) for _ in range(24)]
    words += [str(rng.randint(10, 10 ** rng.randint(2, 4))) for _ in range(8)]
    return size, [text_mask(font, word, size) for word in words]


def any_lettering(rng: Random) -> tuple[int, list[Mask]]:
    return _lettering(rng.randrange(200))


def _paper(rng: Random, height: int, width: int) -> tuple[Picture, paint.Colour]:
    colour = rng.choice([paint.grey(255), paint.grey(0), *[paint.surface_colour(rng)] * 3])
    return paint.flat(height, width, colour), colour


def plain(rng: Random, height: int, width: int, pitch: int) -> Picture:
    return _paper(rng, height, width)[0]


def wallpaper(rng: Random, height: int, width: int, pitch: int) -> Picture:
    picture = _paper(rng, height, width)[0]
    for knots in rng.sample([2, 3, 6, 15, 40], 2):
        picture += rng.uniform(5, 60) * paint.smooth_noise(rng, height, width, knots)
    return picture


def prose(rng: Random, height: int, width: int, pitch: int) -> Picture:
    picture, paper = _paper(rng, height, width)
    (size, words), ink = any_lettering(rng), paint.ink_on(rng, paper)
    step = pitch if size < pitch < 2 * size else round(size * rng.uniform(1.1, 1.7))
    spaced = [np.pad(w, ((2 * size - len(w), 0), (0, size // 2))) for w in rng.sample(words, 16)]
    for top in range(rng.randrange(step), height, step)[:30]:
        mask = np.hstack(rng.sample(spaced, 12))[:, : rng.randint(width // 3, width * 2)]
        paint.stamp(picture, mask, ink, 2, top - size)
    return picture


def terminal(rng: Random, height: int, width: int, pitch: int) -> Picture:
    """Monospaced text, whose columns line up as tiles do."""
    picture, paper = _paper(rng, height, width)
    rows = max(8, pitch // rng.choice([1, 1, 2]))
    columns, font = max(4, rows // 2), any_font(rng)
    stock = [
        np.pad(icons.scaled(text_mask(font, sign), columns - 1, rows * 2 // 3, False), (0, 1))
        for sign in rng.sample("abcdehkmnosx12358#", 8)
    ]
    stock += [stock[0] * 0] * 2
    ink = paint.ink_on(rng, paper)
    for top in range(0, height, rows):
        line = np.hstack(rng.choices(stock, k=rng.randint(1, 2 * width // columns + 1)))
        paint.stamp(picture, line, ink, 0, top + 2)
    return picture


def spreadsheet(rng: Random, height: int, width: int, pitch: int) -> Picture:
    """Wide cells with words, or square ones with the many-digit numbers of a calendar."""
    picture, paper = _paper(rng, height, width)
    calendar = rng.random() < 0.4
    wide = pitch if calendar else round(pitch * rng.choice([2, 3, 4, rng.uniform(2, 5)]))
    if not calendar or rng.random() < 0.6:
        rule = paint.shade(paper, -rng.uniform(20, 90))
        picture[::pitch], picture[:, ::wide] = rule, rule
    words, ink = any_lettering(rng)[1], paint.ink_on(rng, paper)
    tall = max(5, round(pitch * rng.uniform(0.3, 0.55)))
    stock = [
        icons.scaled(word, min(wide * 3 // 4, tall * word.shape[1] // len(word)), tall, False)
        for word in (words[-8:] if calendar else words[:12])
    ]
    share = 1 if calendar else rng.random()
    for top in range(0, height, pitch):
        for left in range(0, width, wide):
            if rng.random() < share:
                paint.stamp(picture, rng.choice(stock), ink, left + 3, top + (pitch - tall) // 2)
    return picture


def icon_grid(rng: Random, height: int, width: int, pitch: int) -> Picture:
    picture, paper = _paper(rng, height, width)
    side, stock = round(pitch * rng.uniform(0.5, 0.85)), []
    for _ in range(12):
        stock.append(paint.flat(side, side, paper))
        icons.draw(stock[-1], icons.doodle(rng), 0, 0, side, False)
    for top in range(0, height, pitch):
        for left in range(0, width, pitch):
            paint.paste(picture, rng.choice(stock), left + 2, top + 2)
    return picture


def panels(rng: Random, height: int, width: int, pitch: int) -> Picture:
    picture, paper = _paper(rng, height, width)
    for _ in range(rng.randint(2, 14)):
        button(rng, picture, rng.randrange(width), rng.randrange(height), pitch, paper)
    return picture


def button(
    rng: Random, picture: Picture, left: int, top: int, pitch: int, paper: paint.Colour
) -> None:
    right, bottom = left + pitch * rng.uniform(1.2, 5), top + pitch * rng.uniform(0.7, 2.2)
    face = rng.choice([paper, paint.shade(paper, 15), paint.surface_colour(rng)])
    paint.fill(picture, (left, top, right, bottom), paint.shade(paper, -rng.uniform(20, 90)))
    paint.fill(picture, (left + 1, top + 1, right - 1, bottom - 1), face)
    word = rng.choice(any_lettering(rng)[1])
    middle = round((top + bottom - len(word)) / 2)
    paint.stamp(picture, word, paint.ink_on(rng, face), left + 4, middle)


Painter = Callable[[Random, int, int, int], Picture]
PAINTERS: list[Painter] = [plain, wallpaper, panels, prose, terminal, spreadsheet, icon_grid]


def anything(rng: Random, height: int, width: int, pitch: int, busy: bool = False) -> Picture:
    """One kind of clutter. What repeats does so at `pitch`, to be as like a board as it can."""
    weights = [0, 1, 1, 3, 3, 5, 3] if busy else [8, 3, 4, 2, 1, 1, 1]
    return rng.choices(PAINTERS, weights)[0](rng, height, width, pitch)
