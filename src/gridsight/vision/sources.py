"""Takes a picture in any of the forms that a program may hold it in."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridsight.core.errors import BadInput
from gridsight.core.files import MAX_FILE_BYTES, read_file, refuse_heic
from gridsight.core.screen import Image
from gridsight.core.text import printable
from gridsight.vision.images import decode, refuse_huge


def image_from(source: object) -> Image:
    if isinstance(source, str | os.PathLike):
        return _from_path(os.fsdecode(source))
    if isinstance(source, bytes | bytearray | memoryview):
        return _from_bytes(bytes(source))
    if isinstance(source, np.ndarray):
        return _from_array(np.asarray(source))
    raise BadInput(
        f"the image is of type {type(source).__name__}; give a path, bytes or an RGB array, "
        'such as numpy.asarray(picture.convert("RGB")) for a picture of Pillow\'s'
    )


def _from_path(name: str) -> Image:
    try:
        # Made absolute, since `-` would stand for standard input.
        return decode(read_file(str(Path(name).absolute())).data)
    except ValueError:
        raise BadInput(f"{printable(name[:200])}: no file can have that name; check it") from None
    except BadInput as error:
        raise BadInput(f"{printable(name[:200])}: {error}") from None


def _from_bytes(data: bytes) -> Image:
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"the image is past the limit of {MAX_FILE_BYTES >> 20} MB; crop it")
    refuse_heic(data)
    return decode(data)


def _from_array(pixels: NDArray[Any]) -> Image:
    if pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
        raise BadInput(
            f"the array's shape is {pixels.shape}; give (height, width, 3), in RGB with no alpha"
        )
    if pixels.dtype != np.uint8:
        raise BadInput(f"the array holds {pixels.dtype}; give uint8, from 0 to 255")
    refuse_huge(pixels.shape[1], pixels.shape[0])
    # Pictures are kept as OpenCV keeps them, with blue first.
    return pixels[:, :, ::-1].copy()
