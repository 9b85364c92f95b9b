"""One use of `play`: the table, the player, and all that is kept of the games."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gridsight.adviser.advised import Advised
from gridsight.adviser.commentary import comment_on
from gridsight.adviser.model import ANSWERED, Ask, Model
from gridsight.core.advice import Advising
from gridsight.core.camera import Camera, Viewer
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError, NoBoard, Stopped
from gridsight.core.events import Event, GameEnded, Listener, Observed
from gridsight.core.game import Advisable, Game, PlayOptions
from gridsight.core.loop import Loop
from gridsight.core.player import Player
from gridsight.core.series import Series
from gridsight.core.table import Result, Table
from gridsight.core.users_code import is_users_player
from gridsight.history.recorder import Recorder
from gridsight.history.records import checked_name
from gridsight.history.transcript import Transcript
from gridsight.service.games import load_game
from gridsight.service.pictures import WINS, keep_picture
from gridsight.service.recording import Recording
from gridsight.service.simulators import SeriesTable, advisable
from gridsight.service.users_player import UsersPlayerThread


@dataclass(frozen=True)
class PlayRequest:
    game: str
    options: PlayOptions
    games: int | None = None
    until_win: bool = False
    seconds: float | None = None
    adviser: Advising | None = None
    commentary: bool = False
    record: Path | None = None
    name: str | None = None


@contextmanager
def seated(
    request: PlayRequest,
    control: Control,
    listeners: Sequence[Listener] = (),
    viewers: Sequence[Viewer] = (),
) -> Iterator[Callable[[], None]]:
    """Checks the request and finds the game. What it gives then plays."""
    game, series = load_game(request.game), _series_of(request)
    player, ask = _player(game, request.options, series.seed, control), None
    if isinstance(player, UsersPlayerThread):
        listeners = [*listeners, player.hear]
    if request.adviser:
        ask = Model(request.adviser, control).ask
        if isinstance(game, Advisable) or not request.commentary:
            player = Advised(player, advisable(request.game), ask, request.adviser)
    with ExitStack() as stack:
        recorder = Recorder(series, checked_name(request.name))
        if request.record:
            recording = stack.enter_context(Recording(request.record, game.draw))
            listeners, viewers = [*listeners, recording.hear], [*viewers, recording]
        if request.options.simulator:
            table: Table[Any] = SeriesTable(game.simulator(series))
        else:
            table = stack.enter_context(game.open_table(request.options, control))
        stack.enter_context(closing(recorder))
        keeper = _Keeper(request.game, recorder, ask if request.commentary else None, listeners)
        camera = [Camera(table, control, viewers).hear] if viewers else []
        loop = Loop(table, player, [*camera, keeper.hear], control)
        yield partial(_run, loop, table, request, control)


def _player(game: Game, options: PlayOptions, seed: int | None, control: Control) -> Player[Any]:
    if is_users_player(options.player):
        return UsersPlayerThread(partial(game.player, options), seed, control)
    return game.player(options)


def _series_of(request: PlayRequest) -> Series:
    options, scored = request.options, load_game(request.game).scored
    if request.until_win and scored:
        raise BadInput(
            f"{request.game} is played for points, and is never won; use --games or --seconds"
        )
    if request.commentary and not request.adviser:
        raise BadInput("a commentary needs a model to write it; name one with --model")
    seed = secrets.randbelow(10**9) if options.simulator and options.seed is None else options.seed
    settings = (options.level, options.first_click, options.effort, options.player, seed)
    return Series(request.game, *settings, options.rules, scored, request.adviser)


def _run(loop: Loop[Any], table: Table[Any], request: PlayRequest, control: Control) -> None:
    if request.seconds is not None:
        control.stop_after(request.seconds)
    endless = request.until_win or request.seconds is not None
    try:
        loop.run(request.games or (None if endless else 1), request.until_win)
    except NoBoard as error:
        path = None
        with suppress(GridsightError):
            if (seen := table.picture()) is not None:
                path = keep_picture(seen, "failures", request.game)
        raise NoBoard(f"{error} (what I saw: {path})" if path else str(error)) from None


class _Keeper:
    """Stores each game before anyone is told that it has ended."""

    def __init__(
        self, name: str, recorder: Recorder, ask: Ask | None, listeners: Sequence[Listener]
    ) -> None:
        self._name, self._game, self._recorder = name, load_game(name), recorder
        self._ask, self._listeners = ask, listeners
        self._transcript = Transcript(self._game.to_json)
        self._position: object = None

    def hear(self, event: Event) -> None:
        self._transcript.hear(event)
        if isinstance(event, Observed):
            self._position = event.position
        elif isinstance(event, GameEnded):
            if event.picture is not None:
                event = replace(event, saved_as=keep_picture(event.picture, WINS, self._name))
            self._recorder.add(event, self._transcript.of(event))
            if self._ask and event.result is not Result.STOPPED:
                # The loop meets the same stop at its next step.
                with suppress(Stopped):
                    event = self._with_commentary(self._ask, event)
        for listener in self._listeners:
            listener(event)

    def _with_commentary(self, ask: Ask, game: GameEnded) -> GameEnded:
        rows = self._game.to_json(self._position)["rows"]
        picture = partial(self._game.draw, self._position, None)
        heard = comment_on(ask, self._name, game, rows, picture)
        if heard.verdict == ANSWERED:
            self._recorder.add_commentary(game.number, heard.reply)
        return replace(game, commentary=heard)
