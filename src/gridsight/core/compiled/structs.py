"""Blocks of memory with named fields, which kernels pass by pointer.

A tuple of arrays costs dozens of arguments a call; a struct costs one. Arrays have a fixed size,
the largest that is allowed, and the system lends only the pages that are touched.
"""

import inspect
import mmap
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_}
_HUGE_PAGE = 2**21
_RESERVED = {"layout", "memory", "address", "zeroed"}


def array(element: DTypeLike, *shape: int) -> Any:
    """Declares an array field."""
    return np.dtype((element, shape))


class Struct:
    """Fields are annotated `int`, `float`, `bool`, another `Struct`, or `Array = array(...)`."""

    layout: ClassVar[np.dtype[Any]]

    def __init_subclass__(cls) -> None:
        fields = []
        for name, kind in inspect.get_annotations(cls).items():
            if name in _RESERVED:
                raise TypeError(f"a field of {cls.__name__} cannot be called {name}")
            if name in vars(cls):
                layout, field = vars(cls)[name], _Field(name)
            elif kind in _SCALARS:
                layout, field = _SCALARS[kind], _Number(name)
            else:
                layout, field = kind.layout, _Inner(name, kind)
            fields.append((name, layout))
            setattr(cls, name, field)
        cls.layout = np.dtype(fields, align=True)

    def __init__(self, memory: Array) -> None:
        """Wraps `memory`, an array of no dimensions whose type is the `layout`."""
        self.memory, self.address = memory, memory.ctypes.data
        fields = (vars(type(self))[name] for name in self.layout.names or ())
        self._views = {field.name: field.view(memory) for field in fields}

    @classmethod
    def zeroed(cls) -> Self:
        if cls.layout.itemsize < _HUGE_PAGE or not hasattr(mmap, "MADV_HUGEPAGE"):
            return cls(np.zeros((), cls.layout))
        # NumPy would ask for huge pages, and clearing them takes longer than a move.
        pages = mmap.mmap(-1, cls.layout.itemsize, access=mmap.ACCESS_COPY)
        return cls(np.ndarray((), cls.layout, pages))


class _Field:
    """An array in a struct. Assigning to it copies into the struct's memory."""

    def __init__(self, name: str) -> None:
        self.name = name

    def view(self, memory: Array) -> Any:
        return memory[self.name]

    def __get__(self, struct: Struct | None, _: type) -> Any:
        return self if struct is None else struct._views[self.name]

    def __set__(self, struct: Struct, value: Any) -> None:
        struct._views[self.name][...] = value


class _Number(_Field):
    def __get__(self, struct: Struct | None, _: type) -> Any:
        return self if struct is None else struct._views[self.name].item()


class _Inner(_Field):
    def __init__(self, name: str, kind: type[Struct]) -> None:
        self.name, self._kind = name, kind

    def view(self, memory: Array) -> Struct:
        return self._kind(memory[self.name])

    def __set__(self, struct: Struct, value: Struct) -> None:
        struct._views[self.name].memory[...] = value.memory
