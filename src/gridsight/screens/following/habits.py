"""Keeps, for each game that has been played, the input that worked with it."""

import logging
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from gridsight.core.home import data_folder
from gridsight.core.screen import Window
from gridsight.screens.following.follower import Habits
from gridsight.screens.targets import is_a_browser

_BOOK = TypeAdapter(dict[str, Habits])
_MOST_GAMES = 500

_log = logging.getLogger(__name__)


class HabitBook:
    """It only saves time, so a file that cannot be read or written never stops a game."""

    def __init__(self, game: str) -> None:
        self._game, self._key = game, ""
        self._kept: Habits = {}

    def open(self, window: Window, address: str | None) -> Habits:
        """Gives the habits of a page at that address, or else of the window's program."""
        if address:
            page = urlsplit(address)
            place = f"{page.hostname or ''}{page.path}"
        else:
            place = window.title if is_a_browser(window.program) else window.program or window.title
        self._key = f"{self._game} {place}"
        self._kept = self._read().get(self._key, {})
        return dict(self._kept)

    def keep(self, habits: Habits) -> None:
        if habits == self._kept:
            return
        self._kept, book = dict(habits), self._read()
        book.pop(self._key, None)
        newest = [*book.items(), (self._key, self._kept)][-_MOST_GAMES:]
        draft = _path().with_suffix(".new")
        try:
            draft.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_BOOK.dump_json(dict(newest), indent=1))
            draft.replace(_path())
        except OSError as error:
            _log.warning("%s cannot be written (%s).", _path(), error.strerror)

    @staticmethod
    def _read() -> dict[str, Habits]:
        try:
            return _BOOK.validate_json(_path().read_bytes())
        except FileNotFoundError:
            return {}
        except (OSError, ValidationError):
            _log.warning("%s cannot be read, so each game's input is learned anew.", _path())
            return {}


def _path() -> Path:
    return data_folder() / "habits.json"
