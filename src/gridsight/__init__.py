"""Sees a grid game, thinks, and plays it. The names below are the public ones."""

from gridsight.core.errors import BadInput, GridsightError

__version__ = "0.1.0"
__all__ = ["BadInput", "GridsightError", "__version__"]
