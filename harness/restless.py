"""A person who reloads, changes level and holds the button down, while `watch` gives hints."""

import random
import threading
from contextlib import suppress
from dataclasses import dataclass, field

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, Stopped
from gridsight.core.geometry import Point
from gridsight.core.places import Bundled
from gridsight.minesweeper import Position, on_screen, solve
from gridsight.minesweeper.options import Options
from gridsight.screens.browser import open_page
from harness.desktop import wait_for
from harness.pages import BundledPage

UPSETS = ("reload", "level", "hold")

_LEVELS = {"beginner": 10, "intermediate": 40, "expert": 99}
_MARK_THE_PAGE = "() => { window.old = true; }"
_HOLD_SECONDS = 0.8


@dataclass
class Session:
    hints: list = field(default_factory=list)
    """Each position that was followed."""
    truths: set = field(default_factory=set)
    """The rows and total of each board that the page has shown."""
    recovered: int = 0
    """The upsets after which the hint caught up with the page."""

    @property
    def wrong(self):
        return [hint for hint in self.hints if not any(_is_of(hint, *each) for each in self.truths)]


def _is_of(hint, rows, mines):
    """Says whether all that a position is sure of is true of that board."""
    true = Position(rows)
    if (hint.width, hint.height) != (true.width, true.height):
        return False
    sure = set(hint.cells("".join(set("".join(hint.rows))))) - hint.doubtful
    return all(hint[cell] == true[cell] for cell in sure) and hint.mines in (None, mines)


class _Person:
    def __init__(self, screen, session, seed):
        self._screen, self._page, self._session = screen, BundledPage(screen), session
        self._random, self._level = random.Random(seed), "beginner"

    def wait_for_the_hint(self):
        truth = (tuple(self._page.rows()), _LEVELS[self._level])
        self._session.truths.add(truth)
        hints = self._session.hints
        wait_for(lambda: hints and hints[-1].rows == truth[0], 60)

    def play(self):
        """Makes the first click, or a safe one."""
        position = Position(self._page.rows(), _LEVELS[self._level])
        answer = solve(position, "fast") if position.state == "playing" else None
        if answer and (answer.safe or not position.count("012345678")):
            self._page.click(answer.best)
        self.wait_for_the_hint()

    def load(self, level):
        self._level = level
        self._screen.evaluate(_MARK_THE_PAGE)
        search = f"?level={level}&first-click=opening&seed={self._random.randrange(10**6)}"
        self._screen.evaluate(
            "(search) => { setTimeout(() => (location.search = search)); }", search
        )
        wait_for(lambda: self._screen.evaluate("() => !window.old") and self._page.board_or_none())

    def reload(self):
        self._screen.evaluate(_MARK_THE_PAGE)
        self._screen.press("Control+r")
        wait_for(lambda: self._screen.evaluate("() => !window.old") and self._page.board_or_none())

    def level(self):
        self.load(self._random.choice([each for each in _LEVELS if each != self._level]))

    def hold(self):
        """Holds the button on a cell by the numbers, and lets go of it off the board."""
        board = self._page.board()
        position, side = Position(board.rows), board.box.height // len(board.rows)
        numbers = list(position.cells("12345678")) or [(1, 1)]
        x, y = self._random.choice(position.neighbours(self._random.choice(numbers)))
        corner = Point(board.box.left + side * x, board.box.top + side * y)
        self._screen.move(Point(corner.x + side // 2, corner.y + side // 2))
        self._screen.hold(True)
        threading.Event().wait(_HOLD_SECONDS)
        self._screen.move(Point(2, 2))
        self._screen.hold(False)


def watch_through(upsets, seed):
    """Follows the bundled game by pixels through those upsets, with a move after each."""
    session, control, options = Session(), Control(), Options(level="beginner")
    url = on_screen.bundled_page(Bundled(seed), options).url
    with open_page(url, True, (1100, 760)) as screen:

        def follow():
            with suppress(Stopped):
                for seen in on_screen.follow(screen.as_screen(), Bundled(seed), Options(), control):
                    if not isinstance(seen, GridsightError):
                        session.hints.append(seen)

        person, watcher = _Person(screen, session, seed), threading.Thread(target=follow)
        person.load("beginner")
        watcher.start()
        try:
            person.wait_for_the_hint()
            for upset in upsets:
                person.play()
                getattr(person, upset)()
                person.wait_for_the_hint()
                session.recovered += 1
        finally:
            control.stop("the person is done")
            watcher.join()
    return session
