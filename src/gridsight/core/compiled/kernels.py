"""Marks the hot loops. They stay plain functions; `rebuild` turns them into bitcode with numba.

Kernels allocate nothing and count no references: all that they need is in a `Struct`.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


class Role(Enum):
    KERNEL = auto()
    INLINE = auto()
    INTRINSIC = auto()


def kernel(function: Function) -> Function:
    """Marks a function that only other kernels call."""
    return _marked(function, Role.KERNEL)


def inline_kernel(function: Function) -> Function:
    """Marks one that is copied into each caller, so that constant arguments cost nothing."""
    return _marked(function, Role.INLINE)


def intrinsic(function: Function) -> Function:
    """Marks one whose compiled form is its namesake in the module `<its module>_lowering`."""
    return _marked(function, Role.INTRINSIC)


def entry_kernel(function: Function) -> Function:
    """Marks a kernel that Python calls. `signatures` says how to annotate it."""
    from gridsight.core.compiled.entries import Entry

    return cast(Function, Entry(function))


def role_of(value: object) -> Role | None:
    role = getattr(value, "kernel_role", None) if callable(value) else None
    return role if isinstance(role, Role) else None


def _marked(function: Function, role: Role) -> Function:
    cast(Any, function).kernel_role = role
    return function
