"""`gridsight read`: screenshot to position."""

from functools import partial
from typing import Annotated, Any

import typer

from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import JsonFlag, PictureOption, check_picture
from gridsight.cli.output import Answers, Report
from gridsight.core.files import read_file
from gridsight.core.options import Command
from gridsight.presentation.positions import reading_json
from gridsight.service.options import OptionsByGame
from gridsight.service.reading import read_image


@with_game_flags(Command.READ)
def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Screenshots.")],
    game: Annotated[str | None, typer.Option(help="The game to look for; by default, any.")] = None,
    picture: PictureOption = None,
    as_json: JsonFlag = False,
    **given: Any,
) -> None:
    options = OptionsByGame(Command.READ, given, game)
    check_picture(picture, images)
    answers = Answers(as_json, len(images) > 1, picture)
    for name in images:
        answers.give(name, {"file": name}, partial(_report, name, options))
    raise typer.Exit(answers.exit_status)


def _report(name: str, options: OptionsByGame) -> Report:
    from gridsight.vision.images import decode

    game, reading = read_image(decode(read_file(name).data), options)
    return Report(
        lambda: reading_json(game, reading),
        lambda: game.terminal().show_position(reading.position),
        reading.draw,
    )
