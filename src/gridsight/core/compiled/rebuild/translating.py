"""Has numba translate entry kernels, and all that they call, into unoptimised LLVM IR."""

import importlib
from collections.abc import Iterator, Sequence
from inspect import isfunction
from itertools import count
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.np import arrayobj

from gridsight.core.compiled.entries import Entry
from gridsight.core.compiled.fingerprint import Kernel, kernels_under
from gridsight.core.compiled.kernels import Role, role_of
from gridsight.core.compiled.signatures import EachOf, Elements, symbol_of

_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}
_SLOT = ir.IntType(64)


@global_compiler_lock  # type: ignore[untyped-decorator]
def translated(entries: Sequence[Entry], variant: int | None) -> str:
    arrayobj.fix_integer_index = _index_as_it_is
    kernels = kernels_under(entry.function for entry in entries)
    compiled = {function: _for_numba(function) for function in kernels}
    # Numba looks a callee up among its caller's globals.
    for scope in (function.__globals__ for function in kernels):
        scope |= {k: compiled[v] for k, v in scope.items() if isfunction(v) and v in compiled}
    context = cpu_target.target_context
    library, module = context.codegen().create_library("kernels"), context.create_module("entries")
    for entry in entries:
        kinds = tuple(_numba_type(each, variant) for each in entry.signature.parameters)
        compiled[entry.function].compile(kinds)
        result = compiled[entry.function].overloads[kinds]
        library.add_linking_library(result.library)
        _add_wrapper(module, entry, result)
    library.add_ir_module(module)
    library.finalize()
    return str(library.get_llvm_str())


def _index_as_it_is(context: Any, builder: Any, kind: Any, index: Any, _size: Any) -> Any:
    """Replaces numba's test of every index for a negative one, which no kernel uses."""
    return context.cast(builder, index, kind, types.intp)


def _for_numba(function: Kernel) -> Any:
    if role_of(function) is Role.INTRINSIC:
        lowering = importlib.import_module(f"{function.__module__}_lowering")
        return getattr(lowering, function.__name__)
    compiled = numba.njit(forceinline=role_of(function) is Role.INLINE, **_OPTIONS)(function)
    # Left alone, numba compiles it again for each width of integer and for each constant.
    template = compiled.get_call_template
    compiled.get_call_template = lambda kinds, named: template(tuple(map(_widened, kinds)), named)
    return compiled


def _widened(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


def _numba_type(declared: Any, variant: int | None) -> Any:
    if isinstance(declared, EachOf):
        return types.literal(variant)
    if isinstance(declared, Elements):
        return types.Array(numba.from_dtype(np.dtype(declared.dtype)), declared.dimensions, "C")
    return _NUMBERS.get(declared) or numba.from_dtype(declared.layout)


def _add_wrapper(module: Any, entry: Entry, compiled: Any) -> None:
    """Gives the kernel the C interface that `signatures` describes."""
    context, signature = compiled.target_context, compiled.signature
    interface = ir.FunctionType(ir.IntType(32), [_SLOT.as_pointer()] * 2)
    wrapper = ir.Function(module, interface, symbol_of(entry.function))
    builder = ir.IRBuilder(wrapper.append_basic_block())
    inputs, outputs = wrapper.args
    slots = (builder.load(builder.gep(inputs, [_SLOT(at)]), align=1) for at in count())
    arguments = [_argument(context, builder, kind, slots) for kind in signature.args]
    status, result = context.call_internal_no_propagate(
        builder, compiled.fndesc, signature, arguments
    )
    given = [(result, signature.return_type)]
    if entry.signature.result_tuple:
        given = list(zip(cgutils.unpack_tuple(builder, result), signature.return_type, strict=True))
    for at, declared in enumerate(entry.signature.results):
        wide = types.float64 if declared is float else types.int64
        value = builder.bitcast(context.cast(builder, *given[at], wide), _SLOT)
        builder.store(value, builder.gep(outputs, [_SLOT(at)]), align=1)
    builder.ret(builder.zext(status.is_error, interface.return_type))


def _argument(context: Any, builder: Any, kind: Any, slots: Iterator[Any]) -> Any:
    slot = next(slots)
    if isinstance(kind, types.Record):
        return builder.inttoptr(slot, context.get_value_type(kind))
    if kind == types.boolean:
        return builder.icmp_unsigned("!=", slot, _SLOT(0))
    if not isinstance(kind, types.Array):
        return builder.bitcast(slot, context.get_value_type(kind))
    shape, strides = [next(slots) for _ in range(kind.ndim)], [_SLOT(kind.dtype.bitwidth // 8)]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    array = context.make_array(kind)(context, builder)
    data = builder.inttoptr(slot, array.data.type)
    context.populate_array(
        array, data=data, shape=shape, strides=strides, itemsize=strides[-1], meminfo=None
    )
    return array._getvalue()
