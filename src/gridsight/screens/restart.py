"""Gets past a game's dialogs and starts its next game, knowing nothing about the game."""

import logging
import re
from collections.abc import Callable

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Point
from gridsight.screens.guard import Guard

_log = logging.getLogger(__name__)

FACE, CARD = "the face", "the end card"

_STEPS = (FACE, CARD, "F2", "Control+r", "Control+n", "n", CARD)
# In a browser Control+n opens a window, and Control+r reloads, which is a last resort.
_BROWSER_STEPS = (FACE, CARD, "F2", "n", CARD, "Control+r")
_SLOW_STEP = "Control+r"
"""A page takes time to reload; and on a busy machine a hasty Control+n would leave the new game
of GNOME Mines for its menu."""
_BROWSERS = re.compile(r"chrom|firefox|mozilla|edge|safari|opera|brave|vivaldi|navigator", re.I)

_DIALOG_PRESSES = 6
_DIALOG_SECONDS = 0.5
_STEP_SECONDS = 0.8
_KNOWN_STEP_SECONDS = 4.0
_CARD_SECONDS = 6.0
"""An end card comes only after the game's closing animation."""
_PERSON_SECONDS = 60.0

FindButton = Callable[[str], Point | None]


def dismiss_dialogs(guard: Guard, accept: bool) -> bool:
    """Closes the game's own dialogs, and says whether there were any.

    `accept` presses Enter first, which is how a game stores a high score. After a loss Enter may
    mean "play the same board again", so only Escape is used.
    """
    answered: set[int] = set()
    for _ in range(_DIALOG_PRESSES):
        dialogs = guard.dialogs()
        if not dialogs:
            return bool(answered)
        front = dialogs[0]
        guard.press("Enter" if accept and front.id not in answered else "Escape", front)
        answered.add(front.id)
        for _ in guard.control.polls(_DIALOG_SECONDS, 0.05):
            if front.id not in (dialog.id for dialog in guard.dialogs()):
                break
    if dialogs := guard.dialogs():
        raise NoBoard(f"the game's dialog {dialogs[0].title!r} will not close; close it yourself")
    return True


class RestartLadder:
    """Tries buttons, then keys, then the person; and remembers the step that worked."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._known: str | None = None

    def climb(self, find_button: FindButton, restarted: Callable[[], bool]) -> None:
        """Starts a new game.

        `find_button` looks for a button, and `restarted` for a fresh board.
        """
        self._guard.sit_out_a_pause()
        steps = _BROWSER_STEPS if _BROWSERS.search(self._guard.window.program) else _STEPS
        attempts = [(step, step in steps[:index]) for index, step in enumerate(steps)]
        for step, patient in [*([(self._known, True)] if self._known else []), *attempts]:
            dismiss_dialogs(self._guard, accept=False)
            if self._take(step, find_button, _CARD_SECONDS if patient else 0):
                seconds = _KNOWN_STEP_SECONDS if patient or step == _SLOW_STEP else _STEP_SECONDS
                if any(restarted() for _ in self._guard.control.polls(seconds, 0.05)):
                    self._known = step
                    return
        _log.info("I cannot find how to start a new game here. Please start one; I will wait.")
        self._guard.release_mouse()
        if not any(restarted() for _ in self._guard.control.polls(_PERSON_SECONDS, 0.2)):
            raise NoBoard("no new game appeared; start one, then run the command again")

    def _take(self, step: str, find_button: FindButton, seconds: float) -> bool:
        if step not in (FACE, CARD):
            return self._guard.press(step)
        for _ in self._guard.control.polls(seconds, 0.1):
            # Twice, so as not to click where a sliding card has just been.
            if (point := find_button(step)) and point == find_button(step):
                return self._guard.click(point)
        return False
