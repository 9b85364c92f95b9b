"""`gridsight teach`: correct a few tiles, and keep the skin as a profile."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from gridsight.cli.output import print_report
from gridsight.core.files import read_named_file
from gridsight.service.games import DEFAULT_GAME, load_game


def teach(
    image: Annotated[str, typer.Argument(metavar="IMAGE", help="A screenshot of the game.")],
    corrections: Annotated[
        list[str], typer.Argument(metavar="X,Y=TILE...", help="Such as 3,0=2 or 4,4=flag.")
    ],
    name: Annotated[
        str | None,
        typer.Option(help="The profile to make or add to; by default, the image's name."),
    ] = None,
    game: Annotated[str, typer.Option(help="The game in the screenshot.")] = DEFAULT_GAME,
) -> None:
    """Teach a skin that is misread, by naming one tile of each look."""
    from gridsight.vision.images import decode

    chosen, shot = load_game(game), decode(read_named_file(image).data)
    default = "".join(sign if sign.isalnum() else "-" for sign in Path(image).stem).strip("-")[:64]
    print(f"Saved {chosen.teach(shot, corrections, name or default or 'skin')}")
    print_report(chosen.diagnose(shot, shlex.quote(image)), as_json=False)
