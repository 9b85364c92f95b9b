"""Match-3. The names below are the public ones; docs/match3.md describes them."""

from importlib import import_module
from typing import TYPE_CHECKING

from gridsight.match3.position import Position, Special

if TYPE_CHECKING:
    from gridsight.match3.answer import Answer, solve

__all__ = ["Answer", "Position", "Special", "solve"]


def __getattr__(name: str) -> object:
    """Loads the search on first use, since every command imports this package for its options."""
    if name in __all__:
        return getattr(import_module("gridsight.match3.answer"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
