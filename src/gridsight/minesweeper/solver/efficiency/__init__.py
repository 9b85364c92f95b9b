"""Chooses among the clicks that take no risk, so that a game needs as few as it can."""
