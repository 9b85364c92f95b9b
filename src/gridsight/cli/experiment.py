"""`gridsight experiment`: how well does a language model, or a player, pick its cells?"""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from gridsight.cli import model_options as models
from gridsight.cli.options import GameArgument, JsonFlag
from gridsight.cli.output import print_json, progress_bar
from gridsight.core.errors import BadInput, Stopped
from gridsight.service.games import DEFAULT_GAME


def experiment(
    context: typer.Context,
    game: GameArgument = DEFAULT_GAME,
    positions: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only the first N; by default, all.")
    ] = None,
    bundled_set: Annotated[
        str | None,
        typer.Option("--set", metavar="NAME", help="guesses (the default) or deductions."),
    ] = None,
    positions_file: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your own positions, as JSON lines.")
    ] = None,
    prompt: Annotated[
        str | None, typer.Option(metavar="FILE", help="Your own prompt, with {board} in it.")
    ] = None,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Score a baseline or your module:Class, not a model."),
    ] = None,
    model: models.Model = None,
    model_url: models.Url = None,
    provider: models.Provider = None,
    follow_model: models.Follow = False,
    model_image: models.Image = False,
    model_timeout: models.Timeout = None,
    as_json: JsonFlag = False,
) -> None:
    from gridsight.core.control import Control
    from gridsight.history.store import open_store
    from gridsight.presentation.experiments import experiment_json, experiment_text
    from gridsight.service.experiment import Material, run_experiment, score_player

    adviser, player = models.advising(context), (player or "").strip()
    if adviser and player:
        raise BadInput("the experiment scores a model or a player; leave one out")
    if not adviser and not player:
        raise BadInput("the experiment needs a model; name one with --model, or give --player")
    material = Material(bundled_set, positions_file, prompt)
    try:
        # Whatever a user's player prints must stay out of the JSON.
        with open_store() as store, redirect_stdout(sys.stderr), progress_bar() as show:

            def report(at: int, total: int) -> None:
                show(at, total, str)

            if adviser:
                done = run_experiment(store, game, adviser, positions, Control(), report, material)
            else:
                done = score_player(store, game, player, positions, report, material)
    except KeyboardInterrupt:
        onwards = ". The same command goes on from here" if adviser else ""
        raise Stopped(f"Ctrl-C was pressed{onwards}") from None
    if as_json:
        print_json(experiment_json(done))
    else:
        print(experiment_text(experiment_json(done)))
