"""`gridsight solve`: position or screenshot to best move."""

import json
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli.games import DEFAULT_GAME, load_game
from gridsight.cli.inputs import Item, items_in
from gridsight.cli.options import Effort, EffortOption, FirstClickOption, JsonFlag, MinesOption
from gridsight.cli.output import Answers
from gridsight.cli.read import read_image
from gridsight.core.errors import BadInput

if TYPE_CHECKING:
    from gridsight.core.game import Report, SolveOptions


def solve(
    files: Annotated[
        list[str],
        typer.Argument(metavar="FILE...", help="JSON, a typed grid or a screenshot; - for stdin."),
    ],
    mines: MinesOption = None,
    first_click: FirstClickOption = None,
    probabilities: Annotated[
        bool, typer.Option("--probabilities", help="Give each cell's chance of a mine.")
    ] = False,
    effort: EffortOption = Effort.NORMAL,
    as_json: JsonFlag = False,
) -> None:
    """Give the best move in each position, and why."""
    from gridsight.core.game import SolveOptions

    options = SolveOptions(mines, first_click and first_click.value, probabilities)
    answers = Answers(as_json, name_each=len(files) > 1)
    for name in files:
        for item in items_in(name, engine=as_json):
            echoed = {} if name == "-" else {"file": name}
            if isinstance(item, dict):
                echoed |= {key: item[key] for key in ("id", "file") if key in item}
            answers.give(name, echoed, partial(_answer, item, options))
    raise typer.Exit(answers.exit_status)


def _answer(item: Item, options: "SolveOptions") -> "Report":
    if isinstance(item, BadInput):
        raise item
    if isinstance(item, str):
        return load_game(DEFAULT_GAME).solve(item, options)
    # Through JSON, so that a screenshot gives just what `read | solve` gives.
    data = (
        json.loads(json.dumps(read_image(item, None, options.mines).data))
        if isinstance(item, bytes)
        else item
    )
    if "error" in data and "rows" not in data:
        raise BadInput(str(data["error"]))
    return load_game(str(data.get("game") or DEFAULT_GAME)).solve(data, options)
