"""Gives the commands their defaults from the settings file."""

import typer

from gridsight.service.games import load_game

_SERVER = ("model_url", "provider", "model_timeout")
# What they measure must not depend on a file, so they take only where and how fast.
_ONLY = {"bench": ("jobs", *_SERVER), "experiment": _SERVER}


def take_game(context: typer.Context, game: str) -> str:
    """The GAME argument's callback. It runs first, so the options still lack their values."""
    from gridsight.service.settings import load_settings

    load_game(game)
    only = _ONLY.get(context.command.name or "")
    defaults = load_settings().for_game(game.lower())
    context.default_map = {key: value for key, value in defaults.items() if not only or key in only}
    return game.lower()


def was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
