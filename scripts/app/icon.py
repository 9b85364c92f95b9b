"""Draws the dashboard's icon as a picture, which PyInstaller converts for each system."""

from pathlib import Path

from PIL import Image, ImageDraw

_UNIT = 32


def draw_icon(path: Path) -> Path:
    picture = Image.new("RGBA", (16 * _UNIT, 16 * _UNIT))
    pen = ImageDraw.Draw(picture)
    for left, top in ((1, 1), (1, 9), (9, 9)):
        pen.rectangle([edge * _UNIT for edge in (left, top, left + 6, top + 6)], "#0069b4")
    pen.ellipse([edge * _UNIT for edge in (8.8, 0.8, 15.2, 7.2)], "#f0a000")
    picture.save(path)
    return path
