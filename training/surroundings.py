"""What stands around a board: a frame, a window, and headers and panels on the board's pitch."""

from random import Random

import numpy as np

from training import artwork, clutter, icons, paint
from training.glyphs import any_font, text_mask
from training.paint import Colour, Picture

Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


def grown(box: Edges, left: float, top: float, right: float, bottom: float) -> Edges:
    return round(box[0] - left), round(box[1] - top), round(box[2] + right), round(box[3] + bottom)


def draw_window(rng: Random, picture: Picture, board: Edges, pitch: int, paper: Colour) -> None:
    border = pitch * rng.choice(
        [0, rng.uniform(0, 1.2), rng.uniform(0.4, 1.1), rng.uniform(1, 4), 4]
    )
    header = border + pitch * rng.uniform(0.5, 3.5)
    side = border + rng.choice([0, 0, pitch * rng.uniform(1, 4)])
    window = grown(board, border, header, side, border + rng.choice([0, pitch]))
    _bevel(picture, window, rng.randint(1, 3), paper, rng.uniform(-60, 60))
    if rng.random() < 0.5:
        bar = (window[0], window[1] - pitch * rng.uniform(0.5, 1.5), window[2], window[1])
        paint.fill(picture, bar, paint.surface_colour(rng))
    for _ in range(rng.randint(0, 4)):
        left, top = rng.randint(board[0], board[2]), board[1] - round(pitch * rng.uniform(1.1, 3))
        if rng.random() < 0.5:
            clutter.button(rng, picture, left, top, pitch, paper)
        else:
            icons.draw(
                picture,
                _ornament(rng, paper),
                left,
                top,
                round(pitch * rng.uniform(0.6, 1.4)),
                False,
            )
    for _ in range(rng.randint(0, 3)):
        left, top = board[2] + round(pitch * rng.uniform(0.2, 1)), rng.randint(board[1], board[3])
        if rng.random() < 0.5:
            left, top = rng.randint(0, board[2]), board[3] + round(pitch * rng.uniform(0.2, 1))
        clutter.button(rng, picture, left, top, pitch, paper)


def draw_frame(rng: Random, picture: Picture, board: Edges, pitch: int, paper: Colour) -> None:
    for reach in sorted([rng.uniform(0.05, 1), rng.uniform(0.04, 0.25)], reverse=True):
        depth = max(1, round(pitch * min(reach, rng.uniform(0.04, 0.25))))
        _bevel(
            picture, grown(board, *[max(1, pitch * reach)] * 4), depth, paper, rng.uniform(-90, 90)
        )


def _bevel(picture: Picture, box: Edges, depth: int, paper: Colour, light: float) -> None:
    paint.fill(picture, box, np.clip(paper - light, 0, 255))
    paint.fill(picture, grown(box, 0, 0, -depth, -depth), np.clip(paper + light, 0, 255))
    paint.fill(picture, grown(box, *[-depth] * 4), paper)


def _ornament(rng: Random, paper: Colour) -> icons.Icon:
    topic = rng.choice(["face", "pennant", "bomb", "other", "other", "piece"])
    return artwork.layers(artwork.pick(rng, topic)[0], paint.ink_on(rng, paper))


def draw_indices(rng: Random, picture: Picture, board: Edges, pitch: int) -> None:
    """Numbers the columns and rows, as terminal games do."""
    font, size, first = any_font(rng), round(pitch * rng.uniform(0.5, 0.95)), rng.randint(0, 1)
    paper = picture[board[1] - pitch // 2, board[0] - pitch // 2].copy()
    ink, away = paint.ink_on(rng, paper), rng.choice([1, 1, 1, 1.5, 2]) * pitch
    for axis in (0, 1):
        lettered = rng.random() < 0.25
        for index, at in enumerate(range(board[axis], board[axis + 2], pitch)):
            mask = text_mask(font, chr(65 + index) if lettered else str(index + first), size)
            x, y = (at, board[1] - away) if axis == 0 else (board[0] - away, at)
            left, top = x + (pitch - mask.shape[1]) / 2, y + (pitch - len(mask)) / 2
            paint.stamp(picture, mask, ink, round(left), round(top))


def draw_bar(
    rng: Random, picture: Picture, board: Edges, pitch: int, face: Colour, samples: list[Picture]
) -> None:
    """Adds a header or footer a cell high, of words, buttons and a few of the game's own tiles."""
    gap = rng.choice([0, 0, rng.randint(0, pitch // 2)])
    top = rng.choice([board[1] - pitch - gap, board[3] + gap])
    paper = rng.choice([face, paint.surface_colour(rng), None, None])
    if paper is not None:
        paint.fill(picture, (board[0], top, board[2], top + pitch), paper)
    paper = picture[top + pitch // 2, board[0] + pitch].copy()
    left, buttons = board[0] + rng.choice([0, rng.randint(0, pitch)]), rng.random() < 0.55
    colour, span = rng.choice([face, paint.surface_colour(rng)]), rng.choice([2, 2, 3, 2.5, 0])
    while left < board[2] - pitch:
        width = min(round(pitch * (span or rng.uniform(1.4, 4))), board[2] - left)
        if buttons:
            _bevel(picture, (left, top, left + width, top + pitch), pitch // 16 + 1, colour, 50)
        ground, kind = colour if buttons else paper, rng.random()
        if kind < 0.55:
            word = rng.choice(clutter.any_lettering(rng)[1])
            tall = round(pitch * rng.uniform(0.3, 0.7))
            mask = icons.scaled(
                word, min(width - 4, tall * word.shape[1] // len(word)), tall, False
            )
            paint.stamp(
                picture, mask, paint.ink_on(rng, ground), left + 3, top + (pitch - tall) // 2
            )
        elif kind < 0.75:
            side = round(pitch * rng.uniform(0.6, 0.9))
            icons.draw(
                picture, _ornament(rng, ground), left + (width - side) // 2, top + 2, side, False
            )
        elif kind < 0.83 and not buttons:
            paint.paste(picture, rng.choice(samples), left + rng.randint(0, pitch), top)
        left += width


def draw_side_buttons(
    rng: Random, picture: Picture, board: Edges, pitch: int, paper: Colour
) -> None:
    """Adds upright bars as tall as the board, a little way from it."""
    gap, width = rng.randint(1, pitch // 2), round(pitch * rng.uniform(0.4, 2))
    colour = rng.choice([paint.surface_colour(rng), paint.shade(paper, -40)])
    for left in (board[0] - gap - width, board[2] + gap):
        _bevel(picture, (left, board[1], left + width, board[3]), 1, colour, rng.uniform(-60, 60))


def draw_side_panels(rng: Random, picture: Picture, board: Edges, pitch: int) -> None:
    """Adds cards with portraits and figures, two cells high, right beside the board."""
    gap, width = rng.randint(0, pitch // 2), round(pitch * rng.uniform(1.5, 3.5))
    rim, height = paint.any_colour(rng), round(pitch * rng.choice([2, 2, rng.uniform(1, 3)]))
    for left in rng.sample([board[0] - gap - width, board[2] + gap], rng.randint(1, 2)):
        for top in range(board[1], board[3] - pitch // 2, height):
            card = clutter.wallpaper(rng, height - 4, width - 4, pitch)
            for side in (height, height // 2, pitch // 2):
                x, y = rng.randint(0, width - side // 2), rng.randint(0, height - side)
                icons.draw(card, _ornament(rng, rim), x, y, side, False)
            word = rng.choice(clutter.any_lettering(rng)[1])
            paint.stamp(card, word, paint.grey(255), rng.randint(0, width // 2), height // 2)
            paint.fill(picture, (left, top, left + width, top + height - 1), rim)
            paint.paste(picture, card, left + 2, top + 2)
