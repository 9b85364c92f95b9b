"""Calls a compiled kernel from Python."""

import ctypes
import os
import struct
from collections.abc import Callable
from functools import cached_property, update_wrapper
from pathlib import Path
from typing import Any

from gridsight.core.compiled.signatures import EachOf, Elements, Signature, signature_of, symbol_of
from gridsight.core.errors import BadInput

_WORD = 2**64 - 1
_CODES = {int: "q", bool: "q", float: "d"}
# Unlike PYFUNCTYPE, this lets other threads run during the call.
_PROTOTYPE = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_char_p, ctypes.c_char_p)


def runs_as_python() -> bool:
    mode = os.environ.get("GRIDSIGHT_KERNELS", "").strip().lower() or "compiled"
    if mode not in ("compiled", "python"):
        raise BadInput(f"GRIDSIGHT_KERNELS is {mode[:40]!r}; set it to python or compiled")
    return mode == "python"


class Entry:
    """Stands in for an entry kernel. The first call loads its folder's machine code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        self._loaded: dict[int | None, Callable[[bytes, Any], int]] = {}

    @cached_property
    def signature(self) -> Signature:
        return signature_of(self.function)

    def __call__(self, *arguments: Any) -> Any:
        packed, variant = self._packed(arguments)
        if runs_as_python():
            from gridsight.core.compiled.plain import call_plainly

            return self._result(call_plainly(self.function, arguments))
        if variant not in self._loaded:
            self._loaded[variant] = _PROTOTYPE(self._address(variant))
        results = ctypes.create_string_buffer(self._results.size)
        if self._loaded[variant](packed, results):
            raise RuntimeError(
                f"{self.function.__name__} raised an error; GRIDSIGHT_KERNELS=python shows which"
            )
        return self._result(self._results.unpack(results))

    @cached_property
    def _results(self) -> struct.Struct:
        return struct.Struct("".join(_CODES[kind] for kind in self.signature.results))

    def _address(self, variant: int | None) -> int:
        from gridsight.core.compiled.library import loaded_library

        module = self.function.__globals__
        # `python -m` calls its module __main__, but the package keeps its name.
        library = loaded_library(module["__package__"], Path(module["__file__"]).parent, variant)
        return library.address_of(symbol_of(self.function))

    def _packed(self, arguments: tuple[Any, ...]) -> tuple[bytes, int | None]:
        """Checks each argument, since compiled code would trample memory of the wrong shape."""
        codes, slots, variant = "", [], None
        for kind, value in zip(self.signature.parameters, arguments, strict=True):
            if kind is float:
                words = [value]
            elif kind is int or kind is bool:
                words = [int(kind(value)) & _WORD]
            elif isinstance(kind, EachOf) and value in kind.values:
                words, variant = [value], value
            elif isinstance(kind, Elements) and _holds(value, kind):
                words = [value.ctypes.data, *value.shape]
            elif type(value) is kind:
                words = [value.address]
            else:
                raise TypeError(f"{self.function.__name__} wants {kind}, not {value!r:.80}")
            codes += "d" if kind is float else "Q" * len(words)
            slots += words
        return struct.pack(codes, *slots), variant

    def _result(self, values: tuple[Any, ...]) -> Any:
        _, kinds, holder = self.signature
        results = [kind(value) for kind, value in zip(kinds, values, strict=True)]
        if holder is None:
            return results[0] if results else None
        return tuple(results) if holder is tuple else holder(*results)


def _holds(array: Any, elements: Elements) -> bool:
    flags = array.flags
    return (array.dtype, array.ndim) == elements and flags.c_contiguous and flags.writeable
