"""`gridsight read`: screenshot to position."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli.options import JsonFlag, MinesOption, PictureOption, RulesOption, check_picture
from gridsight.cli.output import Answers
from gridsight.core.files import read_file
from gridsight.service.games import load_game
from gridsight.service.reading import read_image

if TYPE_CHECKING:
    from gridsight.core.game import Report, SolveOptions


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Screenshots.")],
    game: Annotated[str | None, typer.Option(help="The game to look for; by default, any.")] = None,
    mines: MinesOption = None,
    rules: RulesOption = None,
    picture: PictureOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Read the position in each screenshot."""
    from gridsight.core.game import SolveOptions

    options = SolveOptions(mines, rules=rules)
    check_picture(picture, images)
    if game is not None:
        load_game(game)
    answers = Answers(as_json, len(images) > 1, picture)
    for name in images:
        answers.give(name, {"file": name}, partial(_read_named, name, game, options))
    raise typer.Exit(answers.exit_status)


def _read_named(name: str, game: str | None, options: "SolveOptions") -> "Report":
    from gridsight.vision.images import decode

    return read_image(decode(read_file(name).data), game, options)
