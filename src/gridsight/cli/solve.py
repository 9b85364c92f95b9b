"""`gridsight solve`: position or screenshot to best move."""

from functools import partial
from typing import Annotated, Any

import typer

from gridsight.cli.clipboard import copied_input
from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import JsonFlag, PictureOption, check_picture
from gridsight.cli.output import Answers, Report
from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.options import Command
from gridsight.presentation.positions import answer_json
from gridsight.service.inputs import Item, items_in, only_item_in
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import problem_in


@with_game_flags(Command.SOLVE)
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
    picture: PictureOption = None,
    as_json: JsonFlag = False,
    **given: Any,
) -> None:
    files = files or []
    if bool(files) == clipboard:
        raise BadInput("give either a FILE (- for standard input) or --clipboard")
    check_picture(picture, files)
    options = OptionsByGame(Command.SOLVE, given, game)
    answers, drawn = Answers(as_json, len(files) > 1, picture), picture is not None
    if clipboard:
        answers.give("clipboard", {}, lambda: _report(only_item_in(copied_input()), options, drawn))
    for name in files:
        for item in items_in(name, engine=as_json):
            echoed = {} if name == "-" else {"file": name}
            if isinstance(item, dict):
                echoed |= {key: item[key] for key in ("id", "file") if key in item}
            answers.give(name, echoed, partial(_report, item, options, drawn))
    raise typer.Exit(answers.exit_status)


def _report(item: Item, options: OptionsByGame, drawn: bool) -> Report:
    problem = problem_in(item, options, options.named.name if options.named else None)
    answer = problem.solve(in_full=drawn)
    # Whoever typed a grid cannot otherwise tell what size was read.
    was_typed = isinstance(item, File) and not problem.reading
    return Report(
        lambda: answer_json(problem, answer, with_size=was_typed),
        lambda: problem.game.terminal().show_answer(problem.position, answer, problem.options),
        lambda: problem.draw(answer),
    )
