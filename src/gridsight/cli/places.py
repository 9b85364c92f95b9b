"""The options that say where a game is, shared by `play`, `watch` and `doctor`."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from gridsight.core.errors import BadInput

_PANEL = "Where the game is (by default, the bundled game in a browser)"


def where(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel=_PANEL, **settings)


ScreenFlag = Annotated[bool, where("--screen", help="Whichever board is on the desktop.")]
WindowOption = Annotated[
    str | None, where(metavar="TEXT", help="The window with TEXT in its title.")
]
RegionOption = Annotated[str | None, where(metavar="L,T,R,B", help="That part of the desktop.")]
UrlOption = Annotated[str | None, where("--url", metavar="URL", help="A page to open.")]
CdpOption = Annotated[
    str | None, where(metavar="URL", help="A running browser's debugging address.")
]


def place_name(flags: Mapping[str, str | bool | None]) -> tuple[str, str]:
    """Gives the name of the one place that the flags choose, and the value that came with it."""
    named = {name: value for name, value in flags.items() if value not in (None, False)}
    if len(named) > 1:
        listed = " and ".join(f"--{name}" for name in named)
        raise BadInput(f"{listed} each name a place for the game; give only one")
    name, value = named.popitem() if named else ("bundled", "")
    return name, value if isinstance(value, str) else ""
