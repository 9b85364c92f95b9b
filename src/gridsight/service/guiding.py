"""What a first-time user is led through: what the desktop must allow, and finding their game."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.game import AnyGame
from gridsight.core.home import data_folder
from gridsight.core.options import Command
from gridsight.core.screen import Desktop
from gridsight.screens.desktop import asks_for_consent, has_display, is_wayland, open_desktop
from gridsight.service.checkup import Status, check_permissions
from gridsight.service.options import OptionsByGame
from gridsight.service.reading import read_image

LOOK_SECONDS = 40

_BETWEEN_LOOKS = 0.7
_STILL_SECONDS, _SETTLING_SECONDS = 1.0, 15


@dataclass(frozen=True)
class Readiness:
    has_display: bool
    lack: str | None
    """It says which permission is missing, and how to grant it."""
    asks_for_consent: bool
    can_draw: bool
    """It says whether hints can be drawn over a game on this desktop."""


def _mark() -> Path:
    return data_folder() / "guide-seen"


def is_first_run() -> bool:
    with suppress(OSError):
        return not _mark().exists()
    return True


def note_guide_seen() -> None:
    """A folder that cannot be written only makes the guide show again."""
    with suppress(OSError):
        data_folder().mkdir(parents=True, exist_ok=True)
        _mark().touch()


def readiness() -> Readiness:
    """Moves no pointer, and takes no picture."""
    permissions = check_permissions()
    lack = None if permissions.status is Status.OK else permissions.detail
    return Readiness(has_display(), lack, asks_for_consent(), not is_wayland())


def find_game(control: Control, seconds: float = LOOK_SECONDS) -> AnyGame:
    """Waits for any game to come into view, and for the hand that brought it there to let go."""
    options = OptionsByGame(Command.READ, {})
    with closing(open_desktop(keys=False, control=control)) as desktop:
        for _ in control.polls(seconds, _BETWEEN_LOOKS):
            try:
                game, _reading = read_image(desktop.grab(desktop.area()), options)
            except NoBoard as refusal:
                cause = refusal
            else:
                _wait_for_a_still_pointer(desktop, control)
                return game
    raise cause


def _wait_for_a_still_pointer(desktop: Desktop, control: Control) -> None:
    last = None
    for _ in control.polls(_SETTLING_SECONDS, _STILL_SECONDS):
        if (now := desktop.pointer()) == last:
            return
        last = now
