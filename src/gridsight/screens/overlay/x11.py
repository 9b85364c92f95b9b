"""A pane on X11: a shaped window, which needs no compositor, with no area that takes input."""

from contextlib import suppress
from typing import Any

import numpy as np
from Xlib import X, error
from Xlib.ext import shape

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.screens.x11 import connect, connected

_LARGEST_REQUEST_BYTES = 200_000
_UNSORTED = 0


class X11Pane:
    blur = 0

    def __init__(self) -> None:
        self._display = connect()
        screen = self._display.screen()
        if not self._display.has_extension("SHAPE") or screen.root_depth != 24:
            self._display.close()
            raise Unavailable("this X server cannot show an overlay; it needs SHAPE and 24 bits")
        self._pane = screen.root.create_window(0, 0, 1, 1, 0, 24, override_redirect=True)
        self._pane.set_wm_class("gridsight", "Gridsight")
        self._pane.shape_rectangles(shape.SO.Set, shape.SK.Input, _UNSORTED, 0, 0, [])
        self.window: int | None = self._pane.id

    def show(self, box: Box, picture: Image) -> None:
        bits = np.packbits(picture[..., 3] > 0, axis=1, bitorder="little")
        with connected():
            # As the window's background, the picture is redrawn by the server itself.
            colours = self._pixmap(box, 24, picture)
            mask = self._pixmap(box, 1, np.pad(bits, ((0, 0), (0, -bits.shape[1] % 4))))
            self._pane.change_attributes(background_pixmap=colours)
            self._pane.shape_mask(shape.SO.Set, shape.SK.Bounding, 0, 0, mask)
            place = {"x": box.left, "y": box.top, "width": box.width, "height": box.height}
            self._pane.configure(**place, stack_mode=X.Above)
            self._pane.map()
            self._pane.clear_area()
            colours.free()
            mask.free()
            self._display.sync()

    def _pixmap(self, box: Box, depth: int, rows: Image) -> Any:
        pixmap = self._pane.create_pixmap(box.width, box.height, depth)
        pen, step = pixmap.create_gc(), max(_LARGEST_REQUEST_BYTES // rows[0].size, 1)
        for top in range(0, box.height, step):
            band = rows[top : top + step]
            pixmap.put_image(pen, 0, top, box.width, len(band), X.ZPixmap, depth, 0, band.tobytes())
        pen.free()
        return pixmap

    def is_showing(self) -> bool:
        return True

    def hide(self) -> None:
        with connected():
            self._pane.unmap()
            self._display.sync()

    def close(self) -> None:
        with suppress(error.ConnectionClosedError):
            self._display.close()
