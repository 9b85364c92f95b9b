"""What every kind of model server can do."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Protocol

Schema = dict[str, Any]

THINKING_TOKENS = 16_000
"""The room that a model gets once it has been seen to think before it answers."""


@dataclass(frozen=True)
class Request:
    model: str
    prompt: str
    schema: Schema
    png: str | None
    """The picture, in base 64."""
    timeout: float


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    refused: bool = False


class Provider(Hashable, Protocol):
    """Speaks one kind of model server's API. Its methods raise `BadReply` or `Rephrased`."""

    def ask(self, request: Request) -> Reply: ...

    def models(self) -> list[str]: ...


def without_lengths(schema: Schema) -> Schema:
    """Gives the schema without its limits on lengths, which hosted services refuse."""
    properties = {
        name: {key: value for key, value in rules.items() if key != "maxLength"}
        for name, rules in schema["properties"].items()
    }
    return schema | {"properties": properties}


def token_count(value: object) -> int | None:
    return value if type(value) is int and 0 <= value < 10**9 else None
