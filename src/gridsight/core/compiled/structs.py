"""Blocks of memory with named fields, which kernels pass by pointer.

A tuple of arrays costs dozens of arguments a call; a NumPy record costs one. Arrays have a fixed
size, the largest that is allowed, and the system lends only the pages that are touched.
"""

import inspect
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}


def array(element: DTypeLike, *shape: int) -> Any:
    """Declares an array field."""
    return np.dtype((element, shape))


class Struct:
    """Fields are annotated `int`, `float`, `bool`, another `Struct`, or `Array = array(...)`."""

    layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = [
            (name, vars(cls)[name] if name in vars(cls) else _SCALARS.get(kind) or kind.layout)
            for name, kind in inspect.get_annotations(cls).items()
        ]
        cls.layout = np.dtype(fields, align=True)

    @classmethod
    def zeroed(cls) -> Self:
        return cast(Self, np.zeros(1, cls.layout).view(np.recarray)[0])
