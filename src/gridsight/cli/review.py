"""`gridsight review`: judge a game, move by move."""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import JsonFlag
from gridsight.cli.output import Answers, Report, print_rich
from gridsight.core.coach import Review
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.files import read_file
from gridsight.core.game import Json
from gridsight.core.options import Command
from gridsight.core.writing import refuse_existing, written_whole
from gridsight.history.store import open_store
from gridsight.service import reviewing
from gridsight.service.coaching import coach_of
from gridsight.service.games import load_game
from gridsight.service.inputs import Item
from gridsight.service.options import OptionsByGame

_Job = tuple[str, Json, Callable[[], Review]]
"""A game's name for people, the keys that name it in JSON, and what reviews it."""

_log = logging.getLogger(__name__)


@with_game_flags(Command.REVIEW)
def review(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="FILE...",
            help="A replay (.avf, .evf, .rmv, .mvf), game records, or a lost board; - for stdin.",
        ),
    ] = None,
    run: Annotated[
        int | None, typer.Option("--run", metavar="RUN", help="The games of a stored run.")
    ] = None,
    number: Annotated[
        int | None, typer.Option(metavar="N", help="Only that game of the run, counted from 1.")
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Leave out the chance to win along each game.")
    ] = False,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save a position (.mine), the board (.mbf) or all (.json)."
        ),
    ] = None,
    move: Annotated[
        int | None,
        typer.Option(metavar="N", help="Save the position before that move, not the first fault."),
    ] = None,
    as_json: JsonFlag = False,
    **given: Any,
) -> None:
    if bool(files) == (run is not None):
        raise BadInput("give either a FILE (- for standard input) or --run RUN")
    if number is not None and run is None:
        raise BadOption("number", "picks a game of a run; add --run")
    if move is not None and not (save and save.suffix.lower() == ".mine"):
        raise BadOption("move", "picks the position to save; add --save FILE.mine")
    options, in_full = OptionsByGame(Command.REVIEW, given), not quick
    if run is None:
        jobs = _from_files(files or [], options, in_full)
    else:
        jobs = _from_the_history(run, number, options, in_full)
    if save:
        first = list(islice(jobs, 2))
        if len(first) > 1:
            raise BadOption("save", "takes one game; give one file, or add --number")
        jobs = iter(first)
    answers = Answers(as_json, name_each=run is not None or len(files or []) > 1, picture=None)
    patterns, games = list[Json](), 0

    def report(work: Callable[[], Review]) -> Report:
        done = work()
        patterns.extend(done.patterns())
        if save:
            _write(save, done.saved(save.suffix.lower(), move))
        return Report(done.to_json, done.for_people, lambda: None)

    for name, echoed, work in jobs:
        answers.give(name, echoed, partial(report, work))
        games += 1
    if games > 1 and patterns and not as_json:
        print_rich(_patterns_text(reviewing.summed_patterns(patterns)))
    raise typer.Exit(answers.exit_status)


def _from_files(names: list[str], options: OptionsByGame, in_full: bool) -> Iterator[_Job]:
    for name in names:
        for item in _items_in(name):
            echoed: Json = {} if name == "-" else {"file": name}
            if isinstance(item, dict) and "id" in item:
                echoed["id"] = item["id"]
            yield name, echoed, partial(reviewing.review_item, item, options, in_full)


def _items_in(name: str) -> Iterator[Item]:
    try:
        return reviewing.games_in(read_file(name))
    except BadInput as error:
        return iter([error])


def _from_the_history(
    run_number: int, only: int | None, options: OptionsByGame, in_full: bool
) -> Iterator[_Job]:
    with open_store() as store:
        run = store.run(run_number)
        numbers = reviewing.game_numbers(store, run) if only is None else [only]
    game = load_game(run.series.game)
    coach_of(game)
    if not numbers:
        raise BadInput(f"run {run_number} has no game; `gridsight history` lists the others")

    def reviewed(number: int) -> Review:
        with open_store() as store:
            return reviewing.review_stored(store, run, number, in_full, options.of(game))

    for number in numbers:
        yield f"Game {number}", {"run": run_number, "number": number}, partial(reviewed, number)


def _write(path: Path, data: bytes) -> None:
    try:
        refuse_existing(path)
        with written_whole(path) as partial_file:
            partial_file.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{path} cannot be written ({error.strerror}); choose another") from None
    _log.info("Saved %s.", path)


def _patterns_text(rows: list[Json]) -> str:
    lines = (f"  {row['pattern']:<18}{row['missed']:>6}{row['found']:>7}" for row in rows)
    return "\n".join([f"\n{'Patterns in all':<20}missed  found", *lines])
