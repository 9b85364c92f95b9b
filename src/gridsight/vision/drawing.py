"""Labels, boxes and captions on pictures."""

import textwrap
from functools import cache

import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from gridsight.core.geometry import Box
from gridsight.core.screen import Image

Colour = tuple[int, int, int] | tuple[int, int, int, int]
"""Red, green, blue, and perhaps opacity."""

PAPER, INK = (250, 250, 248), (25, 25, 30)
_CAPTION_SIZE = 15


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class Canvas:
    def __init__(self, image: Image) -> None:
        self._image = Pillow.fromarray(np.ascontiguousarray(image[..., ::-1]))
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def fill(self, box: Box, colour: Colour) -> None:
        self._pen.rectangle((box.left, box.top, box.right - 1, box.bottom - 1), colour)

    def outline(self, box: Box, colour: Colour, width: int = 3) -> None:
        self._pen.rectangle((box.left, box.top, box.right - 1, box.bottom - 1), None, colour, width)

    def write(self, box: Box, text: str, size: int, colour: Colour = INK) -> None:
        """Writes text, centred in `box`."""
        self._pen.text(box.centre, text, colour, _font(size), anchor="mm")

    def finished(self, caption: str = "") -> Image:
        width, height = self._image.size
        per_line = max(20, int((width - 16) / (0.52 * _CAPTION_SIZE)))
        # The built-in font lacks this sign.
        paragraphs = caption.replace("×", "x").splitlines()
        lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, per_line)]
        step = _CAPTION_SIZE + 5
        sheet = Pillow.new("RGB", (width, height + (step * len(lines) + 14 if lines else 0)), PAPER)
        sheet.paste(self._image)
        for number, line in enumerate(lines):
            ImageDraw.Draw(sheet).text(
                (8, height + 6 + step * number), line, INK, _font(_CAPTION_SIZE)
            )
        return np.ascontiguousarray(np.asarray(sheet)[..., ::-1])
