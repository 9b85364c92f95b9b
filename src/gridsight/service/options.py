"""Builds a game's options from what was asked for, and from the settings file."""

import logging
from collections.abc import Mapping
from typing import Any

from gridsight.core.advice import Advising
from gridsight.core.errors import BadOption
from gridsight.core.game import AnyGame
from gridsight.core.options import Command, GameOptions, option_fields, series_fields
from gridsight.core.places import DEALT_BY_US, Place, require_place
from gridsight.core.series import Series
from gridsight.service.games import all_games, load_game

Values = Mapping[str, Any]

_log = logging.getLogger(__name__)


def only_set(values: Values) -> dict[str, Any]:
    """Leaves out None and False, which stand for options that were not given."""
    return {name: each for name, each in values.items() if each is not None and each is not False}


def options_for(
    game: AnyGame,
    command: Command,
    given: Values,
    place: Place | None = None,
    defaults: Values | None = None,
) -> GameOptions:
    """Refuses a `given` value that does not apply, but only skips such a default."""
    fields = option_fields(game.options)
    chosen = only_set(given)
    for name in chosen:
        if name not in fields:
            raise BadOption(name, f"is not for {game.title}; leave it out")
        if command not in fields[name].option.commands:
            raise BadOption(name, f"is not for `{command} {game.name}`; leave it out")
        if place:
            require_place(name, type(place), fields[name].option.places)
    for name, value in (defaults or {}).items():
        if name in fields and command in (option := fields[name].option).commands:
            places = DEALT_BY_US if option.deals else option.places
            if place is None or isinstance(place, places):
                chosen.setdefault(name, value)
    options: GameOptions = game.options(**chosen)
    return options


def series_of(
    game: AnyGame, options: GameOptions, seed: int | None, adviser: Advising | None
) -> Series:
    """Leaves out options at their default, so that runs from before one was added still compare."""
    own = {
        field.name: value
        for field in series_fields(game.options)
        if (value := getattr(options, field.name)) != field.default
    }
    return Series(game.name, own, options.effort, options.player, seed, game.scored, adviser)


class OptionsByGame:
    """Holds the options of a command whose inputs may each be of another game."""

    def __init__(self, command: Command, given: Values, game: str | None = None) -> None:
        """Checks every value at once. If a `game` is named, all of them must be its own."""
        self.named = None if game is None else load_game(game)
        self._given, self._warned = only_set(given), set[str]()
        if self.named:
            options_for(self.named, command, given)
        self._options = {
            name: options_for(each, command, self._taken_by(each, command))
            for name, each in all_games().items()
        }

    def of(self, game: AnyGame) -> GameOptions:
        return self._options[game.name]

    def warn_of_ignored(self, game: AnyGame) -> None:
        """Says, once for each game, which of the given options mean nothing for it."""
        if game.name not in self._warned:
            self._warned.add(game.name)
            for name in sorted(self._given.keys() - option_fields(game.options).keys()):
                _log.warning("%s.", BadOption(name, f"is not for {game.title}, so it is ignored"))

    def _taken_by(self, game: AnyGame, command: Command) -> Values:
        fields = option_fields(game.options)
        return {
            name: value
            for name, value in self._given.items()
            if name in fields and command in fields[name].option.commands
        }
