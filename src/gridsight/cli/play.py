"""`gridsight play`: find the board and play it."""

import math
from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import typer

from gridsight.cli import places
from gridsight.cli.games import GAMES, load_game
from gridsight.cli.interrupts import stopping_at_ctrl_c
from gridsight.cli.options import (
    Effort,
    EffortOption,
    FirstClickOption,
    JsonFlag,
    MinesOption,
    PlayerOption,
    RulesOption,
)
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, GridsightError, NoBoard
from gridsight.core.files import read_named_file


class Read(StrEnum):
    DOM = "dom"
    PIXELS = "pixels"


def _how_long(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="How long (by default, one game)", **settings)


def play(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    screen: places.ScreenFlag = False,
    window: places.WindowOption = None,
    region: places.RegionOption = None,
    url: places.UrlOption = None,
    cdp: places.CdpOption = None,
    board: Annotated[
        str | None, places.where(metavar="FILE", help="A board or position, in the simulator.")
    ] = None,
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
    quiet: Annotated[bool, typer.Option("--quiet", help="Show results, not each move.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find the board and play it, showing why at every move."""
    from gridsight.cli.commentary import Commentary
    from gridsight.cli.pictures import keep_picture
    from gridsight.core.game import PlayOptions
    from gridsight.core.loop import Loop
    from gridsight.core.series import Series
    from gridsight.history.recorder import Recorder
    from gridsight.screens.targets import parse_region

    place = places.chosen_place(
        {"--screen": screen, "--window": window, "--region": region}
        | {"--url": url, "--cdp": cdp, "--board": board},
        {"--headless": headless, "--seed": seed, "--skin": skin, "--level": level}
        | {"--read dom": read is Read.DOM, "--no-guess": no_guess},
    )
    if not all(map(math.isfinite, (delay, seconds or 0))):
        raise BadInput("--delay and --seconds must be finite; give a number of seconds")
    options = PlayOptions(
        desktop=place in places.DESKTOP,
        window=window,
        region=parse_region(region) if region else None,
        url=url,
        cdp=cdp,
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
    chosen, control = load_game(game), Control()
    if until_win and chosen.scored:
        raise BadInput(f"{game} is played for points, and is never won; use --games or --seconds")
    thinker = chosen.player(options)
    recorder = Recorder(
        Series(
            game.lower(),
            level,
            options.first_click,
            effort.value,
            player,
            seed,
            rules,
            chosen.scored,
        )
    )
    commentary = Commentary(game.lower(), as_json, quiet, recorder)
    with chosen.open_table(options, control) as table, stopping_at_ctrl_c(control):
        if seconds is not None:
            control.stop_after(seconds)
        loop = Loop(table, thinker, [commentary.hear], control, delay)
        try:
            loop.run(games or (None if until_win or seconds is not None else 1), until_win)
        except NoBoard as error:
            path = None
            with suppress(GridsightError):
                seen = table.picture()
                path = None if seen is None else keep_picture(seen, "failures", game.lower())
            raise NoBoard(f"{error} (what I saw: {path})" if path else str(error)) from None
        finally:
            recorder.close()
            commentary.sum_up()
