"""Saves pictures: in the data folder, or where a person asked."""

import logging
from datetime import datetime
from pathlib import Path

from gridsight.core.errors import BadInput
from gridsight.core.home import data_folder
from gridsight.core.screen import Image
from gridsight.vision.images import save_png

WINS = "wins"

_log = logging.getLogger(__name__)


def keep_picture(image: Image, folder: str, name: str) -> Path | None:
    """Saves a picture in the data folder.

    If it cannot, it warns and gives None, and play goes on.
    """
    path = data_folder() / folder / f"{name}-{datetime.now():%Y%m%d-%H%M%S-%f}.png"
    try:
        save_png(image, path)
    except OSError as error:
        _log.warning(
            "The picture could not be saved in %s (%s); set GRIDSIGHT_HOME to a folder that you "
            "can write to.",
            path.parent,
            error.strerror,
        )
        return None
    return path


def write_picture(image: Image, path: Path) -> None:
    try:
        save_png(image, path)
    except OSError as error:
        raise BadInput(
            f"{path} cannot be written ({error.strerror}); choose another path"
        ) from None
