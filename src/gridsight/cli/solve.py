"""`gridsight solve`: position or screenshot to best move."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridsight.cli.clipboard import copied_input
from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import JsonFlag, PictureOption, check_picture
from gridsight.cli.output import Answers, Report
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.files import File
from gridsight.core.geometry import Cell
from gridsight.core.options import Command
from gridsight.presentation.positions import answer_json
from gridsight.service.coaching import consider_cells, explain_cell
from gridsight.service.inputs import Item, items_in, only_item_in
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import problem_in

if TYPE_CHECKING:
    from rich.console import RenderableType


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
    why: Annotated[
        str | None, typer.Option(metavar="X,Y", help="Prove what that cell is, if anything can.")
    ] = None,
    consider: Annotated[
        list[str] | None,
        typer.Option(metavar="X,Y", help="Value that move against the best. It may be repeated."),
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
    asked = None if why is None else _cell("why", why)
    considered = [_cell("consider", text) for text in consider or []]
    report = partial(_report, options=options, drawn=drawn, asked=asked, considered=considered)
    if clipboard:
        answers.give("clipboard", {}, lambda: report(only_item_in(copied_input())))
    for name in files:
        for item in items_in(name, engine=as_json):
            echoed = {} if name == "-" else {"file": name}
            if isinstance(item, dict):
                echoed |= {key: item[key] for key in ("id", "file") if key in item}
            answers.give(name, echoed, partial(report, item))
    raise typer.Exit(answers.exit_status)


def _cell(option: str, text: str) -> Cell:
    if not (found := re.fullmatch(r"[\[(\s]*(\d{1,9})\s*,\s*(\d{1,9})[\])\s]*", text)):
        raise BadOption(option, "takes a column and a row, counted from 0, such as 3,0")
    return int(found[1]), int(found[2])


def _report(
    item: Item, options: OptionsByGame, drawn: bool, asked: Cell | None, considered: list[Cell]
) -> Report:
    problem = problem_in(item, options, options.named.name if options.named else None)
    answer = problem.solve(in_full=drawn)
    # Whoever typed a grid cannot otherwise tell what size was read.
    was_typed = isinstance(item, File) and not problem.reading
    lessons = [explain_cell(problem, asked)] if asked else []
    lessons += [consider_cells(problem, considered)] if considered else []

    def as_json() -> dict[str, Any]:
        data = answer_json(problem, answer, with_size=was_typed)
        for lesson in lessons:
            data |= lesson.to_json()
        return data

    def for_people() -> "RenderableType":
        from rich.console import Group

        shown = problem.game.terminal().show_answer(problem.position, answer, problem.options)
        return Group(shown, *(lesson.for_people() for lesson in lessons))

    return Report(as_json, for_people, lambda: problem.draw(answer))
