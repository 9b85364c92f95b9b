"""`gridsight teach`: correct a few tiles, and keep the skin as a profile."""

from typing import Annotated

import typer

from gridsight.cli.output import print_rich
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
    from gridsight.service import diagnosing
    from gridsight.vision.images import decode

    spec, shot = load_game(game), decode(read_named_file(image).data)
    print(f"Saved {diagnosing.teach(spec, shot, image, corrections, name)}")
    print_rich("\n".join(diagnosing.diagnose(shot, image, spec).findings))
