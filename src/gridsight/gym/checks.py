"""Checks what a program hands to an environment."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np

from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.core.geometry import Cell

TEXT = "ansi"


def shown(value: object) -> str:
    return " ".join(repr(value).split())[:60]


def whole_number(name: str, value: Any, lowest: int, highest: int | None = None) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if not is_whole or value < lowest or (highest is not None and value > highest):
        bounds = f"{lowest} up" if highest is None else f"{lowest} to {highest:,}"
        raise BadInput(f"{name} is {shown(value)}; give a whole number from {bounds}")
    return int(value)


def game_options(given: Mapping[str, Any], known: tuple[str, ...]) -> dict[str, str]:
    """Leaves out those that are None, so that they take their defaults."""
    for name, value in given.items():
        if name not in known:
            raise BadInput(f"this game has no option {shown(name)}; use {' or '.join(known)}")
        if not isinstance(value, str | None):
            raise BadInput(f"{name} is {shown(value)}; give it as text, as on the command line")
    return {name: value for name, value in given.items() if value is not None}


def render_mode(mode: str | None) -> str | None:
    if mode not in (None, TEXT):
        raise BadInput(f"render_mode is {shown(mode)}; use {TEXT!r} or None")
    return mode


def refuse_reset_options(options: Mapping[str, Any] | None, *known: str) -> None:
    for name in options or ():
        if name not in known:
            raise BadInput(f"reset has no option {shown(name)}; give a game's options to make")


def actions(given: Any, shape: tuple[int, ...], action_count: int) -> Array:
    """Gives them as a new, flat array. Compiled code would not notice one that is out of range."""
    wanted = f"{shape[0]} whole numbers" if shape else "a whole number"
    remedy = f"give {wanted} from 0 to {action_count - 1}"
    try:
        found = np.asarray(given)
    except (TypeError, ValueError):
        raise BadInput(f"the action is {shown(given)}; {remedy}") from None
    if found.shape != shape or found.dtype.kind not in "iu":
        raise BadInput(f"the action is {shown(given)}; {remedy}")
    if (outside := (found < 0) | (found >= action_count)).any():
        raise BadInput(f"the action {found[outside][0]} is out of range; {remedy}")
    return found.astype(np.int64).reshape(-1)


def cell_on(given: Any, width: int, height: int) -> Cell:
    try:
        x, y = map(operator.index, given)
    except (TypeError, ValueError):
        raise BadInput(f"{shown(given)} is not a cell; give (x, y)") from None
    if not (0 <= x < width and 0 <= y < height):
        raise BadInput(f"{(x, y)} is off the board, which ends at {(width - 1, height - 1)}")
    return x, y
