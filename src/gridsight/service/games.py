"""The games that the commands know, and the bounds on a run of them."""

import pkgutil
from functools import cache
from typing import TYPE_CHECKING

from gridsight.core.errors import BadInput

if TYPE_CHECKING:
    from gridsight.core.game import Game

DEFAULT_GAME = "minesweeper"
DEFAULT_SEED = 1000
MOST_GAMES, MOST_JOBS = 10**10, 1024

# By name, so that `--help` loads none of them.
GAMES = {
    "minesweeper": "gridsight.minesweeper.game:Minesweeper",
    "match3": "gridsight.match3.game:Match3",
}


@cache
def load_game(name: str) -> "Game":
    if name.lower() not in GAMES:
        raise BadInput(f"no game is called {name[:40]!r}; use {' or '.join(GAMES)}")
    game: Game = pkgutil.resolve_name(GAMES[name.lower()])()
    return game
