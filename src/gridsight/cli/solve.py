"""`gridsight solve`: position or screenshot to best move."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli.clipboard import copied_image
from gridsight.cli.inputs import Item, items_in
from gridsight.cli.options import (
    Effort,
    EffortOption,
    FirstClickOption,
    JsonFlag,
    MinesOption,
    PictureOption,
    RulesOption,
    check_picture,
)
from gridsight.cli.output import Answers
from gridsight.core.errors import BadInput
from gridsight.service.games import load_game
from gridsight.service.reading import recognise

if TYPE_CHECKING:
    from gridsight.core.game import Report, SolveOptions


def solve(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            help="A screenshot, JSON, a typed grid, .mine, .board, .mbf or .abf; - for stdin.",
        ),
    ] = None,
    clipboard: Annotated[
        bool, typer.Option("--clipboard", help="Solve a copied screenshot or text.")
    ] = False,
    game: Annotated[
        str | None, typer.Option(help="For a typed grid, or JSON that names none.")
    ] = None,
    rules: RulesOption = None,
    mines: MinesOption = None,
    first_click: FirstClickOption = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Give each cell's chance of a mine.")
    ] = False,
    picture: PictureOption = None,
    effort: EffortOption = Effort.NORMAL,
    as_json: JsonFlag = False,
) -> None:
    """Give the best move in each position, and why."""
    from gridsight.core.game import SolveOptions

    files = files or []
    if bool(files) == clipboard:
        raise BadInput("give either a FILE (- for standard input) or --clipboard")
    check_picture(picture, files)
    options = SolveOptions(
        mines, first_click and first_click.value, probabilities, effort.value, rules
    )
    if game is not None:
        load_game(game)
    answers = Answers(as_json, len(files) > 1, picture)
    if clipboard:
        answers.give("clipboard", {}, lambda: _answer(copied_image(), game, options))
    for name in files:
        for item in items_in(name, engine=as_json):
            echoed = {} if name == "-" else {"file": name}
            if isinstance(item, dict):
                echoed |= {key: item[key] for key in ("id", "file") if key in item}
            answers.give(name, echoed, partial(_answer, item, game, options))
    raise typer.Exit(answers.exit_status)


def _answer(item: Item, game: str | None, options: "SolveOptions") -> "Report":
    if isinstance(item, BadInput):
        raise item
    chosen, source, image = recognise(item, game, options)
    return chosen.solve(source, options, image)
