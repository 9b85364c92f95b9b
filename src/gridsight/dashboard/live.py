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
from gridsight.core.game import AnyGame
from gridsight.core.screen import Frame
from gridsight.core.table import Result
from gridsight.dashboard.forms import ControlForm, PlayForm
from gridsight.dashboard.jobs import Job
from gridsight.dashboard.wording import for_the_page
from gridsight.presentation.games import move_json
from gridsight.presentation.positions import board_json, hint_json
from gridsight.service.games import DEFAULT_GAME, load_game
from gridsight.service.playing import PlayRequest, open_play
from gridsight.service.watching import Hint, Watch, WatchRequest, open_watch

LONGEST_LOG = 2000
_WATCHED_SECONDS = 1.0
_LAST_LOOK_SECONDS = 1.0
_STOP_PRESSED = "Stop was pressed"


class Live(Job):
    def __init__(self) -> None:
        super().__init__()
        self.hints: dict[str, Any] | None = None
        self.watching: Watch | None = None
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
        self._unseen_moves, self._stopping = 0, False

    def begin(self, settings: dict[str, Any], control: Control) -> None:
        with self._lock:
            super().begin(settings, control)
            self.hints = self.watching = self._frame = self._position = None
            self._stopping = False
            self._totals.clear()
            self._new_game()

    def start(self, form: PlayForm) -> None:
        request, control = form.request(), Control(mouse_pauses=True)
        control.delay, control.paused = form.delay, form.paused
        self.begin(form.model_dump() | {"game": request.game.name}, control)
        if form.mode == "play":
            self.run(lambda: self._play(request))
        else:
            watch = WatchRequest(
                request.game, request.place, request.options, form.hints, form.overlay
            )
            self.run(lambda: self._watch(watch))

    def apply(self, command: ControlForm) -> None:
        if command.delay is not None:
            self.control.delay = command.delay
        if command.action in ("yes", "no"):
            self._answer = command.action == "yes"
        elif command.action == "more":
            if self.busy and (watching := self.watching):
                watching.tell_more()
        elif command.action == "stop":
            self._stop()
        elif command.action:
            getattr(self.control, command.action)()
        self.changes += 1

    def _stop(self) -> None:
        """Holds the bot at once, and stops it when it has seen what came of its last move."""
        control = self.control
        if not self._position or (control.held and not self._unseen_moves):
            control.stop(_STOP_PRESSED)
            return
        self._stopping, control.delay = True, 0
        control.pause()
        threading.Timer(_LAST_LOOK_SECONDS, control.stop, [_STOP_PRESSED]).start()

    def _play(self, request: PlayRequest) -> None:
        with open_play(request, self.control, self._confirm, [self._on_event], [self]) as run:
            run()
        self.say("")

    def _watch(self, request: WatchRequest) -> None:
        def tell(hint: Hint | GridsightError) -> None:
            self.show_hints(hint_json(hint))

        try:
            with open_watch(request, self.control, self._confirm, tell) as self.watching:
                self.watching.run()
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
        self.hints = hints | {"error": for_the_page(hints["error"])} if "error" in hints else hints
        self.say("")

    def is_watching(self) -> bool:
        """Says whether a tab is fetching frames, which it does unless it is hidden, stuck or
        closed."""
        return self._fetched_at > self._framed_at - _WATCHED_SECONDS

    def show(self, frame: Frame) -> None:
        self._frame, self._framed_at = frame, time.monotonic()
        self._frames += 1
        self.changes += 1

    def fetch_frame(self) -> Frame | None:
        self._fetched_at = time.monotonic()
        return self._frame

    def _new_game(self) -> None:
        self._games, self._ending, self._unseen_moves = self._games + 1, None, 0
        self._log.clear()

    def _on_event(self, event: Event) -> None:
        with self._lock:
            if isinstance(event, Observed):
                self._position, self._unseen_moves = event.position, 0
                if self._stopping:
                    self.control.stop(_STOP_PRESSED)
            elif isinstance(event, GameStarted):
                self._new_game()
                self._position, self._message = event.position, ""
            elif isinstance(event, MoveMade):
                self._moves += 1
                self._log.append(event)
                self._totals["moves"] += 1
                self._unseen_moves += 1
                self._message = ""
            else:
                self._count(event)
            self.changes += 1

    def _count(self, game: GameEnded) -> None:
        self._ending = game
        if game.result is not Result.STOPPED:
            scored, won = game.score is not None, game.result is Result.WON
            self._totals.update(games=1, wins=int(won), scores=int(scored), points=game.score or 0)

    def state(self, after: int) -> dict[str, Any]:
        """Gives the state, with the moves whose serial numbers come `after` that one."""
        with self._lock:
            status, position, ending = self._status(), self._position, self._ending
            moves = list(enumerate(self._log, self._moves - len(self._log) + 1))
            counts = {"game": self._games, "last_move": self._moves, "totals": dict(self._totals)}
            counts["unseen_moves"] = self._unseen_moves
        game = load_game((status["settings"] or {}).get("game", DEFAULT_GAME))
        return (status | counts) | {
            "paused": self.control.paused,
            "kept": watching.kept if (watching := self.watching) else None,
            "stopping": self._stopping,
            "delay": self.control.delay,
            "question": self._question,
            "frame": None if self._frame is None else self._frames,
            "board": self._board_of(game, position),
            "log": [move_json(game, made) for serial, made in moves if serial > after],
            "ending": ending and _ending_json(ending),
        }

    def _board_of(self, game: AnyGame, position: object) -> dict[str, Any] | None:
        if position is not None and position is not self._board[0]:
            answer = None
            # A game for points has no chances to draw, and its search would slow the bot.
            if not game.scored:
                with suppress(GridsightError):
                    answer = game.solver().analyse(position, game.options(effort="fast"))
            self._board = (position, board_json(game, position, answer))
        return None if position is None else self._board[1]


def _ending_json(game: GameEnded) -> dict[str, Any]:
    return {
        "result": game.result,
        "score": game.score,
        "moves": game.moves,
        "seconds": game.seconds,
        "commentary": game.commentary and asdict(game.commentary),
    }
