"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from gridsight.cli.defaults import take_game
from gridsight.core.errors import BadInput
from gridsight.service.games import all_games

GameArgument = Annotated[
    str,
    typer.Argument(
        metavar="GAME", help=" or ".join(all_games()), is_eager=True, callback=take_game
    ),
]
NameOption = Annotated[str | None, typer.Option(metavar="TEXT", help="A name for the history.")]
PortOption = Annotated[
    int, typer.Option(min=0, max=65535, metavar="N", help="For the dashboard; by default, any.")
]
NoOpenFlag = Annotated[bool, typer.Option("--no-open", help="Only print the dashboard's address.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
PictureOption = Annotated[
    Path | None, typer.Option(metavar="OUT.png", help="Also draw the result in this picture.")
]


def check_picture(picture: Path | None, inputs: list[str]) -> None:
    if picture is None:
        return
    if len(inputs) > 1:
        raise BadInput("--picture draws one board; give one input with it")
    if picture.suffix.lower() != ".png":
        raise BadInput(f"--picture writes a PNG; end {picture} with .png")
    if any(picture.resolve() == Path(name).resolve() for name in inputs):
        raise BadInput("--picture would overwrite the input; choose another path")
