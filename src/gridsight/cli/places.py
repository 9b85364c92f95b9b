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
SkinOption = Annotated[
    str | None, where(metavar="NAME", help="The bundled game's: classic or meadow.")
]
LevelOption = Annotated[
    str | None,
    typer.Option(help="beginner, intermediate, expert or WxH/MINES; for match3, WxH/KINDS."),
]

BUNDLED = "the bundled game"
DESKTOP = ("--screen", "--window", "--region")

# The places that each of these options means something for.
_ONLY_FOR = {
    "--headless": (BUNDLED, "--url"),
    "--seed": (BUNDLED, "--board", "--simulator"),
    "--skin": (BUNDLED,),
    "--no-guess": (BUNDLED,),
    "--read dom": (BUNDLED, "--url", "--cdp"),
    "--level": (BUNDLED, *DESKTOP, "--url", "--cdp", "--simulator"),
    "--mines": (BUNDLED, *DESKTOP, "--url", "--cdp", "--board"),
}


def chosen_place(places: Mapping[str, object], options: Mapping[str, object]) -> str:
    """The one place that was given. None and False are options that were not."""

    def given(values: Mapping[str, object]) -> list[str]:
        return [name for name, value in values.items() if value is not None and value is not False]

    named = given(places)
    if len(named) > 1:
        raise BadInput(f"{' and '.join(named)} each name a place for the game; give only one")
    place = named[0] if named else BUNDLED
    if named and not str(places[place]).strip():
        raise BadInput(f"{place} is empty; give it a value")
    for name in given(options):
        if place not in _ONLY_FOR[name]:
            raise BadInput(f"{name} is for {_ONLY_FOR[name][0]}, not for {place}; leave one out")
    return place
