"""The options that choose a language model, shared by `play`, `bench` and `experiment`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridsight.cli.defaults import was_typed
from gridsight.core.errors import BadInput

if TYPE_CHECKING:
    from gridsight.core.advice import Advising


def option(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="A language model (by default, none)", **settings)


Model = Annotated[str | None, option(metavar="NAME", help="The model to ask about risky guesses.")]
Url = Annotated[
    str | None, option(metavar="URL", help="An OpenAI-style base URL; by default, local Ollama.")
]
Provider = Annotated[str | None, option(metavar="NAME", help="ollama, openai or anthropic.")]
AskBelow = Annotated[
    float | None, option(metavar="CHANCE", help="Ask when a guess is less safe than this (0.85).")
]
Follow = Annotated[bool, option("--follow-model", help="Play even its much riskier picks.")]
Image = Annotated[bool, option("--model-image", help="Send the board as a picture too.")]
Timeout = Annotated[float | None, option(metavar="SECONDS", help="The longest wait for it (60).")]


def advising(context: typer.Context) -> "Advising | None":
    from gridsight.adviser.settings import OPTIONS, advising_from

    if (adviser := advising_from(context.params)) is None:
        for name in (name for name in OPTIONS if was_typed(context, name)):
            raise BadInput(f"--{name.replace('_', '-')} needs a model; name one with --model")
    return adviser
