"""The board of a game that the bot plays: what has been read, and what was done to it since."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from gridsight.core.geometry import Cell
from gridsight.core.player import Move
from gridsight.core.table import Observation
from gridsight.minesweeper.following.changes import Before, Changes
from gridsight.minesweeper.following.hand import Click, Hand
from gridsight.minesweeper.following.memory import Memory
from gridsight.minesweeper.following.outcome import Evidence, result_of
from gridsight.minesweeper.following.readings import holds_a_proved_mine, with_total_of
from gridsight.minesweeper.moves import OPEN, PLANT
from gridsight.minesweeper.position import BLUNDER, DIGITS, FLAG, HIDDEN, MINE, Position
from gridsight.minesweeper.sight.masks import Mask, mask_of
from gridsight.screens.following.follower import Scene, Unreadable
from gridsight.screens.following.meanings import Said


class Board:
    def __init__(self, memory: Memory, hand: Hand, scene: Scene[Any], position: Position) -> None:
        self.memory, self.hand = memory, hand
        memory.learn(scene, position, but=set())
        self.tracker = memory.tracker_for(scene, position)
        self.risked: Cell | None = None
        """The last cell that was opened, if it might have held a mine."""
        self._before_the_risk: Before | None = None
        self.exploded: set[Cell] = set()
        """The mines that were hit in a game with several lives. They are read as flags."""
        self.avoided: set[Cell] = set()
        """Those of them that the player has asked to open, and is now shown as doubtful."""

    @property
    def position(self) -> Position:
        return self.tracker.accepted

    @property
    def opening(self) -> list[Cell]:
        return [cell for cell, click in self.hand.clicks.items() if click.opens]

    @property
    def is_at_risk(self) -> bool:
        """Says whether the cell that was risked has yet to show a number."""
        return self.risked in self.hand.clicks or self.risked in self.position.doubtful

    @property
    def is_cleared(self) -> bool:
        """Says whether every safe cell shows its number, and so does each cell that we opened."""
        return not self.opening and self.tracker.cleared is not None

    def made(self, move: Move, now: float) -> None:
        if move.action == OPEN and (move.guess or not self.position.count(DIGITS)):
            self.risked = move.cells[0]
        self.hand.made(move, self.position, now)
        for cell in self.hand.clicks.keys() & set(move.cells):
            self.tracker.clicked(cell, self.hand.clicks[cell].opens)
        if move.cells[0] == self.risked:
            self._before_the_risk = replace(self._before(), tiles=self.tracker.resting.copy())

    def forget_clicks(self) -> None:
        self.hand.forget()
        self.tracker.forget_clicks()

    def note_answers(self, unanswered: frozenset[Cell]) -> None:
        """Notes that all other clicks have had their effect. A game that goes on was not lost."""
        went_on = set(self.opening) - unanswered - {self.risked}
        if went_on and self.risked not in unanswered:
            self.risked = self._before_the_risk = None
        self.hand.keep_unanswered(unanswered)

    def changes_in(self, scene: Scene[Any], with_total: bool = True) -> Changes:
        before = self._before()
        if not with_total:
            before = replace(before, position=replace(self.position, mines=None))
        return self.memory.changes_since(before, scene)

    def risk_hit_a_mine(self, scene: Scene[Any]) -> bool:
        """Looks again at the last guess, whose mine the tracker may have taken for a zero."""
        before = None if self.exploded else self._before_the_risk
        return before is not None and self.memory.changes_since(before, scene).hit_a_mine

    @property
    def risk_opened_numbers(self) -> bool:
        """Says whether numbers have come since the last guess, as they do when it is a zero."""
        before = self._before_the_risk
        return before is not None and self.position.count(DIGITS) > before.position.count(DIGITS)

    def hit_a_mine(self, changes: Changes, scene: Scene[Any]) -> bool:
        """Says whether a cell that we opened shows a mine.

        A guess is judged from the board before it, since the tracker may have taken in the numbers
        that show it to be a zero.
        """
        is_a_guess = self.is_at_risk and self._before_the_risk and not self.exploded
        return changes.hit_a_mine and (not is_a_guess or self.risk_hit_a_mine(scene))

    def lose_a_life(self, scene: Scene[Any]) -> Changes:
        """Gives the changes with the mine that was hit taken for a flag."""
        assert self.risked
        self.exploded.add(self.risked)
        self.hand.clicks[self.risked] = Click(PLANT, HIDDEN, scene.now)
        changes = self.changes_in(scene)
        del self.hand.clicks[self.risked]
        return changes

    def adopt(self, scene: Scene[Any], position: Position) -> None:
        """Takes the position that a scene was read as, and tracks the board from there."""
        memory, clicks, unclicked = self.memory, self.hand.clicks, self.tracker.resting
        if scene.at_rest and (zeros := [cell for cell in self.opening if position[cell] == "0"]):
            beside = (other for cell in zeros for other in position.neighbours(cell))
            memory.floods = all(position[cell] != HIDDEN for cell in beside)
        # A cell that is still hidden may be lit or bear the game's mark, so it teaches nothing.
        memory.learn(scene, position, but={*position.cells(HIDDEN), *self.exploded})
        self.tracker = memory.tracker_for(scene, position)
        self.note_answers(frozenset(cell for cell in clicks if position[cell] == clicks[cell].sign))
        for (x, y), click in self.hand.clicks.items():
            self.tracker.clicked((x, y), click.opens)
            self.tracker.resting[y * position.width + x] = unclicked[y * position.width + x]

    def offer(self, position: Position, moving: bool = False) -> Observation[Position]:
        """Gives the position as the player is to see it."""
        if avoided := {cell for cell in self.avoided if not holds_a_proved_mine(position, [cell])}:
            position = replace(position, doubtful=position.doubtful | avoided)
        return Observation(self.hand.with_pretended_flags(position), moving=moving)

    def end(self, scene: Scene[Any], **evidence: bool) -> Observation[Position]:
        """Gives the result of that evidence and the game's words, with the mines if they show."""
        said, last = scene.said if scene.says_it_has_ended else None, self.position
        with suppress(Unreadable):
            if not self.tracker.cleared and (reading := self.memory.read_afresh(scene)).is_lost:
                last = with_total_of(last, reading)
        return Observation(last, result_of(Evidence(said, **evidence)))

    def seems_won(self, scene: Scene[Any]) -> bool:
        """Judges a game that a dialog has covered, from its words or the cells left in view."""
        if scene.said in (Said.WON, Said.LOST) or scene.frame.shape != self.tracker.frame_shape:
            return scene.said is Said.WON
        self.tracker.update(scene.frame, scene.now)
        hidden = [dialog.grown(round(scene.lattice.pitch)) for dialog in scene.dialogs]

        def in_view(signs: str) -> bool:
            centres = map(scene.lattice.centre, self.tracker.showing(signs) - self.tracker.awaited)
            return any(not any(box.holds(centre) for box in hidden) for centre in centres)

        return not in_view(MINE + BLUNDER) and (not self.is_at_risk or in_view(FLAG))

    def _before(self) -> Before:
        def mask(cells: list[Cell]) -> Mask:
            return mask_of(cells, self.position.width, self.position.height)

        return Before(
            self.position,
            self.tracker.resting,
            opening=mask(self.opening),
            marking=mask([cell for cell, click in self.hand.clicks.items() if not click.opens]),
            risked=mask([self.risked] if self.risked else []),
            pressed_again=self.hand.attempt > 0 or not self.memory.floods,
        )
