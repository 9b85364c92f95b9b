"""Desktop pixels, on every platform."""

from typing import Any, cast

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from gridsight.core.errors import Unavailable
from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.screens.units import LogicalBox, Scale

_SAMPLE = 64


class Capture:
    """Takes screenshots through mss, or anything with its `monitors`, `grab` and `close`."""

    def __init__(self, grabber: Any = None, pixels_per_unit: float | None = None) -> None:
        try:
            self._grabber: Any = grabber or getattr(mss, "MSS", mss.mss)()
            desktop = self._grabber.monitors[0]
        except ScreenShotError as error:
            raise Unavailable(
                f"the screen cannot be captured ({error}); play in a browser"
            ) from None
        left, top = desktop["left"], desktop["top"]
        self._desktop = LogicalBox(left, top, left + desktop["width"], top + desktop["height"])
        # Whether a Retina screen is captured at 1× or 2× depends on versions, so measure it.
        sample = LogicalBox(0, 0, _SAMPLE, _SAMPLE)
        self.scale = Scale(pixels_per_unit or len(self._grab_units(sample)) / _SAMPLE)

    def area(self) -> Box:
        return self.scale.physical_box(self._desktop)

    def grab(self, box: Box) -> Image:
        units = self.scale.whole_units_around(box)
        pixels, covered = self._grab_units(units), self.scale.physical_box(units)
        if pixels.shape[:2] != (covered.height, covered.width):
            # A second monitor may have another scale.
            size = (covered.width, covered.height)
            pixels = cast(Image, cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
        left, top, right, bottom = box.moved(-covered.left, -covered.top)
        return pixels[top:bottom, left:right]

    def _grab_units(self, box: LogicalBox) -> Image:
        try:
            shot = self._grabber.grab(tuple(map(int, box)))
        except ScreenShotError as error:
            raise Unavailable(f"the screen could not be captured ({error}); try again") from None
        return cast(Image, cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR))

    def close(self) -> None:
        self._grabber.close()
