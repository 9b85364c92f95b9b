"""A screenshot that was copied."""

import io

from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.files import File, read_file


def copied_image() -> File:
    from PIL import ImageGrab

    try:
        copied = ImageGrab.grabclipboard()
    except NotImplementedError:
        raise Unavailable(
            "the clipboard cannot be read; install xclip (X11) or wl-clipboard (Wayland)"
        ) from None
    except OSError:
        copied = None
    if not copied:
        raise BadInput("the clipboard holds no picture; copy a screenshot first")
    if isinstance(copied, list):
        return read_file(copied[0])
    png = io.BytesIO()
    copied.convert("RGB").save(png, "PNG", compress_level=1)
    return File("clipboard", png.getvalue())
