"""`gridsight experiment`: does a language model's advice help?"""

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
    from gridsight.service.experiment import run_experiment

    if not (adviser := models.advising(context)):
        raise BadInput("the experiment needs a model; name one with --model")
    try:
        with open_store() as store, progress_bar() as show:
            done = run_experiment(
                store, game, adviser, positions, Control(), lambda at, total: show(at, total, str)
            )
    except KeyboardInterrupt:
        raise Stopped("Ctrl-C was pressed. The same command goes on from here") from None
    if as_json:
        print_json(experiment_json(done))
    else:
        print(experiment_text(experiment_json(done)))
