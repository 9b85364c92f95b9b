"""`gridsight bench`: many simulated games, stored and compared."""

from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli import model_options as models
from gridsight.cli import places
from gridsight.cli.options import (
    Effort,
    FirstClickOption,
    GameArgument,
    JsonFlag,
    NameOption,
    PlayerOption,
    RulesOption,
)
from gridsight.cli.output import print_json, progress_bar
from gridsight.core.errors import BadInput, GridsightError, Stopped
from gridsight.service.games import DEFAULT_SEED, MOST_GAMES, MOST_JOBS, load_game

if TYPE_CHECKING:
    from gridsight.service.benchmarking import Benchmark


def bench(
    context: typer.Context,
    game: GameArgument,
    level: places.LevelOption = None,
    first_click: FirstClickOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MOST_GAMES,
            metavar="N",
            help="By default 10000; 100 of match3, or with a model.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help=f"Fixes the boards; by default {DEFAULT_SEED}."),
    ] = None,
    effort: Annotated[Effort | None, typer.Option(help="How hard to think.")] = None,
    player: PlayerOption = None,
    rules: RulesOption = None,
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
) -> None:
    """Play many simulated games, and store the result."""
    from gridsight.core.control import Control
    from gridsight.core.series import Series
    from gridsight.history.store import open_store
    from gridsight.service.benchmarking import Benchmark

    rule, thinking = first_click and first_click.value, effort and effort.value
    adviser = models.advising(context)
    with open_store() as store:
        benchmark = Benchmark(store, Control())
        if resume is None:
            seed, thinking = DEFAULT_SEED if seed is None else seed, thinking or Effort.NORMAL.value
            series = Series(game, level, rule, thinking, player, seed, rules, adviser=adviser)
            usual = min(load_game(game).bench_games, 100 if adviser else MOST_GAMES)
            benchmark.plan(series, games or usual, versus, name)
        elif versus:
            raise BadInput("--resume finishes one run; finish both, then use `history compare`")
        else:
            stated = {"game": game, "level": level, "first_click": rule, "effort": thinking}
            others = {"player": player, "seed": seed, "rules": rules, "adviser": adviser}
            benchmark.resume(resume, stated | others, games)
        _play(benchmark, jobs, scheduler)
    _report(benchmark, as_json)


def _play(benchmark: "Benchmark", jobs: int | None, scheduler: str | None) -> None:
    from gridsight.service.figures import resume_text

    try:
        with progress_bar() as show:
            benchmark.play(lambda at: show(at.games, at.run.planned or 0, at), jobs, scheduler)
    except (KeyboardInterrupt, GridsightError) as error:
        if not benchmark.runs:
            raise
        mend = resume_text(benchmark.runs[0])
        if isinstance(error, GridsightError):
            raise type(error)(f"{error}. {mend}") from None
        raise Stopped(f"Ctrl-C was pressed. {mend}") from None


def _report(benchmark: "Benchmark", as_json: bool) -> None:
    from gridsight.service import figures

    ours, *theirs = runs = benchmark.runs
    lines, texts = list(map(figures.run_json, runs)), list(map(figures.run_text, runs))
    for run in theirs:
        lines[0]["versus"] = figures.pairing_json(ours, run, benchmark.pairing)
        texts.append(figures.pairing_text(ours, run, benchmark.pairing))
    if as_json:
        for line in reversed(lines):
            print_json(line)
    else:
        print("\n\n".join(texts))
