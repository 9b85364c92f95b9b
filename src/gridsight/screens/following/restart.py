"""Gets past a game's dialogs and starts its next game, knowing nothing about the game."""

import logging
import math
from collections.abc import Callable
from typing import Any

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, Point
from gridsight.screens.following.gestures import Tap
from gridsight.screens.following.meanings import Purpose, Said, asks_for_enter
from gridsight.screens.following.stage import Stage
from gridsight.screens.following.words import Listener
from gridsight.screens.guard import Guard
from gridsight.screens.targets import is_a_browser
from gridsight.vision.buttons import find_face

_log = logging.getLogger(__name__)

BUTTON, FACE, LEVEL, BOARD = "a button", "the face", "the level's button", "the board"
ASKED_KEY, RELOAD = "Enter", "Control+r"

_STEPS = (BUTTON, FACE, "F2", RELOAD, "Control+n", "n", BUTTON, ASKED_KEY, LEVEL, BOARD)
# In a browser Control+n opens a window. Escape closes an alert, but may close a game too.
_BROWSER_STEPS = (
    *(BUTTON, FACE, "F2", "n", "r"),
    *(BUTTON, FACE, ASKED_KEY, LEVEL, BOARD),
    *("Escape", BUTTON, RELOAD),
)
# Where windows are not named, a dialog may be open, and the game may be in a browser.
_UNNAMED_STEPS = (BUTTON, FACE, "Escape", "F2", RELOAD, "Control+n", "n", BUTTON)

_DIALOG_PRESSES = 6
_DIALOG_SECONDS = 0.5
_STEP_SECONDS = 0.8
_SLOW_STEP_SECONDS = 4.0
"""A page takes time to reload; and on a busy machine a hasty Control+n would leave the new game
of GNOME Mines for its menu."""
_CARD_SECONDS = 6.0
"""An end card comes only after the game's closing animation."""
_PERSON_SECONDS = 60.0
_MOST_BUTTONS = 4
"""A card may have to be closed, and a menu passed, on the way to a new game."""
_PRESS_SECONDS = 0.08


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

    def __init__(self, guard: Guard, stage: Stage[Any], listener: Listener, attended: bool) -> None:
        self._guard, self._stage, self._listener = guard, stage, listener
        self._attended = attended
        self._known: list[str] = []
        self._played: list[Cell] = []

    def climb(self, restarted: Callable[[], bool], played: list[Cell], is_covered: bool) -> None:
        """Starts a game after one `played` on those cells. `restarted` looks for a fresh board.

        If another program may have covered the game, only a plain "New game" button is tried.
        """
        self._played = played
        self._guard.sit_out_a_pause()
        steps: tuple[str, ...]
        steps = _BROWSER_STEPS if is_a_browser(self._guard.window.program) else _STEPS
        if self._guard.screen.mixes_programs:
            steps = (BUTTON,) if is_covered else _UNNAMED_STEPS
        attempts = [(step, step in steps[:index]) for index, step in enumerate(steps)]
        known = [(step, step != "Escape") for step in self._known if step in steps]
        before = ""
        for step, patient in [*known, *attempts]:
            dismiss_dialogs(self._guard, accept=False)
            if self._take(step, patient, restarted):
                self._known = [before, step] if before == "Escape" else [step]
                return
            before = step
        if not self._attended:
            raise NoBoard("no button or key started a new game; play one game a run")
        _log.info("I cannot find how to start a new game here. Please start one; I will wait.")
        self._guard.release_mouse()
        if not any(restarted() for _ in self._guard.control.polls(_PERSON_SECONDS, 0.2)):
            raise NoBoard("no new game appeared; start one, then run the command again")

    def _take(self, step: str, patient: bool, restarted: Callable[[], bool]) -> bool:
        def worked() -> bool:
            seconds = _SLOW_STEP_SECONDS if patient or step == RELOAD else _STEP_SECONDS
            # On a busy machine the first look, at the old board, can take all of that time.
            return any(restarted() for _ in self._guard.control.polls(seconds, 0.05)) or restarted()

        if step == ASKED_KEY:
            # The first press may only lead to a title, which asks again.
            return any(
                self._is_asked_for_enter() and self._guard.press(step) and worked()
                for _ in range(2)
            )
        if step == BOARD:
            # The first tap may only close a banner, or lead to a title.
            return any(self._tap_the_board() and worked() for _ in range(2))
        if step not in (BUTTON, FACE, LEVEL):
            return self._guard.press(step) and worked()
        pressed: list[Point] = []
        while len(pressed) < _MOST_BUTTONS:
            waits = patient and step == BUTTON and not pressed
            if not (point := self._wait_for(step, pressed, _CARD_SECONDS if waits else 0)):
                break
            pressed.append(point)
            if self._stage.make([Tap(point, seconds=_PRESS_SECONDS)]) and worked():
                return True
        return False

    def _is_asked_for_enter(self) -> bool:
        words = self._listener.read(self._stage.picture(), self._stage.lattice.box)
        return asks_for_enter(words.lines)

    def _tap_the_board(self) -> bool:
        """Taps the finished board on a cell that we opened, as far as may be from any card."""
        lattice = self._stage.lattice
        words = self._listener.read(self._stage.picture(), lattice.box)
        middle = lattice.box.centre
        on_it = [(x, y) for x, y in self._played if x < lattice.columns and y < lattice.rows]
        points = [point for point in map(lattice.centre, on_it) if not words.lie_at(point)]
        point = max(points, key=lambda each: math.dist(each, middle), default=None)
        return point is not None and self._stage.make([Tap(point, seconds=_PRESS_SECONDS)])

    def _wait_for(self, step: str, pressed: list[Point], seconds: float) -> Point | None:
        for _ in self._guard.control.polls(seconds, 0.2):
            # Twice, so as not to click where a sliding card has just been.
            if (point := self._find(step, pressed)) and _is_by(point, self._find(step, pressed)):
                return point
        return None

    def _find(self, step: str, pressed: list[Point]) -> Point | None:
        picture, lattice = self._stage.picture(), self._stage.lattice
        words = self._listener.read(picture, lattice.box)
        if step == BUTTON and self._guard.screen.mixes_programs:
            # Any program's dialog may lie there, with a "Start" or an "OK".
            points = words.buttons(Purpose.RESTART)
        elif step == BUTTON:
            # After anything but a win, "Continue" may be a thing to buy.
            onwards = [Purpose.NEXT_LEVEL] if self._listener.meaning_of(words) is Said.WON else []
            points = words.buttons(Purpose.RESTART, *onwards, Purpose.START, Purpose.CLOSE)
        elif step == LEVEL:
            points = words.buttons_for_size(lattice.columns, lattice.rows)
        else:
            face = find_face(picture, lattice)
            points = [face] if face and not words.lead_away_at(face) else []
        return next((p for p in points if not any(_is_by(p, old) for old in pressed)), None)


def _is_by(point: Point, other: Point | None) -> bool:
    return other is not None and max(abs(point.x - other.x), abs(point.y - other.y)) <= 3
