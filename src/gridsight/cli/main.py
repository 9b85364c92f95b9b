"""The `gridsight` command: its subcommands, and the exit status for each way to end."""

import atexit
import gc
import logging
import os
import sys
from typing import Annotated

import typer

from gridsight import __version__
from gridsight.cli.commands import Commands
from gridsight.cli.output import print_error
from gridsight.core.errors import GridsightError, Stopped

_STOPPED_BY_USER = 130
_OBJECTS_BETWEEN_COLLECTIONS = 20_000

app = typer.Typer(cls=Commands, add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def gridsight(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A bot that sees a grid game, thinks, and plays it.

    With no command, opens the dashboard.
    """
    if version:
        print(f"gridsight {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from gridsight.cli.dashboard import dashboard

        dashboard()


def _collect_less_garbage() -> None:
    """Imports make objects that last, so searching them is wasted, and most of all at the exit."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def prepare_process() -> None:
    for stream in (sys.stdout, sys.stderr):
        # A console in a legacy code page must not fail on a × or a file name.
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    log = logging.getLogger("gridsight")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    # The matrices here are tiny, and idle BLAS threads would spin on the core that the game needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _collect_less_garbage()


def main() -> None:
    prepare_process()
    try:
        app(prog_name="gridsight")
    except MemoryError:
        print_error("the memory ran out; close other programs, or give a smaller input")
        sys.exit(GridsightError.exit_status)
    except OSError as error:
        place = f" with {error.filename}" if error.filename else ""
        print_error(f"the system refused{place} ({error.strerror or error}); fix that and retry")
        # Python would try once more to write what is left, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(GridsightError.exit_status)
    except GridsightError as error:
        print_error(str(error))
        sys.exit(error.exit_status)
    except Stopped as cause:
        print_error(f"stopped: {cause}")
        sys.exit(_STOPPED_BY_USER)
