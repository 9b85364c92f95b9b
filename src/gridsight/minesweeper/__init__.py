"""Minesweeper. The names below are the public ones; docs/solver.md describes them."""

from gridsight.minesweeper.position import ImpossiblePosition, Position
from gridsight.minesweeper.solver.answer import Answer, solve

__all__ = ["Answer", "ImpossiblePosition", "Position", "solve"]
