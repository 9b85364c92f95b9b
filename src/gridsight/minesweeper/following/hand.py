"""The moves that are under way in one game: their gestures, and what to do if one has no effect."""

import logging
from dataclasses import dataclass, replace
from typing import Any

from gridsight.core.errors import NoBoard
from gridsight.core.geometry import Cell, cell_name
from gridsight.core.player import Move
from gridsight.minesweeper.following.clicker import Clicker, Flagging
from gridsight.minesweeper.following.flag_trial import FlagTrial, find_toggles, safe_cell_in
from gridsight.minesweeper.moves import CHORD, OPEN, PLANT, UNMARK
from gridsight.minesweeper.position import FLAG, HIDDEN, Position
from gridsight.minesweeper.sight.naming import Namer
from gridsight.screens.following.follower import Scene
from gridsight.screens.following.gestures import Gestures
from gridsight.vision.lattice import Lattice

_ANSWER_SECONDS, _BRISK_ANSWER_SECONDS = 2.0, 0.5
"""How long a click may take to show; and a first flag, or a click in a game that drops some."""
_NO_CHORD_SECONDS = 4.0
"""Beside a flag, a second click on a cell that opened late would chord, so it waits this long."""
_MOST_ATTEMPTS = 3

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Click:
    action: str
    sign: str
    """What the cell showed when it was clicked."""
    at: float

    @property
    def opens(self) -> bool:
        return self.action in (OPEN, CHORD)


class Deaf(NoBoard):
    """The game takes no click, however it is made."""


class Hand:
    def __init__(self, clicker: Clicker) -> None:
        self.clicker = clicker
        self.clicks: dict[Cell, Click] = {}
        """The clicks whose effect has not been read."""
        self.attempt = 0
        self.trial: FlagTrial | None = None
        self.wants_a_trial = False
        self._pretended: set[Cell] = set()
        """The flags that the game would not take. The player is shown them, so that it goes on."""

    def with_pretended_flags(self, position: Position) -> Position:
        if not self._pretended:
            return position
        rows = [list(row) for row in position.rows]
        for x, y in self._pretended:
            rows[y][x] = FLAG if rows[y][x] == HIDDEN else rows[y][x]
        return replace(position, rows=tuple(map("".join, rows)))

    def _pretends(self, move: Move) -> bool:
        if move.action == UNMARK:
            return move.cells[0] in self._pretended
        return move.action == PLANT and not self.can_flag

    @property
    def can_flag(self) -> bool:
        return self.clicker.flagging is not Flagging.NONE and not self.wants_a_trial

    def _can_chord(self) -> bool:
        return self.clicker.chords is not False and not self._pretended

    def gestures_for(self, move: Move, lattice: Lattice) -> Gestures | None:
        """Gives None after a first flag or chord, until it is known whether the game takes them."""
        clicker, actions = self.clicker, {click.action for click in self.clicks.values()}
        if (clicker.flagging is None and actions & {PLANT, UNMARK}) or (
            clicker.chords is None and CHORD in actions
        ):
            return None
        points = [lattice.centre(cell) for cell in move.cells]
        if self._pretends(move):
            return []
        if move.action == CHORD and not self._can_chord():
            return [gesture for point in points[1:] for gesture in clicker.open(point)]
        return clicker.open(points[0]) if move.action in (OPEN, CHORD) else clicker.mark(points[0])

    def made(self, move: Move, position: Position, now: float) -> None:
        if self._pretends(move):
            self._pretended ^= {move.cells[0]}
            return
        chord = move.action == CHORD
        action = OPEN if chord and not self._can_chord() else move.action
        for cell in move.cells[1:] if chord else move.cells[:1]:
            self.clicks[cell] = Click(action, position[cell], now)

    def keep_unanswered(self, cells: frozenset[Cell]) -> None:
        """Learns from the clicks on all other cells, which have had their effect."""
        answered = {click.action for cell, click in self.clicks.items() if cell not in cells}
        self.clicks = {cell: click for cell, click in self.clicks.items() if cell in cells}
        if answered & {PLANT, UNMARK} and self.clicker.flagging is None:
            self.clicker.learn_flagging(Flagging.RIGHT_CLICK)
        if CHORD in answered:
            self.clicker.chords = True
        if answered and not self.clicks:
            self.clicker.learn(self.attempt)
            self.attempt = 0

    def forget(self) -> None:
        self.clicks, self.attempt, self.trial = {}, 0, None

    def is_overdue(self, position: Position, now: float) -> bool:
        opened = [cell for cell, click in self.clicks.items() if click.action == OPEN]
        if any(position[by] == FLAG for cell in opened for by in position.neighbours(cell)):
            patience = _NO_CHORD_SECONDS
        elif self.clicker.loses_clicks or not (opened or self.clicker.flagging):
            patience = _BRISK_ANSWER_SECONDS
        else:
            patience = _ANSWER_SECONDS
        return now - max(click.at for click in self.clicks.values()) >= patience

    def press_again(self, lattice: Lattice, now: float) -> Gestures:
        """Gives the overdue clicks once more, slower. Raises `Deaf` when that has been tried."""
        clicker, actions = self.clicker, {click.action for click in self.clicks.values()}
        if CHORD in actions:
            clicker.chords = clicker.chords or False
        elif self.attempt and clicker.flagging is None and OPEN not in actions:
            self.forget()
            self.wants_a_trial = clicker.flags_are_in_doubt = True
            clicker.untried = [way for way in clicker.untried if way is not Flagging.RIGHT_CLICK]
            return []
        elif (attempt := self.attempt + 1) < _MOST_ATTEMPTS:
            self.attempt = attempt
        else:
            place = cell_name(min(self.clicks))
            raise Deaf(f"the click on {place} had no effect, however slow; is the game paused?")
        gestures: Gestures = []
        for cell, click in self.clicks.items():
            press = clicker.open if click.opens else clicker.mark
            gestures += press(lattice.centre(cell), self.attempt)
            self.clicks[cell] = Click(OPEN if click.opens else click.action, click.sign, now)
        return gestures

    def begin_a_trial(self, scene: Scene[Any], position: Position, namer: Namer) -> Gestures:
        """Gives the first press of the next way of flagging, if that is wanted and can be safe."""
        clicker = self.clicker
        if not self.wants_a_trial or not (cell := safe_cell_in(position)):
            return []
        clicker.untried.sort(key=lambda way: way is not clicker.remembered_flagging)
        while clicker.untried:
            way = clicker.untried.pop(0)
            clicker.toggles = find_toggles(scene, namer) if way is Flagging.FLAG_MODE else None
            if clicker.toggles or way is not Flagging.FLAG_MODE:
                self.trial = FlagTrial(way, cell, scene)
                return self.trial.press(scene, clicker)
        _log.info("This game takes no flags, so I go on without them.")
        clicker.learn_flagging(Flagging.NONE)
        self.wants_a_trial = False
        return []

    def end_the_trial(self, trial: FlagTrial, now: float) -> None:
        self.trial = None
        if trial.flag is not None:
            self.clicker.learn_flagging(trial.way)
            self.wants_a_trial, self._pretended = False, set()
            return
        if trial.was_disturbed and trial.way not in self.clicker.tried_twice:
            self.clicker.tried_twice.add(trial.way)
            self.clicker.untried.insert(0, trial.way)
        if trial.opened_the_cell:
            self.clicks[trial.cell] = Click(OPEN, HIDDEN, now)
