"""`gridsight positions`: guesses with their chances and move values, as training data."""

import json
import logging
import sys
from contextlib import redirect_stdout
from typing import Annotated, Any

import typer

from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import GameArgument
from gridsight.cli.output import progress_bar
from gridsight.core.errors import Stopped
from gridsight.core.options import Command
from gridsight.service.games import MOST_GAMES

_log = logging.getLogger(__name__)


@with_game_flags(Command.BENCH)
def positions(
    game: GameArgument,
    games: Annotated[
        int, typer.Option(min=1, max=MOST_GAMES, metavar="N", help="The games to play.")
    ] = 100,
    seed: Annotated[
        int, typer.Option(metavar="N", help="Fixes the boards. Keep it apart from your test's.")
    ] = 1,
    moves: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="The moves to value in each position.")
    ] = 6,
    rollouts: Annotated[
        int,
        typer.Option(
            min=30, max=10_000, metavar="N", help="Games played on from a move, if not searched."
        ),
    ] = 200,
    as_json: Annotated[bool, typer.Option("--json", help="It always prints JSON lines.")] = True,
    **given: Any,
) -> None:
    from gridsight.core.control import Control
    from gridsight.service.exporting import ExportRequest, export_guesses

    request = ExportRequest(game, given, seed, games, moves, rollouts)
    output, written, left_out = sys.stdout, 0, 0
    try:
        # Whatever a user's player prints must stay out of the data.
        with redirect_stdout(sys.stderr), progress_bar() as show:
            for line in export_guesses(request, Control(), lambda at, total: show(at, total, str)):
                if line is None:
                    left_out += 1
                else:
                    output.write(json.dumps(line, separators=(",", ":")) + "\n")
                    output.flush()
                    written += 1
    except KeyboardInterrupt:
        raise Stopped(f"Ctrl-C was pressed, after {written:,} positions") from None
    inexact = f" Left out, as too large to count exactly: {left_out:,}." if left_out else ""
    _log.info("%s", f"Games: {games:,}. Positions: {written:,}.{inexact}")
