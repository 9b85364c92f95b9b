"""Plays games in a place, and keeps them in the history."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from gridsight.adviser.advised import Advised
from gridsight.adviser.commentary import comment_on
from gridsight.adviser.model import Ask, Model
from gridsight.core.advice import ANSWERED, Advising
from gridsight.core.camera import Camera, Viewer
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError, NoBoard, Stopped
from gridsight.core.events import Event, GameEnded, Listener, Observed
from gridsight.core.game import AnyGame
from gridsight.core.loop import Loop
from gridsight.core.options import GameOptions
from gridsight.core.places import Bundled, Place, SavedBoard, Simulated
from gridsight.core.player import Player
from gridsight.core.series import Series
from gridsight.core.table import Result, Table
from gridsight.core.users_code import is_users_player
from gridsight.history.recorder import Recorder
from gridsight.history.records import checked_name
from gridsight.history.transcript import Transcript
from gridsight.screens.opening import open_screen
from gridsight.service.games import required
from gridsight.service.options import series_of
from gridsight.service.pictures import WINS, keep_picture
from gridsight.service.recording import Recording
from gridsight.service.simulators import SeriesTable, advice_of, plain_simulator
from gridsight.service.sites import Confirm, SiteApproval
from gridsight.service.users_player import UsersPlayerThread


@dataclass(frozen=True)
class PlayRequest:
    game: AnyGame
    place: Place
    options: GameOptions
    games: int | None = None
    until_win: bool = False
    seconds: float | None = None
    adviser: Advising | None = None
    commentary: bool = False
    record: Path | None = None
    name: str | None = None


@contextmanager
def open_play(
    request: PlayRequest,
    control: Control,
    confirm: Confirm,
    listeners: Sequence[Listener] = (),
    viewers: Sequence[Viewer] = (),
) -> Iterator[Callable[[], None]]:
    """Checks the request and finds the game, and then yields a function that plays it."""
    game, series = request.game, _series_of(request)
    player, ask = _player(request, series.seed, control), None
    if isinstance(player, UsersPlayerThread):
        listeners = [*listeners, player.on_event]
    if request.adviser:
        ask = Model(request.adviser, control).ask
        if game.advice or not request.commentary:
            player = Advised(player, advice_of(game), ask, request.adviser)
    with ExitStack() as stack:
        recorder = Recorder(series, checked_name(request.name))
        if request.record:
            painter = required(game, game.painter, "cannot be drawn; leave out --record")
            recording = stack.enter_context(Recording(request.record, painter.draw_move))
            listeners, viewers = [*listeners, recording.on_event], [*viewers, recording]
        table = stack.enter_context(_open_table(request, series, control, confirm))
        stack.enter_context(closing(recorder))
        saver = _GameSaver(game, recorder, ask if request.commentary else None, listeners)
        camera = [Camera(table, control, viewers).on_event] if viewers else []
        loop = Loop(table, player, [*camera, saver.on_event], control)
        yield partial(_run, loop, table, request, control)


@contextmanager
def _open_table(
    request: PlayRequest, series: Series, control: Control, confirm: Confirm
) -> Iterator[Table[Any]]:
    game, place, options = request.game, request.place, request.options
    if isinstance(place, Simulated):
        yield SeriesTable(plain_simulator(series))
    elif isinstance(place, SavedBoard):
        files = required(game, game.board_files, "cannot be played from a file; leave out --board")
        yield files.table_from_file(place, options)
    else:
        on_screen = required(
            game, game.on_screen, "cannot be played on a screen; use the simulator"
        )
        approve = SiteApproval(confirm)
        with open_screen(place, on_screen, options, approve, True, control) as screen:
            yield on_screen.open_table(screen, place, options, control)


def _player(request: PlayRequest, seed: int | None, control: Control) -> Player[Any]:
    create = partial(request.game.solver().create_player, request.options)
    if is_users_player(request.options.player):
        return UsersPlayerThread(create, seed, control)
    return create()


def _series_of(request: PlayRequest) -> Series:
    game, place = request.game, request.place
    if request.until_win and game.scored:
        raise BadInput(
            f"{game.name} is played for points, and is never won; use --games or --seconds"
        )
    if request.commentary and not request.adviser:
        raise BadInput("a commentary needs a model to write it; name one with --model")
    if request.commentary:
        required(game, game.painter, "cannot be shown to a model; leave out --commentary")
    seed = place.seed if isinstance(place, Bundled | Simulated | SavedBoard) else None
    if isinstance(place, Simulated) and seed is None:
        seed = secrets.randbelow(10**9)
    return series_of(game, request.options, seed, request.adviser)


def _run(loop: Loop[Any], table: Table[Any], request: PlayRequest, control: Control) -> None:
    if request.seconds is not None:
        control.stop_after(request.seconds)
    endless = request.until_win or request.seconds is not None
    try:
        loop.run(request.games or (None if endless else 1), request.until_win)
        if not loop.moves_made and not isinstance(request.place, Simulated | SavedBoard):
            raise NoBoard("nothing was played before the run ended; start a game, or allow longer")
    except NoBoard as error:
        path = None
        with suppress(GridsightError):
            if (seen := table.picture()) is not None:
                path = keep_picture(seen, "failures", request.game.name)
        raise NoBoard(f"{error} (what I saw: {path})" if path else str(error)) from None


class _GameSaver:
    """Stores each game before anyone is told that it has ended."""

    def __init__(
        self, game: AnyGame, recorder: Recorder, ask: Ask | None, listeners: Sequence[Listener]
    ) -> None:
        self._game, self._recorder = game, recorder
        self._ask, self._listeners = ask, listeners
        self._transcript = Transcript(game.codec().position_to_json)
        self._position: object = None

    def on_event(self, event: Event) -> None:
        self._transcript.on_event(event)
        if isinstance(event, Observed):
            self._position = event.position
        elif isinstance(event, GameEnded):
            if event.picture is not None:
                event = replace(event, saved_as=keep_picture(event.picture, WINS, self._game.name))
            self._recorder.add(event, self._transcript.of(event))
            if self._ask and event.result is not Result.STOPPED:
                # The loop meets the same stop at its next step.
                with suppress(Stopped):
                    event = self._with_commentary(self._ask, event)
        for listener in self._listeners:
            listener(event)

    def _with_commentary(self, ask: Ask, game: GameEnded) -> GameEnded:
        rows = self._game.codec().position_to_json(self._position)["rows"]
        assert self._game.painter
        picture = partial(self._game.painter().draw_move, self._position, None)
        consultation = comment_on(ask, self._game, game, rows, picture)
        if consultation.verdict == ANSWERED:
            self._recorder.add_commentary(game.number, consultation.reply)
        return replace(game, commentary=consultation)
