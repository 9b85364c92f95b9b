"""The seam to a platform's see-through window."""

from typing import Protocol

from gridsight.core.geometry import Box
from gridsight.core.screen import Image


class Pane(Protocol):
    """Lies above everything, and takes neither clicks nor the focus."""

    window: int | None
    """Its id among the desktop's windows."""
    blur: int
    """How many pixels a mark may spread by, where the platform rescales it."""

    def show(self, box: Box, picture: Image) -> None:
        """Shows blue, green, red and opacity at `box`, in place of what it showed before."""

    def is_showing(self) -> bool:
        """Says whether what was last shown is still there."""

    def hide(self) -> None: ...

    def close(self) -> None: ...
