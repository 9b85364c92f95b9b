"""`gridsight history`: list, show, replay, compare and export what is stored."""

import logging
import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gridsight.cli.options import JsonFlag
from gridsight.cli.output import print_json
from gridsight.core.errors import BadInput
from gridsight.core.writing import refuse_existing, written_whole
from gridsight.service.games import load_game

history = typer.Typer()

RunArgument = Annotated[int, typer.Argument(metavar="RUN", help="Its number in the list.")]

_log = logging.getLogger(__name__)


class Format(StrEnum):
    CSV = "csv"
    JSON = "json"
    RECORD = "record"


@history.callback(invoke_without_command=True)
def _history(context: typer.Context, as_json: JsonFlag = False) -> None:
    context.obj = as_json
    if context.invoked_subcommand is None:
        list_runs(context)


@history.command("list")
def list_runs(context: typer.Context, as_json: JsonFlag = False) -> None:
    """List the runs, one on a line."""
    from gridsight.history.store import open_store
    from gridsight.presentation import runs as presented

    with open_store() as store:
        runs = store.runs()
    for run in runs:
        if as_json or context.obj:
            print_json(presented.run_json(run))
        else:
            games = f"{run.games:,}{'' if run.finished else ' so far'}"
            rate, settings = presented.result_text(run), presented.settings_text(run)
            when = f"{run.number:>4}  {run.started[:10]}  {run.kind:<5}"
            print(f"{when} {games:>10}  {rate}  {settings}")
    if not runs:
        _log.info("Nothing is stored yet. `gridsight play` and `gridsight bench` add to it.")


@history.command()
def show(context: typer.Context, number: RunArgument, as_json: JsonFlag = False) -> None:
    """Show a run's settings and totals."""
    from gridsight.history.store import open_store
    from gridsight.presentation import runs as presented

    with open_store() as store:
        run = store.run(number)
    if as_json or context.obj:
        print_json(presented.run_json(run))
    else:
        print(f"{presented.run_text(run)}\nBegun at {run.started} by Gridsight {run.version}.")


@history.command()
def replay(
    context: typer.Context,
    number: RunArgument,
    game: Annotated[int, typer.Argument(metavar="GAME", help="Counted from 1.")] = 1,
    as_json: JsonFlag = False,
) -> None:
    """Replay one game of a run, move by move: from its seed, or as it was played on screen."""
    from gridsight.cli.narrator import Narrator
    from gridsight.history.store import open_store
    from gridsight.service.replaying import play_again

    with open_store() as store:
        run = store.run(number)
        narrator = Narrator(load_game(run.series.game), as_json or context.obj, quiet=False)
        if played := store.played_game(number, game):
            narrator.retell(played)
        else:
            play_again(store, run, game, narrator.on_event)


@history.command()
def compare(
    context: typer.Context, first: RunArgument, second: RunArgument, as_json: JsonFlag = False
) -> None:
    """Compare two bench runs, on the boards that both played."""
    from gridsight.history.store import open_store
    from gridsight.presentation import runs as presented
    from gridsight.service.comparing import compare_runs

    with open_store() as store:
        comparison = compare_runs(store, first, second)
    if as_json or context.obj:
        print_json(presented.comparison_json(comparison))
    else:
        print(presented.benchmark_text([comparison.first, comparison.second], comparison))


@history.command()
def export(
    context: typer.Context,
    number: Annotated[
        int | None, typer.Argument(metavar="[RUN]", help="Its games; by default, all runs.")
    ] = None,
    kind: Annotated[
        Format | None, typer.Option("--format", help="By default, CSV. `review` takes records.")
    ] = None,
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="A new file.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Export a row for each run, or for each game of one run."""
    from gridsight.history.store import open_store
    from gridsight.presentation.export import export_table, write_csv, write_json

    named_json = not kind and output and output.suffix.lower() in (".json", ".jsonl")
    in_json = kind in (Format.JSON, Format.RECORD) or as_json or context.obj or named_json
    with open_store() as store:
        if kind is not Format.RECORD:
            columns, rows = export_table(store, number)
        elif number is None:
            raise BadInput("game records are of one run; give its number")
        else:
            from gridsight.service.reviewing import stored_records

            columns, rows = [], stored_records(store, store.run(number))
        write = partial(write_json, rows) if in_json else partial(write_csv, columns, rows)
        if output is None:
            write(sys.stdout)
            return
        # Without the mark, Excel takes UTF-8 for the local code page.
        encoding = "utf-8" if in_json else "utf-8-sig"
        try:
            refuse_existing(output)
            with written_whole(output) as path, path.open("w", encoding=encoding) as file:
                write(file)
        except OSError as error:
            raise BadInput(
                f"{output} cannot be written ({error.strerror}); choose another"
            ) from None
