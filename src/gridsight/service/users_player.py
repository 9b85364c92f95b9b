"""Runs a user's player on a thread of its own, so that one that hangs can still be stopped."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from gridsight.core.control import Control
from gridsight.core.events import Event, GameStarted
from gridsight.core.player import Decision, Player
from gridsight.core.users_code import seeding

Position = TypeVar("Position")
Value = TypeVar("Value")

_POLL_SECONDS = 0.01


class UsersPlayerThread(Generic[Position]):
    """Makes a new player for each game, and waits for its decisions through `Control`."""

    def __init__(
        self, new_player: Callable[[], Player[Position]], seed: int | None, control: Control
    ) -> None:
        self._new_player, self._seed, self._control = new_player, seed, control
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        # An executor's threads are joined at exit, which a player that hangs would prevent.
        threading.Thread(target=self._serve, daemon=True).start()
        self._start_game(0)

    def on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted) and event.number > 1:
            self._start_game(event.number - 1)

    def decide(self, position: Position) -> Decision | None:
        return self._call(lambda: self._player.decide(position))

    def _start_game(self, index: int) -> None:
        def seeded_player() -> Player[Position]:
            with seeding(self._seed, index):
                return self._new_player()

        self._player = self._call(seeded_player)

    def _call(self, function: Callable[[], Value]) -> Value:
        outcome: Future[Value] = Future()
        self._calls.put((function, outcome))
        for _ in self._control.polls(math.inf, interval=0):
            if wait([outcome], _POLL_SECONDS).done:
                break
        return outcome.result()

    def _serve(self) -> None:
        while True:
            function, outcome = self._calls.get()
            try:
                outcome.set_result(function())
            except BaseException as error:
                outcome.set_exception(error)
