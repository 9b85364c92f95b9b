"""X programs on a Wayland desktop. Its root window is blank, so the picture is put together from
theirs; Wayland's own windows are neither seen nor clicked."""

from contextlib import suppress
from typing import Any

import numpy as np
from Xlib import X, error

from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.screens.x11 import X11Screen, connected

_ALL_PLANES = 0xFFFFFFFF


class XwaylandScreen(X11Screen):
    def grab(self, box: Box) -> Image:
        picture = np.zeros((box.height, box.width, 3), np.uint8)
        with connected():
            for window in self._root.query_tree().children:
                # One that has closed, or is not shown, refuses.
                with suppress(error.XError):
                    self._paint(window, picture, box)
        return picture

    def _paint(self, window: Any, picture: Image, box: Box) -> None:
        place = window.get_geometry()
        corner = (place.x + place.border_width, place.y + place.border_width)
        shared = Box(0, 0, place.width, place.height).moved(*corner).overlap(box)
        if not shared.empty and place.depth >= 24:
            left, top = shared.left - corner[0], shared.top - corner[1]
            reply = window.get_image(left, top, shared.width, shared.height, X.ZPixmap, _ALL_PLANES)
            pixels = np.frombuffer(reply.data, np.uint8).reshape(shared.height, shared.width, 4)
            left, top, right, bottom = shared.moved(-box.left, -box.top)
            picture[top:bottom, left:right] = pixels[..., :3]
