"""The one loop: observe, decide, act."""

import itertools
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, TypeVar

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, NoBoard, Stopped, TimeUp
from gridsight.core.events import Event, GameEnded, GameStarted, Listener, MoveMade, Observed
from gridsight.core.player import Decision, Player
from gridsight.core.screen import Image
from gridsight.core.table import Observation, Result, Scored, Table, Traced

Position = TypeVar("Position")


class _Tally:
    """One game's counts, and where its time went between the first move and the last."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._made: list[MoveMade] = []
        self._spent = dict.fromkeys(("observe", "decide", "act", "delay"), 0.0)
        self._spent_at_last_move = dict(self._spent)
        self._first_move_at = self._last_move_at = 0.0

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        if self._made:
            self._spent[stage] += time.perf_counter() - start

    def add(self, made: MoveMade) -> None:
        self._last_move_at = time.perf_counter()
        if not self._made:
            self._first_move_at = self._last_move_at
        self._made.append(made)
        self._spent_at_last_move = dict(self._spent)

    @property
    def last_was_a_guess(self) -> bool:
        return self._made[-1].move.guess

    def ended(self, result: Result, score: int | None, picture: Image | None = None) -> GameEnded:
        return GameEnded(
            number=self._number,
            result=result,
            seconds=self._last_move_at - self._first_move_at,
            moves=len(self._made),
            guesses=sum(made.move.guess for made in self._made),
            strategies=dict(Counter(made.strategy for made in self._made)),
            last_move=self._made[-1] if self._made else None,
            spent=self._spent_at_last_move,
            picture=picture,
            score=score,
            advice=tuple(made.advice for made in self._made if made.advice),
        )


class Loop(Generic[Position]):
    def __init__(
        self,
        table: Table[Position],
        player: Player[Position],
        listeners: Sequence[Listener] = (),
        control: Control | None = None,
    ) -> None:
        self._table, self._player, self._listeners = table, player, listeners
        self._control = control or Control()
        self.moves_made = 0

    def run(self, games: int | None = 1, until_win: bool = False, first: int = 1) -> None:
        """Plays `games` games (None: no limit), numbered from `first`. Raises `Stopped` if a person
        stops it."""
        try:
            for number in itertools.islice(itertools.count(first), games):
                if self._play_game(number, number > first) is Result.WON and until_win:
                    return
        except TimeUp:
            return
        except NoBoard as failure:
            self._keep_trace(str(failure))
            raise

    def _play_game(self, number: int, restart: bool) -> Result:
        # A game that was over before we came is not ours to count.
        if restart or self._table.observe().result:
            self._control.sit_out_a_pause()
            self._table.restart()
        seen = self._table.observe()
        tally = _Tally(number)
        self._emit(GameStarted(number, seen.position))
        try:
            result = self._play_out(seen, tally)
            picture = self._table.picture() if result is Result.WON else None
        except (Stopped, KeyboardInterrupt, GridsightError):
            self._emit(tally.ended(Result.STOPPED, self._score()))
            raise
        self._emit(ended := tally.ended(result, self._score(), picture))
        if result is Result.UNKNOWN:
            self._keep_trace("the game ended, and it is not clear how")
        elif result is Result.LOST and ended.moves > 1 and not tally.last_was_a_guess:
            self._keep_trace("the game was lost on a cell that had been proved safe")
        return result

    def _play_out(self, seen: Observation[Position], tally: _Tally) -> Result:
        self._emit(Observed(seen.position))
        while seen.result is None:
            with tally.timing("decide"):
                decision = self._player.decide(seen.position)
            if decision is None and not seen.moving:
                raise NoBoard("the game goes on, but no move is left on the board as it was read")
            if decision and not (seen.moving and any(move.guess for move in decision.moves)):
                self._act(decision, tally)
            with tally.timing("observe"):
                seen = self._table.observe()
            self._emit(Observed(seen.position))
        return seen.result

    def _act(self, decision: Decision, tally: _Tally) -> None:
        # After any wait the rest of the decision is stale, so the board is seen again.
        for move in decision.moves:
            with tally.timing("delay"):
                if self._control.sit_out_a_pause():
                    return
            with tally.timing("act"):
                if not self._table.perform(move):
                    return
            made = MoveMade(move, decision.strategy, decision.confidence, decision.advice)
            tally.add(made)
            self.moves_made += 1
            self._emit(made)
            with tally.timing("delay"):
                if self._control.after_a_move():
                    return

    def _keep_trace(self, failure: str) -> None:
        if isinstance(self._table, Traced):
            self._table.keep_trace(failure)

    def _score(self) -> int | None:
        with self._control.last_look():
            return self._table.score() if isinstance(self._table, Scored) else None
        return None

    def _emit(self, event: Event) -> None:
        for listener in self._listeners:
            listener(event)


def play_games(
    table: Table[Position], player: Player[Position], count: int = 1, control: Control | None = None
) -> list[GameEnded]:
    games: list[GameEnded] = []

    def on_event(event: Event) -> None:
        if isinstance(event, GameEnded):
            games.append(event)

    Loop(table, player, [on_event], control).run(count)
    return games
