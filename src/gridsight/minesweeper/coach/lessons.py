"""The `coach` part of Minesweeper's spec."""

from gridsight.minesweeper.coach.questions import consider, explain

__all__ = ["consider", "explain"]
