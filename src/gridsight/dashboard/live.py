"""The game in play. The bot only leaves references here; a tab that reads pays for the rest."""

import threading
import time
from collections import Counter, deque
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from gridsight.core.control import Control
from gridsight.core.errors import GridsightError
from gridsight.core.events import Event, GameEnded, GameStarted, MoveMade, Observed
from gridsight.core.game import SolveOptions
from gridsight.core.geometry import cells_named_in
from gridsight.core.screen import Frame
from gridsight.core.table import Result
from gridsight.dashboard.forms import Command, PlayForm
from gridsight.dashboard.jobs import Job
from gridsight.service.games import load_game
from gridsight.service.playing import PlayRequest, seated
from gridsight.service.sites import site_minder

LONGEST_LOG = 2000
_WATCHED_SECONDS = 1.0
_QUICK_CHANCES = SolveOptions(probabilities=True, effort="fast")


class Live(Job):
    def __init__(self) -> None:
        super().__init__()
        self.hints: dict[str, Any] | None = None
        self._frame: Frame | None = None
        self._frames = self._games = self._moves = 0
        """Serial numbers. They never start again, so that a tab can tell what is new."""
        self._lock = threading.Lock()
        self._log: deque[MoveMade] = deque(maxlen=LONGEST_LOG)
        self._totals: Counter[str] = Counter()
        self._position: object = None
        self._board: tuple[object, dict[str, Any] | None] = (None, None)
        self._ending: GameEnded | None = None
        self._question: str | None = None
        self._answer: bool | None = None
        self._fetched_at = self._framed_at = 0.0

    def begin(self, settings: dict[str, Any], control: Control) -> None:
        with self._lock:
            super().begin(settings, control)
            self.hints = self._frame = self._position = None
            self._totals.clear()
            self._new_game()

    def start(self, form: PlayForm) -> None:
        request, control = form.request(site_minder(self._confirm)), Control(mouse_pauses=True)
        control.delay, control.paused = form.delay, form.paused
        self.begin(form.model_dump() | {"game": request.game}, control)
        self.run(lambda: (self._play if form.mode == "play" else self._watch)(request))

    def obey(self, command: Command) -> None:
        if command.delay is not None:
            self.control.delay = command.delay
        if command.action in ("yes", "no"):
            self._answer = command.action == "yes"
        elif command.action == "stop":
            self.control.stop("Stop was pressed")
        elif command.action:
            getattr(self.control, command.action)()
        self.changes += 1

    def _play(self, request: PlayRequest) -> None:
        with seated(request, self.control, [self._hear], [self]) as run:
            run()
        self.say("")

    def _watch(self, request: PlayRequest) -> None:
        try:
            with load_game(request.game).watch(request.options, self.control) as reports:
                for report in reports:
                    self.show_hints(report.data)
        finally:
            self.hints = None

    def _confirm(self, question: str) -> bool:
        self._question, self._answer = question, None
        self.changes += 1
        try:
            while self._answer is None:
                self.control.sleep(0.05)
            return self._answer
        finally:
            self._question = None
            self.changes += 1

    def show_hints(self, hints: dict[str, Any]) -> None:
        self.hints = hints
        self.say("")

    def is_watching(self) -> bool:
        """A tab fetches each frame that it is told of, unless it is hidden, stuck or closed."""
        return self._fetched_at > self._framed_at - _WATCHED_SECONDS

    def show(self, frame: Frame) -> None:
        self._frame, self._framed_at = frame, time.monotonic()
        self._frames += 1
        self.changes += 1

    def fetch_frame(self) -> Frame | None:
        self._fetched_at = time.monotonic()
        return self._frame

    def _new_game(self) -> None:
        self._games, self._ending = self._games + 1, None
        self._log.clear()

    def _hear(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, Observed):
                self._position = event.position
            elif isinstance(event, GameStarted):
                self._new_game()
                self._position, self._message = event.position, ""
            elif isinstance(event, MoveMade):
                self._moves += 1
                self._log.append(event)
                self._totals["moves"] += 1
                self._totals["model_calls"] += event.advice is not None
                self._message = ""
            else:
                self._count(event)
            self.changes += 1

    def _count(self, game: GameEnded) -> None:
        self._ending = game
        self._totals["model_calls"] += game.commentary is not None
        if game.result is not Result.STOPPED:
            scored, won = game.score is not None, game.result is Result.WON
            self._totals.update(games=1, wins=int(won), scores=int(scored), points=game.score or 0)

    def state(self, after: int) -> dict[str, Any]:
        """With the moves whose serial numbers come `after` that one."""
        with self._lock:
            status, position, ending = self._status(), self._position, self._ending
            moves = list(enumerate(self._log, self._moves - len(self._log) + 1))
            counts = {"game": self._games, "last_move": self._moves, "totals": dict(self._totals)}
        return (status | counts) | {
            "paused": self.control.paused,
            "delay": self.control.delay,
            "question": self._question,
            "frame": None if self._frame is None else self._frames,
            "board": self._board_of(position, status["settings"]),
            "log": [move_json(made) for serial, made in moves if serial > after],
            "ending": ending and _ending_json(ending),
        }

    def _board_of(self, position: object, settings: dict[str, Any]) -> dict[str, Any] | None:
        if position is not None and position is not self._board[0]:
            game, answer = load_game(settings["game"]), None
            seen = game.to_json(position)
            with suppress(GridsightError):
                answer = None if game.scored else game.solve(seen, _QUICK_CHANCES).data
            self._board = (position, {"position": seen, "answer": answer})
        return None if position is None else self._board[1]


def move_json(made: MoveMade) -> dict[str, Any]:
    move = made.move
    return {
        "action": move.action,
        "cells": move.cells,
        "guess": move.guess,
        "strategy": made.strategy,
        "confidence": made.confidence,
        "reason": move.reason,
        "rests_on": [*move.basis, *cells_named_in(move.reason)],
        "advice": made.advice and asdict(made.advice),
    }


def _ending_json(game: GameEnded) -> dict[str, Any]:
    return {
        "result": game.result,
        "score": game.score,
        "moves": game.moves,
        "seconds": game.seconds,
        "commentary": game.commentary and asdict(game.commentary),
    }
