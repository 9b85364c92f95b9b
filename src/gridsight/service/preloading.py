"""Loads in the background what a first game will need, while the person finds the button."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from gridsight.core.game import AnyGame
from gridsight.core.series import Series
from gridsight.service.games import all_games


@contextmanager
def preloading() -> Iterator[None]:
    """Errors are dropped, since whatever needs the part will meet them again and report them."""
    loader = ThreadPoolExecutor(1)
    loader.submit(import_module, "gridsight.screens.browser")
    for game in all_games().values():
        loader.submit(_load, game)
    try:
        yield
    finally:
        # It waits for the step in hand: a process that ends in the middle of LLVM may crash.
        loader.shutdown(cancel_futures=True)


def _load(game: AnyGame) -> None:
    if game.simulation:
        game.simulation().simulator_for(Series(game.name)).play(0, 0)
    if game.on_screen:
        game.on_screen()
