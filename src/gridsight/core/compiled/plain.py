"""Runs kernels as plain Python, for a debugger: set GRIDSIGHT_KERNELS=python.

Compiled code widens every integer that it reads to 64 bits, where NumPy would keep it narrow and
overflow. So kernels see their memory through views that give Python's own numbers.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from gridsight.core.compiled.structs import Array, Struct


def call_plainly(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    # The dice overflow on purpose.
    with np.errstate(over="ignore"):
        result = function(*map(_viewed, arguments))
    return () if result is None else result if isinstance(result, tuple) else (result,)


def _viewed(value: Any) -> Any:
    if isinstance(value, np.generic):
        return _Single(value) if isinstance(value, np.float32) else value.item()
    if isinstance(value, np.ndarray):
        return _ArrayView(value)
    return _StructView(value) if isinstance(value, Struct) else value


class _StructView:
    struct: Struct

    def __init__(self, struct: Struct) -> None:
        vars(self)["struct"] = struct

    def __getattr__(self, name: str) -> Any:
        value = _viewed(getattr(self.struct, name))
        if isinstance(value, _StructView | _ArrayView):
            vars(self)[name] = value
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.struct, name, value)

    def __repr__(self) -> str:
        return f"{type(self.struct).__name__}({', '.join(self.struct.layout.names or ())})"


class _ArrayView:
    def __init__(self, array: Array) -> None:
        self.array, self.shape = array, array.shape

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return _viewed(self.array[_whole(index)])

    def __setitem__(self, index: Any, value: Any) -> None:
        self.array[_whole(index)] = value

    def __repr__(self) -> str:
        return repr(self.array)


def _whole(index: Any) -> Any:
    """Turns each bool in an index into an integer, since NumPy would take it for a mask."""
    if isinstance(index, tuple):
        return tuple(map(_whole, index))
    return int(index) if isinstance(index, bool) else index


def _rounding(operation: Callable[[float, float], float], mirrored: bool = False) -> Any:
    def method(self: float, other: Any) -> float:
        pair = (float(other), float(self)) if mirrored else (float(self), float(other))
        result = operation(*pair)
        return _Single(np.float32(result)) if isinstance(other, _Single | np.float32) else result

    return method


def _comparing(operation: Callable[[float, float], bool]) -> Any:
    return lambda self, other: operation(float(self), float(other))


class _Single(float):
    """A float32, which stays one only with its like. NumPy's stays one with Python's floats too."""

    __array_ufunc__ = None

    __add__ = __radd__ = _rounding(operator.add)
    __mul__ = __rmul__ = _rounding(operator.mul)
    __sub__, __rsub__ = _rounding(operator.sub), _rounding(operator.sub, mirrored=True)
    __truediv__ = _rounding(operator.truediv)
    __rtruediv__ = _rounding(operator.truediv, mirrored=True)
    __lt__, __le__ = _comparing(operator.lt), _comparing(operator.le)
    __gt__, __ge__ = _comparing(operator.gt), _comparing(operator.ge)
