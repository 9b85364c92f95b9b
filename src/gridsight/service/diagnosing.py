"""Shows why a game is not read, and teaches its skin."""

import logging
import re
import shlex
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from gridsight.core.game import AnyGame, Diagnosis
from gridsight.core.places import DesktopArea
from gridsight.core.screen import Image, Screen
from gridsight.core.screenshot import MarkedGrid
from gridsight.screens.desktop import open_desktop
from gridsight.screens.targets import Target
from gridsight.service.games import required
from gridsight.service.reading import games_to_look_for

_SECONDS_TO_SHOW_THE_GAME = 3
_SECONDS_TO_REDRAW = 1
_LONGEST_SKIN_NAME = 64
_log = logging.getLogger(__name__)


def diagnose(image: Image, path: str, game: AnyGame | None) -> Diagnosis:
    """Gives the findings of the first game that reads the picture, or else of the first of all."""
    readers = [
        required(each, each.reader, "cannot be read from a picture")
        for each in games_to_look_for(game)
    ]
    diagnoses = [reader.diagnose(image, _as_typed(path)) for reader in readers]
    return max(diagnoses, key=lambda diagnosis: diagnosis.ok)


def _as_typed(path: str) -> str:
    """Quotes a path for a command. On Windows, only double quotes suit both shells."""
    if sys.platform == "win32":
        return path if re.fullmatch(r"[\w.:\\/-]+", path) else f'"{path}"'
    else:  # noqa: RET505 (mypy skips other platforms only in branches)
        return shlex.quote(path)


def teach(
    game: AnyGame,
    image: Image,
    path: str,
    corrections: Sequence[str],
    name: str | None,
    marked: MarkedGrid | None = None,
) -> Path:
    """Stores a profile, which by default is named after the picture's file."""
    teacher = required(game, game.teacher, "has no profiles, since it learns each board afresh")
    stem = "".join(letter if letter.isalnum() else "-" for letter in Path(path).stem)
    default = stem.strip("-")[:_LONGEST_SKIN_NAME] or "skin"
    if marked:
        return teacher.teach_skin(image, corrections, name or default, marked)
    return teacher.teach_skin(image, corrections, name or default)


def capture(place: DesktopArea) -> Image:
    """Takes a screenshot, after raising the named window or giving the person time to."""
    target = Target.of(place)
    with closing(open_desktop(titles=place.title is not None)) as desktop:
        screen = Screen.of_desktop(desktop)
        area, windows = target.area(screen), target.named_windows(screen)
        if not windows:
            _log.info("Bring the game to the front; I look in %d s.", _SECONDS_TO_SHOW_THE_GAME)
            time.sleep(_SECONDS_TO_SHOW_THE_GAME)
            return desktop.grab(area)
        desktop.bring_to_front(windows[0])
        time.sleep(_SECONDS_TO_REDRAW)
        box = (desktop.box_of(windows[0].id) or area).overlap(area)
        return desktop.grab(area if box.empty else box)
