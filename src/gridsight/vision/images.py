"""Reads, writes and resamples pictures."""

from pathlib import Path
from typing import cast

import cv2
import numpy as np

from gridsight.core.errors import BadInput
from gridsight.core.files import is_image
from gridsight.core.geometry import Box
from gridsight.core.screen import Image

MAX_PIXELS = 80_000_000

# OpenCV would print its own complaints about a damaged file beside ours.
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # type: ignore[attr-defined,unused-ignore]


def decode(data: bytes) -> Image:
    _refuse_huge_png(data)
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None
    except cv2.error:
        image = None
    if image is None and is_image(data):
        raise BadInput("the image is damaged or cut short; save it again")
    if image is None:
        raise BadInput("this is not an image; give a PNG, JPEG, BMP, WebP or TIFF screenshot")
    _refuse_huge(image.shape[1], image.shape[0])
    return cast(Image, image)


def _refuse_huge_png(data: bytes) -> None:
    """A small PNG can unpack to gigabytes, so its header is checked first."""
    if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
        _refuse_huge(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))


def _refuse_huge(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise BadInput(
            f"the image is {width}×{height}, past the limit of {MAX_PIXELS // 10**6} million "
            "pixels; crop it to the game"
        )


def save_png(image: Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".png", image)[1].tobytes())


def cropped(image: Image, box: Box) -> Image:
    """The pixels of `box`; black where it overhangs."""
    inside = box.overlap(Box(0, 0, image.shape[1], image.shape[0]))
    if inside == box:
        return image[box.top : box.bottom, box.left : box.right]
    patch = np.zeros((box.height, box.width, 3), np.uint8)
    if not inside.empty:
        left, top, right, bottom = inside.moved(-box.left, -box.top)
        patch[top:bottom, left:right] = cropped(image, inside)
    return patch


def resampled(image: Image, width: int, height: int) -> Image:
    shrinks = image.shape[1] >= width and image.shape[0] >= height
    method = cv2.INTER_AREA if shrinks else cv2.INTER_LINEAR
    return cast(Image, cv2.resize(image, (width, height), interpolation=method))
