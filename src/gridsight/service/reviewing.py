"""Reviews a game from any source: a replay, a record, a lost board, or the history."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from gridsight.core.coach import Played, Review
from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.game import AnyGame, Json
from gridsight.core.options import GameOptions
from gridsight.history.records import BENCH, WATCH, Run
from gridsight.history.store import Store
from gridsight.service.coaching import coach_of
from gridsight.service.games import DEFAULT_GAME, all_games, load_game
from gridsight.service.inputs import Item, items_of
from gridsight.service.options import OptionsByGame
from gridsight.service.replaying import stored_game
from gridsight.service.solving import problem_in


def games_in(file: File) -> Iterator[Item]:
    """Yields each game that a file holds, or why the next cannot be read."""
    try:
        yield from [file] if _game_that_replays(file) else items_of(file)
    except BadInput as error:
        yield error


def review_item(item: Item, options: OptionsByGame, in_full: bool = True) -> Review:
    if isinstance(item, File) and (game := _game_that_replays(item)):
        record = coach_of(game).record_in_replay(item)
    elif isinstance(item, dict) and item.keys() & {"moves", "layout"} and "rows" not in item:
        game = load_game(str(item.get("game") or DEFAULT_GAME).strip())
        record = coach_of(game).record_from_json(item)
    else:
        problem = problem_in(item, options)
        game = problem.game
        record = coach_of(game).record_of_loss(problem.position)
    return coach_of(game).review(record, options.of(game), in_full)


def game_numbers(store: Store, run: Run) -> Sequence[int]:
    return range(1, run.games + 1) if run.kind == BENCH else store.played_numbers(run.number)


def review_stored(
    store: Store, run: Run, number: int, in_full: bool = True, options: GameOptions | None = None
) -> Review:
    game = load_game(run.series.game)
    record = _record_of(store, run, number)
    return coach_of(game).review(record, options or game.options(), in_full)


def stored_records(store: Store, run: Run) -> Iterator[Json]:
    """Gives each game of a run as a record that `review_item` takes."""
    coach = coach_of(load_game(run.series.game))
    return (coach.record_to_json(_record_of(store, run, n)) for n in game_numbers(store, run))


def watched_reviews(store: Store, limit: int = 50) -> Iterator[Review]:
    """Yields brief reviews of the person's games, the latest first."""
    runs = [run for run in reversed(store.runs()) if run.kind == WATCH]
    games = ((run, number) for run in runs for number in reversed(game_numbers(store, run)))
    for run, number in islice(games, limit):
        with suppress(BadInput):
            yield review_stored(store, run, number, in_full=False)


def patterns_missed(reviews: Iterable[Review]) -> list[Json]:
    """Adds up how often each pattern was found and missed. The most missed comes first."""
    return summed_patterns(row for review in reviews for row in review.patterns())


def summed_patterns(rows: Iterable[Json]) -> list[Json]:
    found, missed = Counter[str](), Counter[str]()
    for row in rows:
        found[row["pattern"]] += row["found"]
        missed[row["pattern"]] += row["missed"]
    names = sorted(found, key=lambda name: (-missed[name], -found[name], name))
    return [{"pattern": name, "found": found[name], "missed": missed[name]} for name in names]


def _game_that_replays(file: File) -> AnyGame | None:
    coached = (game for game in all_games().values() if game.coach)
    return next((game for game in coached if coach_of(game).is_replay(file.name)), None)


def _record_of(store: Store, run: Run, number: int) -> Any:
    coach = coach_of(load_game(run.series.game))
    game = stored_game(store, run, number)
    played = Played(
        number,
        game.result,
        [made.move for made in game.moves],
        game.positions,
        None if run.kind == BENCH else store.seconds_of(run.number, number),
        run.series,
        watched=run.kind == WATCH,
        simulated=run.kind == BENCH,
    )
    return coach.record_of_play(played)
