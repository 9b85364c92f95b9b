"""The `gridsight` command: its subcommands, and the exit status for each way to end."""

import logging
import os
import sys
from typing import Annotated

import typer

from gridsight import __version__
from gridsight.cli.bench import bench
from gridsight.cli.doctor import doctor
from gridsight.cli.games import DEFAULT_GAME, load_game
from gridsight.cli.history import history
from gridsight.cli.output import print_error
from gridsight.cli.play import play
from gridsight.cli.read import read
from gridsight.cli.solve import solve
from gridsight.cli.teach import teach
from gridsight.cli.watch import watch
from gridsight.core.errors import GridsightError, Stopped

_STOPPED_BY_USER = 130

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for _command in (play, watch, read, solve, bench, doctor, teach):
    app.command()(_command)
app.add_typer(history, name="history")


@app.callback(invoke_without_command=True)
def gridsight(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A bot that sees a grid game, thinks, and plays it.

    With no command, opens the bundled game for you to play.
    """
    if version:
        print(f"gridsight {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from gridsight.cli.opening import open_for_person

        url = load_game(DEFAULT_GAME).page_url()
        print(f"Play it yourself at {url}\nWatch the bot with: gridsight play {DEFAULT_GAME}")
        open_for_person(url)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console in a legacy code page must not fail on a × or a file name.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    log = logging.getLogger("gridsight")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # The matrices here are tiny, and idle BLAS threads would spin on the core that the game needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app(prog_name="gridsight")
    except GridsightError as error:
        print_error(str(error))
        sys.exit(error.exit_status)
    except Stopped as cause:
        print_error(f"stopped: {cause}")
        sys.exit(_STOPPED_BY_USER)
