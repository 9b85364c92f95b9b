"""Boards of other games, which have a pitch and an edge but are neither of ours."""

from random import Random

import cv2
import numpy as np

from training import artwork, icons, paint
from training.glyphs import any_font, text_mask
from training.paint import Picture


def any_puzzle(rng: Random, columns: int, rows: int, pitch: int) -> Picture:
    paper = rng.choice(
        [paint.grey(255), paint.grey(rng.uniform(200, 240)), paint.surface_colour(rng)]
    )
    picture = paint.flat(rows * pitch, columns * pitch, paper)
    cells = [(x * pitch, y * pitch) for y in range(rows) for x in range(columns)]
    painters = [_chess, _tracks, _tracks, _keys, _crossword, _sudoku, _gallery, _pegs, _regions]
    painter = rng.choice(painters)
    painter(rng, picture, cells, pitch, paper)
    return picture


Corners = list[tuple[int, int]]


def _rule(rng: Random, picture: Picture, pitch: int, paper: paint.Colour) -> None:
    picture[::pitch] = picture[:, ::pitch] = paint.shade(paper, -rng.uniform(20, 200))


def _write(rng: Random, picture: Picture, cells: Corners, pitch: int, texts: list[str]) -> None:
    font, size = any_font(rng), round(pitch * rng.uniform(0.4, 0.75))
    ink = paint.ink_on(rng, picture[pitch // 2, pitch // 2])
    for (x, y), text in zip(cells, texts, strict=False):
        mask = text_mask(font, text, size)
        paint.stamp(
            picture, mask, ink, x + (pitch - mask.shape[1]) // 2, y + (pitch - len(mask)) // 2
        )


def _chess(rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour) -> None:
    dark = paint.shade(paper, -rng.uniform(55, 160))
    for x, y in cells:
        if (x + y) // pitch % 2:
            picture[y : y + pitch, x : x + pitch] = dark
    _pegs(rng, picture, rng.sample(cells, rng.randrange(len(cells) // 2)), pitch, paper)


def _pegs(rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour) -> None:
    """Draws men of one or two colours."""
    shape = rng.choice(
        [
            icons.disc(0.5, 0.5, 0.42),
            artwork.layers(artwork.pick(rng, "other", "game-icons")[0], paper)[0][0],
        ]
    )
    men = [paint.ink_on(rng, paper) for _ in range(2)]
    for x, y in cells:
        if rng.random() < 0.8:
            icons.draw(picture, [(shape, rng.choice(men))], x + 1, y + 1, pitch - 2, False)


def _tracks(rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour) -> None:
    """Draws walls, wires, diagonals or dots, as pencil puzzles have."""
    if rng.random() < 0.8:
        _rule(rng, picture, pitch, paper)
    ink, weight = paint.ink_on(rng, paper).tolist(), rng.randint(2, pitch // 6 + 2)
    shift = rng.choice([0, pitch // 2])
    steps = rng.choice([[(0, 1), (1, 0)], [(0, 1), (1, 0)], [(1, 1), (1, -1)], [(0, 0)]])
    share = rng.uniform(0.4, 1)
    for x, y in cells:
        if rng.random() < share:
            across, down = rng.choice(steps)
            start = (x + shift, y + shift)
            cv2.line(
                picture, start, (start[0] + across * pitch, start[1] + down * pitch), ink, weight
            )
    if rng.random() < 0.4:
        _write(rng, picture, rng.sample(cells, len(cells) // 3), pitch, rng.choices("01234", k=99))


def _keys(rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour) -> None:
    """Draws a keypad, a character map, a calendar or a sliding puzzle."""
    _rule(rng, picture, pitch, paper)
    letters = [chr(code) for code in range(33, 127)] * 2
    numbers = [str(number) for number in range(1, len(cells) + 1)]
    texts = rng.choice([letters[rng.randrange(40) :], numbers])
    _write(
        rng, picture, cells, pitch, rng.sample(texts, len(texts)) if rng.random() < 0.5 else texts
    )


def _crossword(
    rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour
) -> None:
    _rule(rng, picture, pitch, paper)
    _write(rng, picture, cells, pitch, rng.choices("ABCDEEGHIKLMNOPRSTUVW", k=len(cells)))
    for x, y in rng.sample(cells, len(cells) // rng.choice([5, 99])):
        picture[y : y + pitch, x : x + pitch] = 0


def _sudoku(rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour) -> None:
    """Draws blocks with heavy borders, as Sudoku and nonograms have."""
    _rule(rng, picture, pitch, paper)
    block = rng.choice([3, 3, 5])
    for shift in range(pitch // 12 + 2):
        picture[shift :: block * pitch] = picture[:, shift :: block * pitch] = 0
    given = rng.sample(cells, round(len(cells) * rng.uniform(0.25, 1))) if block == 3 else []
    _write(rng, picture, given, pitch, rng.choices("123456789", k=len(cells)))


def _regions(
    rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour
) -> None:
    """Draws squares of a few colours that merge where they match, as flood-fill puzzles do."""
    colours = np.array([paint.hsv(rng.random(), rng.uniform(0.5, 1), 1) for _ in range(6)])
    kinds = np.reshape(rng.choices(range(6), k=len(cells)), (len(picture) // pitch, -1))
    kinds = kinds.repeat(pitch, axis=0).repeat(pitch, axis=1).astype(np.uint8)
    picture[:] = colours[kinds]
    pen = np.ones([rng.randint(2, 3)] * 2, np.uint8)
    picture[cv2.morphologyEx(kinds, cv2.MORPH_GRADIENT, pen) > 0] = rng.choice([0, 0, 220])


def _gallery(
    rng: Random, picture: Picture, cells: Corners, pitch: int, paper: paint.Colour
) -> None:
    """Draws icons that are all different, or all one."""
    stock = artwork.pick(rng, "other", count=rng.choice([1, 60, 60]))
    side, ink = round(pitch * rng.uniform(0.5, 0.9)), paint.ink_on(rng, paper)
    for index, (x, y) in enumerate(cells):
        icons.draw(
            picture, artwork.layers(stock[index % len(stock)], ink), x + 1, y + 1, side, False
        )
