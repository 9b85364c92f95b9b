"""Gives the commands their defaults from the settings file."""

import typer

from gridsight.core.options import option_fields
from gridsight.service.games import load_game

_SERVER = ("model_url", "provider", "model_timeout")
# What they measure must not depend on a file, so they take only where and how fast.
_ONLY = {"bench": ("jobs", *_SERVER), "experiment": _SERVER, "positions": ()}


def take_game(context: typer.Context, game: str) -> str:
    """Loads the settings for the GAME argument, which is parsed before any other.

    The game's own options are left for `options_for`, which knows where each applies.
    """
    from gridsight.service.settings import load_settings

    spec, only = load_game(game), _ONLY.get(context.command.name or "")
    context.obj = load_settings().for_game(spec.name)
    context.default_map = {
        name: value
        for name, value in context.obj.items()
        if name not in option_fields(spec.options) and (only is None or name in only)
    }
    return spec.name


def was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
