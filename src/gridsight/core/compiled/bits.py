"""Single-instruction work on sets held in the bits of an integer."""

from collections.abc import Callable
from typing import Any

from numba.core import types
from numba.extending import intrinsic


def _count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


def _widened(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, signature, arguments: arguments[0]


wide: Callable[[int], int] = intrinsic(_widened)
"""As 64 bits. A kernel that calls itself must pass just the types that it was given."""
count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of the lowest set bit."""
