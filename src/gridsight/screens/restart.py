"""Gets past a game's dialogs and starts its next game, knowing nothing about the game."""

import logging
import re
from collections.abc import Callable, Sequence

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Point
from gridsight.screens.guard import Guard

_log = logging.getLogger(__name__)

_KEYS = ("F2", "Control+r", "Control+n", "n")
# In a browser Control+n opens a window, and Control+r reloads, which is a last resort.
_BROWSER_KEYS = ("F2", "n", "Control+r")
_BROWSERS = re.compile(r"chrom|firefox|mozilla|edge|safari|opera|brave|vivaldi|navigator", re.I)

_DIALOG_PRESSES = 6
_DIALOG_SECONDS = 0.5
_STEP_SECONDS = 0.8
_KNOWN_STEP_SECONDS = 4.0
_PERSON_SECONDS = 60.0

Step = str | Point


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
        self._known: Step | None = None

    def climb(self, buttons: Callable[[], Sequence[Point]], restarted: Callable[[], bool]) -> None:
        """`buttons` looks for likely ones; `restarted` looks for a fresh board."""
        if self._try(self._known, buttons, restarted, _KNOWN_STEP_SECONDS):
            return
        keys = _BROWSER_KEYS if _BROWSERS.search(self._guard.window.program) else _KEYS
        for step in [*buttons(), *keys]:
            if self._try(step, buttons, restarted, _STEP_SECONDS):
                self._known = step
                return
        _log.info("I cannot find how to start a new game here. Please start one; I will wait.")
        self._guard.release_mouse()
        if not any(restarted() for _ in self._guard.control.polls(_PERSON_SECONDS, 0.2)):
            raise NoBoard("no new game appeared; start one, then run the command again")

    def _try(
        self,
        step: Step | None,
        buttons: Callable[[], Sequence[Point]],
        restarted: Callable[[], bool],
        seconds: float,
    ) -> bool:
        if step is None:
            return False
        dismiss_dialogs(self._guard, accept=False)
        if isinstance(step, Point):
            # A button is clicked only where one has just been seen.
            near = [at for at in buttons() if abs(at.x - step.x) + abs(at.y - step.y) < 10]
            sent = bool(near) and self._guard.click(near[0])
        else:
            sent = self._guard.press(step)
        return sent and any(restarted() for _ in self._guard.control.polls(seconds, 0.05))
