"""A pane in a page: a canvas that takes no pointer events."""

import base64
from contextlib import suppress

from gridsight.core.errors import GridsightError, Stopped
from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.screens.page import PageScreen
from gridsight.vision.images import encoded

_ID = "gridsight-overlay"
# A popover lies above all that the page draws. A bitmap needs nothing of its content policy.
_SHOW = """async ([id, png, left, top, width, height]) => {
  const bytes = Uint8Array.from(atob(png), (sign) => sign.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const canvas = document.getElementById(id) ?? document.createElement("canvas");
  Object.assign(canvas, { id, popover: "manual", width: bitmap.width, height: bitmap.height });
  const style = {
    all: "initial", position: "fixed", "pointer-events": "none", "image-rendering": "pixelated",
    left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px`,
  };
  for (const each of Object.entries(style)) canvas.style.setProperty(...each, "important");
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  if (canvas.isConnected) return;
  document.documentElement.append(canvas);
  canvas.showPopover();
}"""
_HIDE = "(id) => document.getElementById(id)?.remove()"
_IS_THERE = "(id) => Boolean(document.getElementById(id))"


class PagePane:
    window: int | None = None

    def __init__(self, page: PageScreen) -> None:
        self._page = page
        self.blur = 0

    def show(self, box: Box, picture: Image) -> None:
        ratio = self._page.scale.pixels_per_unit
        self.blur = 0 if ratio == round(ratio) else 1
        place = [pixels / ratio for pixels in (box.left, box.top, box.width, box.height)]
        self._page.evaluate(_SHOW, [_ID, base64.b64encode(encoded(picture)).decode(), *place])

    def is_showing(self) -> bool:
        """A reload takes the canvas away, and may leave the board looking just the same."""
        return bool(self._page.evaluate(_IS_THERE, _ID))

    def hide(self) -> None:
        self._page.evaluate(_HIDE, _ID)

    def close(self) -> None:
        # The page may have been closed already.
        with suppress(GridsightError, Stopped):
            self.hide()
