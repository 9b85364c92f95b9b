"""`gridsight play`: find the board and play it."""

import math
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsight.cli import model_options as models
from gridsight.cli import places
from gridsight.cli.defaults import was_typed
from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import (
    Effort,
    EffortOption,
    FirstClickOption,
    GameArgument,
    JsonFlag,
    MinesOption,
    NameOption,
    PlayerOption,
    RulesOption,
)
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.files import read_named_file
from gridsight.core.questions import confirm


class Read(StrEnum):
    DOM = "dom"
    PIXELS = "pixels"


def _how_long(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="How long (by default, one game)", **settings)


def play(
    context: typer.Context,
    game: GameArgument,
    screen: places.ScreenFlag = False,
    window: places.WindowOption = None,
    region: places.RegionOption = None,
    url: places.UrlOption = None,
    cdp: places.CdpOption = None,
    board: Annotated[
        str | None, places.where(metavar="FILE", help="A board or position, in the simulator.")
    ] = None,
    simulator: Annotated[
        bool, places.where("--simulator", help="The games that `bench` plays, with no screen.")
    ] = False,
    skin: places.SkinOption = None,
    no_guess: Annotated[
        bool, places.where("--no-guess", help="Deal the bundled game so that logic can win.")
    ] = False,
    headless: Annotated[bool, places.where("--headless", help="Show no browser window.")] = False,
    read: Annotated[Read | None, places.where(help="How to read a page.")] = None,
    level: places.LevelOption = None,
    mines: MinesOption = None,
    first_click: FirstClickOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Deal the same games again.")
    ] = None,
    flags: Annotated[bool, typer.Option("--flags", help="Flag each mine as it is proved.")] = False,
    delay: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Wait after each move, for watching.")
    ] = 0.0,
    games: Annotated[int | None, _how_long(min=1, metavar="N", help="Play N games.")] = None,
    until_win: Annotated[bool, _how_long("--until-win", help="Play until a win.")] = False,
    seconds: Annotated[
        float | None, _how_long(min=0, metavar="N", help="Stop after that long.")
    ] = None,
    effort: EffortOption = Effort.NORMAL,
    player: PlayerOption = None,
    rules: RulesOption = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the play as a new .mp4 or .gif.")
    ] = None,
    name: NameOption = None,
    model: models.Model = None,
    model_url: models.Url = None,
    provider: models.Provider = None,
    ask_below: models.AskBelow = None,
    follow_model: models.Follow = False,
    model_image: models.Image = False,
    model_timeout: models.Timeout = None,
    commentary: Annotated[
        bool, models.option("--commentary", help="Have it sum up each game.")
    ] = False,
    quiet: Annotated[bool, typer.Option("--quiet", help="Show results, not each move.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find the board and play it, showing why at every move."""
    from gridsight.cli.narrator import Narrator
    from gridsight.core.game import PlayOptions
    from gridsight.screens.targets import parse_region
    from gridsight.service.playing import PlayRequest, seated
    from gridsight.service.sites import site_minder

    named = {"--screen": screen, "--window": window, "--region": region, "--url": url}
    named |= {"--cdp": cdp, "--board": board, "--simulator": simulator}
    if places.chosen_place(named, {}) != places.BUNDLED:
        # In the settings file these describe the games that we deal.
        skin = skin if was_typed(context, "skin") else None
        level = level if simulator or was_typed(context, "level") else None
        headless = headless and was_typed(context, "headless")
    place = places.chosen_place(
        named,
        {"--headless": headless, "--seed": seed, "--skin": skin, "--level": level}
        | {"--read dom": read is Read.DOM, "--no-guess": no_guess, "--mines": mines},
    )
    if not all(map(math.isfinite, (delay, seconds or 0))):
        raise BadInput("--delay and --seconds must be finite; give a number of seconds")
    options = PlayOptions(
        desktop=place in places.DESKTOP,
        window=window,
        region=parse_region(region) if region else None,
        url=url,
        cdp=cdp,
        simulator=simulator,
        mind_the_site=site_minder(confirm),
        board=read_named_file(board) if board else None,
        skin=skin,
        headless=headless,
        read=read and read.value,
        level=level,
        mines=mines,
        first_click=first_click and first_click.value,
        seed=seed,
        flags=flags,
        no_guess=no_guess,
        effort=effort.value,
        player=player,
        rules=rules,
    )
    adviser = models.advising(context)
    request = PlayRequest(
        game, options, games, until_win, seconds, adviser, commentary, record, name
    )
    control, narrator = Control(), Narrator(as_json, quiet)
    control.delay = delay
    with ExitStack() as signals, seated(request, control, [narrator.hear]) as run:
        # Entered last and left last, so that a double Ctrl-C does not cut off the recording.
        signals.enter_context(stopping_at_signals(control))
        try:
            run()
        finally:
            narrator.sum_up()
