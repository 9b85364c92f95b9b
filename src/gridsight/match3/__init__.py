"""Match-3. The names below are the public ones; docs/match3.md describes them."""

from gridsight.match3.answer import Answer, solve
from gridsight.match3.position import Position, Special

__all__ = ["Answer", "Position", "Special", "solve"]
