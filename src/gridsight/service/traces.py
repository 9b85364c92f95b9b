"""Replays the trace of a failure, with no screen."""

from collections.abc import Iterator

from pydantic import ConfigDict, ValidationError

from gridsight.core.errors import BadInput
from gridsight.core.files import read_file
from gridsight.core.game import AnyGame
from gridsight.core.options import Command, option_fields
from gridsight.core.validation import first_problem, model_of
from gridsight.screens.following import playback
from gridsight.screens.following.trace_file import MAX_BYTES, TraceFile
from gridsight.service.games import load_game, required
from gridsight.service.options import options_for


def open_trace(name: str) -> tuple[AnyGame, TraceFile]:
    file = TraceFile(read_file(name, 2 * MAX_BYTES).data)
    return load_game(file.index.game), file


def replay_trace(game: AnyGame, file: TraceFile) -> Iterator[playback.Replayed]:
    """Yields each call on the table as it is made again. Raises `NoBoard` if the table fails."""
    on_screen = required(game, game.on_screen, "cannot be played on a screen, and has no traces")
    model = model_of(option_fields(game.options).values(), ConfigDict(extra="forbid", strict=True))
    try:
        given = model.model_validate(file.index.options).model_dump(exclude_unset=True)
    except ValidationError as error:
        raise BadInput(f"in the trace's options, {' '.join(first_problem(error))}") from None
    options = options_for(game, Command.PLAY, given)
    return playback.replay(file, on_screen.create_follower(options))
