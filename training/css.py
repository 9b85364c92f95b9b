"""Minesweeper tiles as people write them in CSS, drawn by a real Chromium."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridsight.minesweeper.sight.tile_classes import NOT_A_TILE, PRINTED_ZERO
from training import paint
from training.browser import Draw, stocked, web_fonts

SIGNS = ".012345678F?*X"

_SKINS, _ACROSS, _DOWN, _ROOM = 6000, 2, 30, 50
_FONTS = (
    "sans-serif", "Arial", "Arial", "Arial", "Times New Roman", "Courier New", "monospace",
    "Roboto", "Inter", "Open Sans", "Comic Neue", "Lato", "DejaVu Sans",
)  # fmt: skip
_NAMED = (
    "#808080 #d3d3d3 #a9a9a9 #c0c0c0 #ffffff #f5f5f5 #cccccc #bbbbbb #dddddd #eeeeee #999999 "
    "#333333 #000000 #add8e6 #90ee90 #4682b4 #f5f5dc #008000 #2c3e50 #3498db #ffc0cb #ffa500"
)
_USUAL_INKS = ("blue", "green", "red", "navy", "maroon", "teal", "black", "gray")
_MARKS = {
    "F": [*"🚩🚩🚩🚩🚩🚩🚩🚩⛳🏁🏴⚑⚑⚐⚐FFP!", ""],
    "*": [*"💣💣💣💣💣💣💣💣✹✸☀●*M💀☠B"],
    "X": [*"💥💥💥💣💣💣💣🔥X❌"],
    "?": [*"???❓❔"],
}


class CssTiles(NamedTuple):
    pictures: NDArray[np.uint8]
    """One for each of `SIGNS`."""
    appearances: dict[str, str]
    """What a sign looks like by itself, where that is not what it means."""


def css_colour(colour: paint.Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*np.clip(colour[::-1], 0, 255).astype(int))


def _surface(rng: Random) -> paint.Colour:
    if rng.random() < 0.5:
        return paint.surface_colour(rng)
    return np.array(list(bytes.fromhex(rng.choice(_NAMED.split())[1:]))[::-1], np.float32)


def _face(rng: Random, colour: paint.Colour, raised: bool, size: int) -> str:
    light, dark = (css_colour(colour + step * rng.uniform(25, 90)) for step in (1, -1))
    plain, depth = css_colour(colour), rng.randint(1, max(2, size // 8))
    backgrounds = [plain] * 7 + [
        f"linear-gradient({rng.choice([135, 145, 180])}deg,{css_colour(colour + 20)},{plain})",
        f"linear-gradient({rng.choice([0, 135, 180])}deg,{light},{plain})",
        f"radial-gradient(circle at 35% 30%,{light},{plain})",
    ]
    reliefs = [
        f"border:{depth}px outset {rng.choice([plain, light, '#eee'])}",
        f"border:{depth}px solid;border-color:{light} {dark} {dark} {light}",
        f"box-shadow:inset {depth}px {depth}px {depth}px {light},"
        f"inset -{depth}px -{depth}px {depth}px {dark}",
        f"box-shadow:0 {depth}px {rng.choice([0, 4])}px {rng.choice([dark, '#0006'])}",
        f"border:{depth + 1}px {rng.choice(['ridge', 'groove', 'double'])} {plain}",
    ]
    dents = [f"border:1px inset {plain}", f"box-shadow:inset 0 1px {depth + 1}px #0006"]
    relief = rng.choice(reliefs + [""] * 5 if raised else dents + [""] * 8)
    return f"background:{rng.choice(backgrounds[: 10 if raised else 8])};{relief};"


def _skin(rng: Random, size: int) -> tuple[str, dict[str, str]]:
    """Gives a row of tiles in HTML, and the signs that do not look like what they mean."""
    hidden, opened, grout = _surface(rng), _surface(rng), _surface(rng)
    while rng.random() < 0.4 or np.abs(hidden - opened).max() < 12:
        opened = paint.shade(hidden, rng.uniform(14, 70) * rng.choice([1, 1, -1]))
    gap = rng.choice([0, 0, 0, 1, 2, 2, 4, size // 6])
    line = rng.choice(["#000", "#999", "#fff", "#555", css_colour(paint.shade(opened, -40))])
    ruled = not gap or np.abs(grout - hidden).max() < 12 or rng.random() < 0.4
    font = rng.choice([*_FONTS, *_FONTS, *(path.stem for path in web_fonts()[::2])])
    height = rng.choice([rng.uniform(0.45, 0.85) * (size - gap), min(16, 0.8 * size), 0.35 * size])
    common = (
        f"width:{size - gap}px;height:{size - gap}px;margin:{gap // 2}px;padding:0;"
        f"box-sizing:border-box;font:{rng.choice([400, 700, 700])} {max(height, 10):.0f}px/1 "
        f"'{font}';display:flex;justify-content:center;overflow:hidden;"
        f"align-items:{'center' if rng.random() < 0.93 else 'start'};"
        + (f"text-shadow:1px 1px {rng.randint(0, 4)}px #0008;" * (rng.random() < 0.15))
    )
    frame = f"border:{int(ruled) * rng.choice([1, 1, 1, 2])}px solid {line};"
    frame += rng.choice(["", "", "border-top:0;border-left:0;"]) * (not gap)
    frame += f"border-radius:{rng.choice([0, 0, 0, 0, 2, 3, 4, 6, size // 4, 50 * (gap > 2)])}px;"
    faces = [frame + _face(rng, opened, False, size), frame + _face(rng, hidden, True, size)]
    if button := rng.random() < 0.1:
        hidden, faces[1] = paint.grey(239), ""
    texts = {sign: rng.choice(marks) for sign, marks in _MARKS.items()}
    texts |= {".": "", "0": "0" * (rng.random() < 0.18)}
    one_ink, usual, body = paint.ink_on(rng, opened), rng.random() < 0.5, ""
    inks = rng.choice([[one_ink] * 9, [paint.ink_on(rng, opened) for _ in range(9)]])
    for sign in SIGNS:
        covered = sign in ".F?" or (sign == "*" and rng.random() < 0.3)
        ground, style = hidden if covered else opened, faces[covered]
        if sign == "X" or (sign in "F*" and (not texts[sign] or rng.random() < 0.25)):
            ground = paint.red(rng) if sign != "F" else paint.ink_on(rng, hidden)
            style += f"background:{css_colour(ground)};"
        ink = css_colour(inks[int(sign)] if sign.isdigit() else paint.ink_on(rng, ground))
        if usual and sign in "12345678" and opened.min() > 150:
            ink = _USUAL_INKS[int(sign) - 1]
        tag = "button" if button else "div"
        body += (
            f'<div style="float:left;width:{size}px;height:{size}px;overflow:hidden;'
            f'background:{css_colour(grout)}"><{tag} style="{common}{style}color:{ink}">'
            f"{texts.get(sign, sign)}</{tag}></div>"
        )
    appearances = {"0": PRINTED_ZERO} if texts["0"] else {}
    appearances |= {} if texts["F"] else {"F": "."}
    return body, appearances | ({"*": NOT_A_TILE} if texts["*"] in "MB" else {})


def _draw_all(draw: Draw) -> list[CssTiles]:
    rng, stock, width = Random(0), [], len(SIGNS) * _ROOM
    places = [(x * width, y * _ROOM) for x in range(_ACROSS) for y in range(_DOWN)]
    while len(stock) < _SKINS:
        sizes = rng.choices([16, 18, 20, 22, 24, 25, 28, 30, 30, 32, 36, 40, 48], k=len(places))
        skins = [_skin(rng, size) for size in sizes]
        page = "".join(
            f'<div style="position:absolute;left:{x}px;top:{y}px;width:{width}px">{body}</div>'
            for (x, y), (body, _) in zip(places, skins, strict=True)
        )
        sheet = draw(page, _ACROSS * width, _DOWN * _ROOM)
        for (x, y), size, (_, appearances) in zip(places, sizes, skins, strict=True):
            row = sheet[y : y + size, x : x + size * len(SIGNS), :3]
            stock.append(CssTiles(np.stack(np.hsplit(row, len(SIGNS))), appearances))
    return stock


@cache
def css_tiles() -> list[CssTiles]:
    return stocked("tiles", _draw_all)
