"""`gridsight bench`: many simulated games, stored and compared."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridsight.cli import model_options as models
from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.options import GameArgument, JsonFlag, NameOption
from gridsight.cli.output import print_json, progress_bar
from gridsight.core.errors import BadInput, GridsightError, Stopped
from gridsight.core.options import Command
from gridsight.service.games import DEFAULT_SEED, MOST_GAMES, MOST_JOBS, all_games

if TYPE_CHECKING:
    from gridsight.service.benchmarking import Benchmark

_USUAL_GAMES = ", ".join(f"{game.bench_games} of {name}" for name, game in all_games().items())
_log = logging.getLogger(__name__)


@with_game_flags(Command.BENCH)
def bench(
    context: typer.Context,
    game: GameArgument,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_GAMES,
            metavar="N",
            help=f"By default {_USUAL_GAMES}; at most 100 with a model.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Fixes the boards; by default {DEFAULT_SEED}."),
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Play this player too, until one is shown better."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, metavar="N", help="By default, all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    resume: Annotated[
        int | None, typer.Option(metavar="RUN", help="Finish a run that was cut off.")
    ] = None,
    name: NameOption = None,
    model: models.Model = None,
    model_url: models.Url = None,
    provider: models.Provider = None,
    ask_below: models.AskBelow = None,
    follow_model: models.Follow = False,
    model_image: models.Image = False,
    model_timeout: models.Timeout = None,
    as_json: JsonFlag = False,
    **given: Any,
) -> None:
    from gridsight.core.control import Control
    from gridsight.history.store import open_store
    from gridsight.service.benchmarking import Benchmark, BenchRequest

    request = BenchRequest(
        game,
        given,
        seed=seed,
        games=games,
        adviser=models.advising(context),
        versus=versus,
        name=name,
        resume=resume,
    )
    with open_store() as store:
        benchmark = Benchmark(store, Control(), request)
        _play(benchmark, jobs, scheduler)
    _report(benchmark, as_json)


def _play(benchmark: "Benchmark", jobs: int | None, scheduler: str | None) -> None:
    from gridsight.presentation.runs import heading_text, progress_text, resume_text

    try:
        with progress_bar() as show:
            benchmark.play(
                lambda run: _log.info("%s", heading_text(run)),
                lambda at: show(at.games, at.run.planned or 0, partial(progress_text, at)),
                jobs,
                scheduler,
            )
    except (KeyboardInterrupt, GridsightError) as error:
        if not benchmark.runs:
            raise
        advice = resume_text(benchmark.runs[0])
        if isinstance(error, KeyboardInterrupt):
            raise Stopped(f"Ctrl-C was pressed. {advice}") from None
        kind = BadInput if isinstance(error, BadInput) else GridsightError
        raise kind(f"{error}. {advice}") from None


def _report(benchmark: "Benchmark", as_json: bool) -> None:
    from gridsight.presentation import runs

    if not as_json:
        print(runs.benchmark_text(benchmark.runs, benchmark.comparison))
        return
    ours, *rivals = map(runs.run_json, benchmark.runs)
    if comparison := benchmark.comparison:
        ours["versus"] = runs.comparison_json(comparison)
    for line in (*rivals, ours):
        print_json(line)
