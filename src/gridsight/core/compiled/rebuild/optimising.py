"""Optimises the kernels' IR into bitcode that any 64-bit processor can compile."""

import re
from collections.abc import Collection
from typing import Any

from llvmlite import binding as llvm

from gridsight.core.compiled.machine_code import C_FUNCTIONS
from gridsight.core.errors import Unavailable

# Optimising needs some processor's costs to go by. LLVM splits or emulates what another lacks, and
# reorders no floating point, so the choice affects only speed.
_TRIPLE, _MODEL = "x86_64-unknown-linux-gnu", "x86-64-v3"
_ROUNDS = 2
_UNPORTABLE = re.compile(
    r'@llvm\.(?:x86|aarch64|fmuladd)\b|"target-(?:cpu|features)"|\b(?:fast|contract|reassoc|afn) '
)


def optimised(ir: str, entries: Collection[str]) -> bytes:
    llvm.initialize_all_targets()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(_MODEL, opt=3)
    module = llvm.parse_assembly(ir)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in entries:
            value.linkage = llvm.Linkage.internal
    for _ in range(_ROUNDS):
        _run_passes(module, machine)
    module.verify()
    _check_portable(module)
    return bytes(module.as_bitcode())


def _run_passes(module: Any, machine: Any) -> None:
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization, options.slp_vectorization = True, False
    builder = llvm.create_pass_builder(machine, options)
    passes = builder.getModulePassManager()
    passes.add_strip_symbols_pass()
    passes.run(module, builder)


def _check_portable(module: Any) -> None:
    values = (*module.functions, *module.global_variables)
    needed = {value.name for value in values if value.is_declaration}
    if unknown := sorted(n for n in needed - set(C_FUNCTIONS) if not n.startswith("llvm.")):
        raise Unavailable(f"the kernels call {', '.join(unknown)}, which is not in C_FUNCTIONS")
    if found := _UNPORTABLE.search(str(module)):
        raise Unavailable(f"the kernels would differ between processors: their IR has {found[0]}")
