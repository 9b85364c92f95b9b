"""Follows a person's game, and works out a hint whenever it changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError
from gridsight.core.game import AnyGame
from gridsight.core.options import GameOptions
from gridsight.core.places import Place, SavedBoard, Simulated
from gridsight.screens.opening import open_screen
from gridsight.service.games import required
from gridsight.service.sites import Confirm, SiteApproval


@dataclass(frozen=True)
class Hint:
    game: AnyGame
    position: Any
    answer: Any


@contextmanager
def open_hints(
    game: AnyGame, place: Place, options: GameOptions, control: Control, confirm: Confirm
) -> Iterator[Iterator[Hint | GridsightError]]:
    """Opens the place. The iterator yields each new hint, or why there is none."""
    if isinstance(place, Simulated | SavedBoard):
        raise BadInput("only the bot can play in the simulator; choose another place")
    on_screen = required(game, game.on_screen, "cannot be followed on a screen")
    solver = game.solver()

    def hint_for(seen: object) -> Hint | GridsightError:
        if isinstance(seen, GridsightError):
            return seen
        return Hint(game, seen, solver.analyse(seen, options))

    with open_screen(place, on_screen, options, SiteApproval(confirm), False, control) as screen:
        yield map(hint_for, on_screen.follow(screen, place, options, control))
