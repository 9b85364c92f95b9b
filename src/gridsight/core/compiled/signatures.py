"""What an entry kernel takes and gives, as its annotations declare it.

An argument is an `int`, a `float`, a `bool`, a `Struct`, an `Annotated[Array, Elements(...)]` or an
`Annotated[int, EachOf(...)]`. The result is None, a number, or a tuple of numbers.

Compiled, every entry is `int32 f(arguments, results)`: two pointers to slots of eight bytes. A
struct takes one slot, its address. An array takes its address, and then the length of each axis.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints


class Elements(NamedTuple):
    """An array's type of element, by NumPy's name for it. The array must be contiguous."""

    dtype: str
    dimensions: int = 1


class EachOf(NamedTuple):
    """The kernel is compiled once for each of these values, and only the one in use is loaded."""

    values: tuple[int, ...]


class Signature(NamedTuple):
    parameters: tuple[Any, ...]
    """Each is a type, an `Elements` or an `EachOf`."""
    results: tuple[type, ...]
    result_tuple: Any
    """The class that holds the results, or None if there are fewer than two."""

    @property
    def variants(self) -> tuple[int | None, ...]:
        choices = [each.values for each in self.parameters if isinstance(each, EachOf)]
        return choices[0] if choices else (None,)


def signature_of(function: Callable[..., Any]) -> Signature:
    hints = get_type_hints(function, include_extras=True)
    result = hints.pop("return")
    parameters = tuple(getattr(hint, "__metadata__", [hint])[0] for hint in hints.values())
    if get_origin(result) is tuple:
        return Signature(parameters, get_args(result), tuple)
    if issubclass(result, tuple):
        return Signature(parameters, tuple(get_type_hints(result).values()), result)
    return Signature(parameters, () if result is type(None) else (result,), None)


def symbol_of(function: Callable[..., Any]) -> str:
    """Gives its name in the bitcode, which it shares with the other entries of its folder."""
    return f"gridsight_{function.__name__}"
