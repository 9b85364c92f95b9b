"""Adds the games' own options to a command, as flags."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from gridsight.core.options import Command, OptionField, option_fields
from gridsight.service.games import all_games

Function = TypeVar("Function", bound=Callable[..., None])


def with_game_flags(command: Command) -> Callable[[Function], Function]:
    """Replaces a function's `**given` with a flag for each option that any game has for it."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        flags = [_parameter(name, by_game) for name, by_game in _fields_for(command).items()]
        function.__signature__ = signature.replace(parameters=[*own, *flags])  # type: ignore[attr-defined]
        function.__annotations__ |= {flag.name: flag.annotation for flag in flags}
        return function

    return decorate


def _fields_for(command: Command) -> dict[str, dict[str, OptionField]]:
    """Gives each option's name, with its declaration in each game that has it."""
    found: dict[str, dict[str, OptionField]] = {}
    for game in all_games().values():
        for name, field in option_fields(game.options).items():
            if command in field.option.commands:
                found.setdefault(name, {})[game.name] = field
    return found


def _parameter(name: str, by_game: dict[str, OptionField]) -> inspect.Parameter:
    field = next(iter(by_game.values()))
    choices = dict.fromkeys(choice for each in by_game.values() for choice in each.choices)
    is_switch = field.kind is bool
    flag = typer.Option(
        f"--{name.replace('_', '-')}",
        help=_help(by_game),
        metavar=None if is_switch else "|".join(choices) or field.option.metavar,
        rich_help_panel="The game",
    )
    annotation: Any = Annotated[bool if is_switch else field.kind | None, flag]
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if is_switch else None,
        annotation=annotation,
    )


def _help(by_game: dict[str, OptionField]) -> str:
    texts = {field.option.help for field in by_game.values()}
    if len(texts) == 1 and by_game.keys() == all_games().keys():
        return texts.pop()
    return " ".join(f"For {game}: {field.option.help}" for game, field in by_game.items())
