"""How a game declares its options. Flags, the settings file and the dashboard's form follow.

A game's options are a frozen dataclass, each of whose fields is annotated with an `Option`.
pydantic checks values from files and forms against the same annotations. The models are not
pydantic's own classes, because loading those would take longer than `solve` does.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Annotated, Any, Literal, get_args, get_origin

from gridsight.core.errors import BadOption
from gridsight.core.places import PLACES, Place

Effort = Literal["fast", "normal", "max"]


class Command(StrEnum):
    PLAY = "play"
    WATCH = "watch"
    BENCH = "bench"
    SOLVE = "solve"
    READ = "read"
    REVIEW = "review"


PLAY, WATCH, BENCH, SOLVE, READ, REVIEW = Command


@dataclass(frozen=True)
class Option:
    """Says where an option applies, and how it is offered."""

    label: str
    help: str
    commands: tuple[Command, ...]
    """The commands that take it. An option of `bench` is stored with each run."""
    places: tuple[type[Place], ...] = tuple(PLACES.values())
    """Where it means something for `play` and `watch`."""
    metavar: str = "NAME"
    check: Callable[[Any], object] | None = None
    """Raises `BadInput` for a value that its type allows, but the game does not."""
    usual: tuple[str, ...] = ()
    """The values that a form lists, the default first. A `Literal` type needs none."""
    example: str | None = None
    """A value outside that list. With one, the form also has a field to type in."""
    inferred: bool = False
    """Whether play works it out if it is not given."""
    deals: bool = False
    """Whether its default in the settings file is only for the games that we deal."""
    in_settings: bool = True
    prominent: bool = False
    """Whether a form shows it at once, and not under "More options"."""
    phrase: str = "{}"
    """How a list of runs words its value."""


@dataclass(frozen=True)
class OptionField:
    """One field of a game's options, with its annotation taken apart."""

    name: str
    annotation: Any
    default: Any
    option: Option

    @property
    def choices(self) -> tuple[str, ...]:
        """Gives the only values that it may have; or none, if its type is not a `Literal`."""
        return next((get_args(each) for each in self._members if get_origin(each) is Literal), ())

    @property
    def kind(self) -> type:
        """Gives `bool`, `int` or `str`."""
        return next((each for each in self._members if each in (bool, int)), str)

    @property
    def _members(self) -> tuple[Any, ...]:
        return self.annotation, *get_args(self.annotation)

    def in_words(self, value: Any) -> str:
        """Words a value for a list of runs. A switch that is on goes by its label."""
        return self.option.label.lower() if value is True else self.option.phrase.format(value)

    def check(self, value: Any) -> None:
        """Raises `BadInput` unless the game takes this value, which has the right `kind`."""
        if self.choices and value not in self.choices:
            allowed = " or ".join(f'"{choice}"' for choice in self.choices)
            raise BadOption(self.name, f"must be {allowed}; correct it")
        if self.kind is int and value < 0:
            raise BadOption(self.name, "cannot be negative; correct it")
        if self.option.check:
            self.option.check(value)


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """The options that every game has. A game's own class adds to them."""

    effort: Annotated[
        Effort,
        Option("Effort", "How hard to think.", (PLAY, WATCH, BENCH, SOLVE, REVIEW), prominent=True),
    ] = "normal"
    player: Annotated[
        str | None,
        Option("Player", "A baseline, or your own module:Class.", (PLAY, BENCH)),
    ] = None

    def __post_init__(self) -> None:
        for field in option_fields(type(self)).values():
            if (value := getattr(self, field.name)) != field.default:
                field.check(value)


def option_fields(model: type[GameOptions]) -> dict[str, OptionField]:
    """Gives each option of a model by its name."""
    found = {}
    for field in fields(model):
        annotation, option = get_args(field.type)
        found[field.name] = OptionField(field.name, annotation, field.default, option)
    return found


def series_fields(model: type[GameOptions]) -> list[OptionField]:
    """Gives the game's own options that fix the boards of a series."""
    shared = option_fields(GameOptions)
    return [
        field
        for name, field in option_fields(model).items()
        if BENCH in field.option.commands and name not in shared
    ]
