"""Things that lie on a Minesweeper tile and are no part of the game."""

from random import Random

import numpy as np

from training import clutter, icons, paint
from training.glyphs import any_font, text_mask
from training.skins import Skin


def tile_at(picture: paint.Picture, skin: Skin, row: int, column: int) -> paint.Picture:
    """Gives a tile of a board that has one cell of margin, to be drawn on."""
    left, top = (column + 1) * skin.size, (row + 1) * skin.size
    return picture[top : top + skin.size, left : left + skin.size]


def overlay(rng: Random, tile: paint.Picture, skin: Skin, icon: icons.Icon, size: float) -> bool:
    """Draws over the tile, and says whether that hides much of its glyph."""
    side, hiding = max(4, round(size * skin.size)), paint.flat(skin.size, skin.size, paint.grey(0))
    left, top = (rng.randint(-side // 2, skin.size - side // 2) for _ in "xy")
    icons.draw(hiding, [(icon[0][0], paint.grey(1))], left, top, side, False)
    icons.draw(tile, icon, left, top, side, False)
    middle = np.abs(np.arange(skin.size) + 0.5 - skin.size / 2) < skin.glyph_height / 2
    return bool(hiding[middle][:, middle].mean() > 0.3)


def spoil(rng: Random, tile: paint.Picture, skin: Skin) -> None:
    """Puts something on a tile that no Minesweeper shows."""
    kind, ink = rng.random(), paint.ink_on(rng, skin.open_colour)
    if kind < 0.4:
        text = rng.choice([rng.choice("ACEHKMNRUVWYakmnw%&9"), str(rng.randint(10, 99))])
        skin.write(tile, text_mask(any_font(rng), text), ink)
    elif kind < 0.68:
        word = rng.choice(clutter.any_lettering(rng)[1])
        x = -rng.randint(0, max(0, word.shape[1] - skin.size))
        paint.stamp(tile, word, ink, x, (skin.size - len(word)) // 2 + rng.randint(-4, 4))
    elif kind < 0.8:
        icons.draw(tile, icons.doodle(rng), 1, 1, skin.size - 2, False)
    else:
        shift, axis = round(skin.size * rng.uniform(0.38, 0.62)), rng.choice([0, 1, (0, 1)])
        tile[:] = np.roll(skin.tile(rng.choice("234568")), shift, axis)
