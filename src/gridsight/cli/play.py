"""`gridsight play`: find the board and play it."""

import math
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, Any

import typer

from gridsight.cli.games import GAMES, load_game
from gridsight.cli.options import Effort, EffortOption, FirstClickOption, JsonFlag, MinesOption
from gridsight.core.control import Control
from gridsight.core.errors import BadInput

_WHERE, _HOW_LONG = "Where to play (by default, the bundled game in a browser)", "How long"


class Read(StrEnum):
    DOM = "dom"
    PIXELS = "pixels"


def _where(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel=_WHERE, **settings)


def play(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    screen: Annotated[bool, _where("--screen", help="Whichever board is on the desktop.")] = False,
    window: Annotated[
        str | None, _where(metavar="TEXT", help="The window whose title contains TEXT.")
    ] = None,
    region: Annotated[
        str | None, _where(metavar="L,T,R,B", help="That part of the desktop.")
    ] = None,
    headless: Annotated[bool, _where("--headless", help="Show no browser window.")] = False,
    read: Annotated[Read | None, _where(help="How to read the page; by default, its DOM.")] = None,
    level: Annotated[
        str | None, typer.Option(help="beginner, intermediate, expert (the default) or WxH/M.")
    ] = None,
    mines: MinesOption = None,
    first_click: FirstClickOption = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Seeds the bundled game.")] = None,
    flags: Annotated[bool, typer.Option("--flags", help="Flag each mine as it is proved.")] = False,
    delay: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Wait after each move, for watching.")
    ] = 0.0,
    games: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Play N games.", rich_help_panel=_HOW_LONG),
    ] = None,
    until_win: Annotated[
        bool, typer.Option("--until-win", help="Play until a win.", rich_help_panel=_HOW_LONG)
    ] = False,
    seconds: Annotated[
        float | None,
        typer.Option(min=0, metavar="N", help="Stop after that long.", rich_help_panel=_HOW_LONG),
    ] = None,
    effort: EffortOption = Effort.NORMAL,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show results, not each move.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find the board and play it, showing why at every move."""
    from gridsight.cli.commentary import Commentary
    from gridsight.core.game import PlayOptions
    from gridsight.core.loop import Loop
    from gridsight.screens.targets import parse_region

    desktop = _check_target(
        {"--screen": screen, "--window": window is not None, "--region": region is not None},
        {"--headless": headless, "--seed": seed is not None, "--read dom": read is Read.DOM},
    )
    if not all(map(math.isfinite, (delay, seconds or 0))):
        raise BadInput("--delay and --seconds must be finite; give a number of seconds")
    if window is not None and not window.strip():
        raise BadInput("--window is empty; give part of the window's title")
    options = PlayOptions(
        desktop=desktop,
        window=window,
        region=None if region is None else parse_region(region),
        headless=headless,
        read=read and read.value,
        level=level,
        mines=mines,
        first_click=first_click and first_click.value,
        seed=seed,
        flags=flags,
    )
    chosen, control = load_game(game), Control()
    commentary = Commentary(game.lower(), as_json, quiet)
    with chosen.open_table(options, control) as table, _stopping_at_ctrl_c(control):
        if seconds is not None:
            control.stop_after(seconds)
        loop = Loop(table, chosen.player(options), [commentary.hear], control, delay)
        try:
            loop.run(games or (None if until_win or seconds is not None else 1), until_win)
        finally:
            commentary.sum_up()


def _check_target(targets: dict[str, bool], for_bundled_game: dict[str, bool]) -> bool:
    """Says whether the target is on the desktop."""
    given = [name for name, used in targets.items() if used]
    if len(given) > 1:
        raise BadInput(f"{' and '.join(given)} each name a place to play; give only one")
    for name, used in for_bundled_game.items():
        if used and given:
            raise BadInput(f"{name} is for the bundled game, not for {given[0]}; leave one out")
    return bool(given)


@contextmanager
def _stopping_at_ctrl_c(control: Control) -> Iterator[None]:
    """The first Ctrl-C stops between clicks, so no button stays down; a second does not wait."""

    def stop(*_: object) -> None:
        control.stop("Ctrl-C was pressed")
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
