"""Reads, writes and resamples pictures."""

import io
import threading
import warnings
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from PIL import Image as Pillow

from gridsight.core.errors import BadInput
from gridsight.core.files import is_image
from gridsight.core.geometry import Box
from gridsight.core.screen import Image
from gridsight.core.writing import written_whole

MAX_PIXELS = 80_000_000

_PAST_THE_LIMIT = f"past the limit of {MAX_PIXELS // 10**6} million pixels; crop it to the game"
_DAMAGED = "the image is damaged or cut short; save it again"
_NO_IMAGE = "this is not an image; give a PNG, JPEG, BMP, WebP or TIFF screenshot"

_warnings_lock = threading.Lock()
"""Two threads in `catch_warnings` at once could leave the program's warnings off for good."""

# OpenCV would print its own complaints about a damaged file beside ours.
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # type: ignore[attr-defined,unused-ignore]


def decode(data: bytes) -> Image:
    refuse_huge(*_stated_size(data))
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    except cv2.error:
        image = None
    if image is None:
        raise BadInput(_DAMAGED if is_image(data) else _NO_IMAGE)
    return cast(Image, image)


def _stated_size(data: bytes) -> tuple[int, int]:
    """Reads the size from the header, since a small file can unpack to gigabytes."""
    if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
        return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])
    try:
        with (
            _warnings_lock,
            warnings.catch_warnings(action="ignore"),
            Pillow.open(io.BytesIO(data)) as header,
        ):
            return header.size
    except Pillow.DecompressionBombError:
        raise BadInput(f"the image is {_PAST_THE_LIMIT}") from None
    # Its many formats fail in many ways. OpenCV is not given what could not be measured.
    except Exception:
        raise BadInput(_DAMAGED if is_image(data) else _NO_IMAGE) from None


def refuse_huge(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise BadInput(f"the image is {width}×{height}, {_PAST_THE_LIMIT}")


def encoded(image: Image, suffix: str = ".png") -> bytes:
    return cv2.imencode(suffix, image)[1].tobytes()


def save_png(image: Image, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with written_whole(path) as partial:
        partial.write_bytes(encoded(image))


def whole(image: Image) -> Box:
    return Box(0, 0, image.shape[1], image.shape[0])


def cropped(image: Image, box: Box) -> Image:
    """Gives the pixels of `box`; black where it overhangs."""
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
