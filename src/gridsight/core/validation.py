"""Checks values from files and forms with pydantic, and words what is wrong with them."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from gridsight.core.options import OptionField

_PLAINER = {
    "Input should be": "must be",
    "a valid boolean": "true or false",
    "a valid string": "text in quotes",
    "a valid integer": "a whole number",
    "a valid dictionary": "a table",
    "a valid ": "a ",
    "Value error, ": "",
    "Field required": "is missing",
    "Extra inputs are not permitted": "is not a setting",
    "'": '"',
}


def first_problem(error: ValidationError) -> tuple[str, str]:
    """Gives the name of the first wrong value, and the rest of a sentence about it."""
    fault = error.errors()[0]
    problem = fault["msg"]
    for theirs, ours in _PLAINER.items():
        problem = problem.replace(theirs, ours)
    name = " ".join(map(str, fault["loc"]))[:40]
    return name, problem[:1].lower() + problem[1:]


def model_of(options: Iterable[OptionField], config: ConfigDict) -> type[BaseModel]:
    """Builds a pydantic model that has these options as its fields."""
    definitions: dict[str, Any] = {each.name: (each.annotation, each.default) for each in options}
    return create_model("Options", __config__=config, **definitions)
