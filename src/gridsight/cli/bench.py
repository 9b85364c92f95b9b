"""`gridsight bench`: many simulated games, stored and compared."""

from typing import Annotated

import typer

from gridsight.cli import places
from gridsight.cli.games import GAMES, load_game
from gridsight.cli.options import Effort, FirstClickOption, JsonFlag, PlayerOption, RulesOption
from gridsight.core.errors import BadInput

DEFAULT_SEED = 1000

_MOST_GAMES, _LARGEST_SEED, _MOST_JOBS = 10**10, 2**62, 1024


def bench(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    level: places.LevelOption = None,
    first_click: FirstClickOption = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1, max=_MOST_GAMES, metavar="N", help="By default 10000, or 100 of match3."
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
        int | None, typer.Option(min=1, max=_MOST_JOBS, metavar="N", help="By default, all cores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    resume: Annotated[
        int | None, typer.Option(metavar="RUN", help="Finish a run that was cut off.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play many simulated games, and store the result."""
    from gridsight.cli.benchmark import Benchmark
    from gridsight.core.series import Series
    from gridsight.history.store import open_store

    if seed is not None and abs(seed) > _LARGEST_SEED:
        raise BadInput("--seed is too large; use at most 18 digits")
    rule, thinking = first_click and first_click.value, effort and effort.value
    with open_store() as store:
        benchmark = Benchmark(store, as_json)
        if resume is None:
            seed = DEFAULT_SEED if seed is None else seed
            series = Series(
                game.lower(), level, rule, thinking or Effort.NORMAL.value, player, seed, rules
            )
            benchmark.plan(series, games or load_game(game).bench_games, versus)
        elif versus:
            raise BadInput("--resume finishes one run; finish both, then use `history compare`")
        else:
            stated = {"game": game.lower(), "level": level, "first_click": rule, "effort": thinking}
            benchmark.resume(
                resume, stated | {"player": player, "seed": seed, "rules": rules}, games
            )
        benchmark.play(jobs, scheduler)
