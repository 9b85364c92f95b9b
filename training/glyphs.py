"""Masks of digits and words: from installed fonts, and from strokes bent at random."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.browser import web_fonts
from training.paint import Mask

FONT_FOLDER = Path("/usr/share/fonts")
FONT_FAMILIES = (
    "Cantarell", "Comfortaa", "DejaVu", "FiraCode", "FreeMono", "FreeSans", "FreeSerif", "Inter-",
    "Lato", "Liberation", "Nimbus", "NotoSans-", "NotoSerif-", "OpenSans", "Quicksand", "Roboto",
    "URW", "C059", "P052", "ComicNeue", "Jura", "Play", "LeagueSpartan", "Tuffy", "Oxygen",
)  # fmt: skip
_SIDE = 64

Stroke = list[tuple[float, float]]
Typeface = Callable[[str], Mask]


@cache
def font_families() -> list[list[Path]]:
    files = sorted(path for path in FONT_FOLDER.rglob("*.[ot]tf") if "Math" not in path.name)
    families = [[path for path in files if path.name.startswith(name)] for name in FONT_FAMILIES]
    if not any(families):
        raise SystemExit(f"no fonts under {FONT_FOLDER}: docs/sight.md lists those to install")
    return [family for family in families if family] + [[path] for path in web_fonts()[::2]]


def any_font(rng: Random) -> Path:
    family = rng.choice(font_families())
    upright = [path for path in family if not {"Italic", "Oblique"} & _words_in(path)]
    return rng.choice(upright if upright and rng.random() < 0.9 else family)


def _words_in(path: Path) -> set[str]:
    return {word for word in ("Italic", "Oblique") if word in path.name}


@lru_cache(maxsize=600)
def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=20_000)
def text_mask(path: Path, text: str, size: int = _SIDE) -> Mask:
    font = _font(path, size)
    left, top, right, bottom = (int(edge) for edge in font.getbbox(text))
    image = Image.new("L", (right - left + 2, bottom - top + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font)
    return trim(np.asarray(image, np.float32) / 255)


def trim(mask: Mask) -> Mask:
    left, top, width, height = cv2.boundingRect((mask > 0.05).astype(np.uint8))
    return mask[top : top + height, left : left + width] if width else mask


def thicken(mask: Mask, pixels: int) -> Mask:
    return cv2.dilate(np.pad(mask, pixels), np.ones((2 * pixels + 1, 2 * pixels + 1), np.uint8))


def slanted(mask: Mask, slope: float) -> Mask:
    """The mask with its right side raised or lowered, as on a leaning sign."""
    roomy = np.pad(mask, _SIDE // 2)
    shear = np.array([[1, 0, 0], [slope, 1, -slope * roomy.shape[1] / 2]], np.float32)
    return trim(cv2.warpAffine(roomy, shear, roomy.shape[::-1]))


def any_typeface(rng: Random) -> Typeface:
    kind = rng.random()
    if kind < 0.6:
        path, extra = any_font(rng), rng.choice([0, 0, 0, 1, 1, 2])
        extra = max(extra, 1) if "Hairline" in path.name or "Thin" in path.name else extra
        return lambda text: thicken(text_mask(path, text), extra)
    strokes = _segment_digits() if kind < 0.65 else _pen_digits(rng)
    weight, aspect, square = rng.randint(5, 14), rng.uniform(0.55, 1.05), rng.random() < 0.6
    return lambda text: _draw_strokes(strokes[text], weight, aspect, square)


def _draw_strokes(strokes: list[Stroke], weight: int, aspect: float, square: bool) -> Mask:
    canvas = np.zeros((_SIDE + 32, _SIDE + 32), np.uint8)
    span = np.array([_SIDE * aspect - weight * 0.5, _SIDE - weight])
    for stroke in strokes:
        points = (np.array(stroke) * span + 16).astype(np.int32)
        cv2.polylines(canvas, [points], False, 255, 1 if square else weight)
    if square:
        canvas = cv2.dilate(canvas, np.ones((weight, round(weight * (0.6 + aspect * 0.7)))))
    return trim(canvas.astype(np.float32) / 255)


def _segment_digits() -> dict[str, list[Stroke]]:
    return {
        "0": [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]],
        "1": [[(0.5, 0), (0.5, 1)]],
        "2": [[(0, 0), (1, 0), (1, 0.5), (0, 0.5), (0, 1), (1, 1)]],
        "3": [[(0, 0), (1, 0), (1, 1), (0, 1)], [(0.1, 0.5), (1, 0.5)]],
        "4": [[(0, 0), (0, 0.5), (1, 0.5)], [(1, 0), (1, 1)]],
        "5": [[(1, 0), (0, 0), (0, 0.5), (1, 0.5), (1, 1), (0, 1)]],
        "6": [[(1, 0), (0, 0), (0, 1), (1, 1), (1, 0.5), (0, 0.5)]],
        "7": [[(0, 0), (1, 0), (1, 1)]],
        "8": [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)], [(0, 0.5), (1, 0.5)]],
        "?": [[(0, 0), (1, 0), (1, 0.45), (0.45, 0.45), (0.45, 0.65)], [(0.45, 1), (0.46, 1)]],
    }


def _pen_digits(rng: Random) -> dict[str, list[Stroke]]:
    """Blocky digits with cut corners, as pixel artists draw them."""
    cut, waist, hook = rng.uniform(0.05, 0.25), rng.uniform(0.42, 0.54), rng.choice([0, 0.12, 0.2])
    drop, far, foot = cut * 0.7, 1 - cut, rng.uniform(0.25, 0.42)
    cap = [(0, hook), (cut if hook else 0, 0), (far, 0), (1, drop), (1, waist - drop)]
    bowl = [(far, waist), (1, waist + drop), (1, 1 - drop), (far, 1)]
    tail = [(cut if hook else 0, 1), (0, 1 - hook)]
    ring = [*bowl, (cut, 1), (0, 1 - drop), (0, waist + drop), (cut, waist), (far, waist)]
    bar, stem = rng.uniform(0.45, 0.72), rng.uniform(0.68, 0.85)
    oval = [(cut, 0), (far, 0), (1, drop), *bowl[2:], (cut, 1), (0, 1 - drop), (0, drop), (cut, 0)]
    return {
        "0": [oval, *rng.choice([[], [], [[(0.1, 0.85), (0.9, 0.15)]]])],
        "1": [[(rng.uniform(0.1, 0.3), rng.uniform(0.05, 0.35)), (0.5, 0), (0.5, 1)],
              *rng.choice([[], *[[[(0.5 - foot, 1), (0.5 + foot, 1)]]] * 2])],
        "2": [[*cap, *rng.choice([[(0, 0.85)], [(far, waist), (cut, waist), (0, 0.7)]]), (0, 1)],
              [(0, 1), (1, 1)]],
        "3": [[*cap, (far, waist), (rng.uniform(0.2, 0.5), waist)], bowl + tail],
        "4": [[(rng.choice([0, 0.25, 0.3, stem]), 0), (0, bar), (1, bar)], [(stem, 0), (stem, 1)]],
        "5": [[(1, 0), (0, 0), (0, waist), *bowl, *tail]],
        "6": [[(rng.uniform(0.7, 1), 0), (cut, 0), (0, drop), (0, 0.8)], ring],
        "7": [[(0, 0), (1, 0), (1, rng.uniform(0, 0.3)), (rng.uniform(0.25, 0.6), 1)]],
        "8": [[(cut, waist), (0, waist - drop), (0, drop), (cut, 0), *cap[2:], (far, waist)], ring],
        "?": [[(0, 0.22), (cut, 0), *cap[2:], (0.5, 0.52), (0.5, 0.66)], [(0.5, 1), (0.51, 1)]],
    }  # fmt: skip


@lru_cache(maxsize=30_000)
def letter_mask(path: Path, letter: str, size: int) -> tuple[Mask, float]:
    """The letter on a canvas twice `size` a side, and how far it moves the pen."""
    font, image = _font(path, size), Image.new("L", (2 * size, 2 * size))
    ImageDraw.Draw(image).text((size // 2, size * 5 // 4), letter, 255, font, anchor="ls")
    return np.asarray(image, np.float32) / 255, font.getlength(letter)
