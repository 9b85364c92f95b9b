"""Turns bitcode into a processor's own code, and loads that into this process."""

import ctypes
import sys
from typing import Any

from gridsight.core.errors import Unavailable

try:
    import llvmlite
    from llvmlite import binding as llvm
except (ImportError, OSError) as error:
    raise Unavailable(f"llvmlite cannot be loaded ({error}); install it again") from None

VERSION = llvmlite.__version__
_MATHS = ("exp", "exp2", "expm1", "log", "log1p", "pow", "sqrt")
C_FUNCTIONS = (*_MATHS, *(f"{name}f" for name in _MATHS), "memcpy", "memmove", "memset")
"""All that kernels may need from outside. LLVM ends the process if it cannot find a function."""


def this_machine() -> str:
    """Names all that the code for this machine depends on, besides the bitcode."""
    return " ".join((VERSION, llvm.get_process_triple(), *_processor()))


def object_code(bitcode: bytes, triple: str | None = None) -> bytes:
    """Compiles for this processor, or for the plainest one of the system that `triple` names."""
    machine = _target_machine(triple)
    module = llvm.parse_bitcode(bitcode)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return bytes(machine.emit_object(module))


class Loaded:
    """Object code, linked into this process for good."""

    def __init__(self, code: bytes) -> None:
        _offer_c_functions()
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target_machine(None))
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def address_of(self, symbol: str) -> int:
        if not (address := self._engine.get_function_address(symbol)):
            raise LookupError(f"{symbol} is not in its folder's bitcode")
        return int(address)


def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return "generic", ""


def _target_machine(triple: str | None) -> Any:
    if triple:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
    else:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(triple or llvm.get_process_triple())
    cpu, features = ("", "") if triple else _processor()
    # These are numba's own settings, which LLVM's loader is known to take on each system.
    reloc = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(
        cpu, features, opt=2, reloc=reloc, codemodel="jitdefault", jit=True
    )


def _offer_c_functions() -> None:
    if sys.platform == "win32":
        # Code with a large stack frame calls __chkstk there.
        offered = {"ucrtbase": C_FUNCTIONS, "ntdll": ("__chkstk",)}
    else:
        offered = {None: C_FUNCTIONS}
    for library, names in offered.items():
        opened = ctypes.CDLL(library)
        for name in names:
            llvm.add_symbol(name, ctypes.cast(opened[name], ctypes.c_void_p).value)
