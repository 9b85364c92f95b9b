"""Sees a grid game, thinks, and plays it. The names below are the public ones."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gridsight.core.errors import BadInput, GridsightError

if TYPE_CHECKING:
    from os import PathLike

    from numpy.typing import NDArray

__version__ = "0.1.0"
__all__ = ["BadInput", "GridsightError", "__version__", "read"]


def read(image: "str | PathLike[str] | bytes | NDArray[Any]") -> Any:
    """Gives the `Position` of whichever game a picture shows. Any thread may call it.

    `image` is a path, the bytes of an image file, or a `uint8` RGB array of height × width × 3.
    Anything else raises `BadInput`, and a picture with no board another `GridsightError`.
    """
    # Every layer imports this package, so it must not load the readers until it is called.
    return import_module("gridsight.service.reading").position_in(image)
