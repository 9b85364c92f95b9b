"""Plays seeded games, and gives each forced guess in them with its chances and move values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gridsight.core.control import Control
from gridsight.core.events import Event, MoveMade, Observed
from gridsight.core.game import Json
from gridsight.core.loop import Loop
from gridsight.core.options import Command
from gridsight.core.series import Simulator
from gridsight.service.games import load_game, required
from gridsight.service.options import Values, options_for, series_of
from gridsight.service.simulators import simulator_for


@dataclass(frozen=True)
class ExportRequest:
    game: str
    options: Values
    """Those of `bench`, so that the games are the ones that it would play."""
    seed: int
    games: int
    moves: int
    """How many moves are valued in each position."""
    rollouts: int


def export_guesses(
    request: ExportRequest, control: Control, report: Callable[[int, int], None]
) -> Iterator[Json | None]:
    """Yields None for a guess whose chances cannot be counted exactly.

    `report` is told how many games are done, and how many there are.
    """
    game = load_game(request.game)
    values = required(game, game.guess_values, "has no guesses to export")
    options = options_for(game, Command.BENCH, request.options)
    simulator = simulator_for(series_of(game, options, request.seed, None), control)
    for number in range(request.games):
        report(number, request.games)
        guessed = (seen for seen, made in turns_of(simulator, number, control) if made.move.guess)
        for index, position in enumerate(filter(values.is_forced_guess, guessed)):
            control.check()
            found = values.guess_to_json(position, options, request.moves, request.rollouts)
            name = {"id": f"{request.seed}/{number + 1}/{index + 1}"}
            yield found and name | game.codec().position_to_json(position) | found


def turns_of(simulator: Simulator, number: int, control: Control) -> list[tuple[Any, MoveMade]]:
    """Plays one game, and gives each position that was seen with the first move made in it."""
    events: list[Event] = []
    Loop(*simulator.replay(number), [events.append], control).run()
    return [
        (seen.position, made)
        for seen, made in pairwise(events)
        if isinstance(seen, Observed) and isinstance(made, MoveMade)
    ]
