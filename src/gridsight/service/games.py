"""The games that the commands know, and the bounds on a run of them."""

import os
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from gridsight.core.errors import BadInput
from gridsight.core.game import AnyGame, GameSpec

Part = TypeVar("Part")

DEFAULT_GAME = "minesweeper"
DEFAULT_SEED = 1000
MOST_GAMES, MOST_JOBS = 10**10, 1024

_BUILT_IN = ("gridsight.minesweeper.game:SPEC", "gridsight.match3.game:SPEC")


def all_games() -> dict[str, AnyGame]:
    """Gives each game by its name: ours, and those that GRIDSIGHT_GAMES adds."""
    added = os.environ.get("GRIDSIGHT_GAMES", "").replace(",", " ").split()
    return {spec.name: spec for spec in map(_spec_at, (*_BUILT_IN, *added))}


def load_game(name: str) -> AnyGame:
    games = all_games()
    if name.lower() not in games:
        raise BadInput(f"no game is called {name[:40]!r}; use {' or '.join(games)}")
    return games[name.lower()]


def required(game: AnyGame, part: Callable[[], Part] | None, lack: str) -> Part:
    """Loads an optional part of a game. `lack` ends the error for a game that has no such part."""
    if part is None:
        raise BadInput(f"{game.title} {lack}")
    return part()


@cache
def _spec_at(address: str) -> AnyGame:
    try:
        spec = pkgutil.resolve_name(address)
    except (ImportError, AttributeError, ValueError) as error:
        raise BadInput(
            f"the game at {address[:80]!r} cannot be loaded ({error}); correct GRIDSIGHT_GAMES"
        ) from None
    if not isinstance(spec, GameSpec):
        raise BadInput(f"{address[:80]!r} is not a GameSpec; write module:NAME in GRIDSIGHT_GAMES")
    return spec
