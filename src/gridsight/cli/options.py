"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gridsight.cli.defaults import take_game
from gridsight.core.errors import BadInput
from gridsight.service.games import GAMES


class Effort(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    MAX = "max"


class FirstClick(StrEnum):
    SAFE = "safe"
    OPENING = "opening"


GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help=" or ".join(GAMES), is_eager=True, callback=take_game)
]
NameOption = Annotated[str | None, typer.Option(metavar="TEXT", help="A name for the history.")]
PortOption = Annotated[
    int, typer.Option(min=0, max=65535, metavar="N", help="For the dashboard; by default, any.")
]
NoOpenFlag = Annotated[bool, typer.Option("--no-open", help="Only print the dashboard's address.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
MinesOption = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The mine total, overriding what is read.")
]
EffortOption = Annotated[Effort, typer.Option(help="How hard to think.")]
PlayerOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A baseline (safest-cell, greedy), or your own module:Class."
    ),
]
FirstClickOption = Annotated[
    FirstClick | None, typer.Option(help="Whether the first click is only safe, or opens an area.")
]
RulesOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For match3: plain, blitz, gweled or kdiamond."),
]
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
