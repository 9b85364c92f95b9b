"""`gridsight read`: screenshot to position."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli.games import GAMES, load_game
from gridsight.cli.inputs import read_file
from gridsight.cli.options import JsonFlag, MinesOption
from gridsight.cli.output import Answers
from gridsight.core.errors import NoBoard

if TYPE_CHECKING:
    from gridsight.core.game import Report


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Screenshots.")],
    game: Annotated[str | None, typer.Option(help="The game to look for; by default, any.")] = None,
    mines: MinesOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Read the position in each screenshot."""
    if game is not None:
        load_game(game)
    answers = Answers(as_json, name_each=len(images) > 1)
    for name in images:
        answers.give(name, {"file": name}, partial(_read_named, name, game, mines))
    raise typer.Exit(answers.exit_status)


def _read_named(name: str, game: str | None, mines: int | None) -> "Report":
    return read_image(read_file(name), game, mines)


def read_image(data: bytes, game: str | None, mines: int | None) -> "Report":
    from gridsight.vision.images import decode

    image, refusals = decode(data), []
    for name in [game] if game else GAMES:
        try:
            return load_game(name).read(image, mines)
        except NoBoard as refusal:
            refusals.append(refusal)
    raise refusals[0]
