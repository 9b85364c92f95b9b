"""`gridsight watch`: hints while a person plays."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from gridsight.cli import places
from gridsight.cli.games import GAMES, load_game
from gridsight.cli.interrupts import stopping_at_ctrl_c
from gridsight.cli.options import JsonFlag, MinesOption, RulesOption
from gridsight.cli.output import print_report
from gridsight.core.control import Control
from gridsight.core.errors import TimeUp


def watch(
    game: Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES))],
    screen: places.ScreenFlag = False,
    window: places.WindowOption = None,
    region: places.RegionOption = None,
    url: places.UrlOption = None,
    cdp: places.CdpOption = None,
    skin: places.SkinOption = None,
    level: places.LevelOption = None,
    mines: MinesOption = None,
    rules: RulesOption = None,
    seconds: Annotated[
        float | None, typer.Option(min=0, metavar="N", help="Stop after that long.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="For the hints page.")
    ] = 0,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Only print the page's address.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Follow your own game and show hints in a live page. It never clicks."""
    from gridsight.cli.opening import open_for_person
    from gridsight.core.game import PlayOptions
    from gridsight.dashboard.server import serve
    from gridsight.screens.targets import parse_region

    place = places.chosen_place(
        {"--screen": screen, "--window": window, "--region": region, "--url": url, "--cdp": cdp},
        {"--skin": skin, "--level": level},
    )
    options = PlayOptions(
        desktop=place in places.DESKTOP,
        window=window,
        region=parse_region(region) if region else None,
        url=url,
        cdp=cdp,
        skin=skin,
        level=level,
        mines=mines,
        rules=rules,
    )
    chosen, control = load_game(game), Control()
    with serve(port) as dashboard, chosen.watch(options, control) as reports:
        print("Watching; Ctrl-C stops. The hints are at", file=sys.stderr)
        print(dashboard.url, file=sys.stderr if as_json else sys.stdout, flush=True)
        if not no_open:
            open_for_person(dashboard.url)
        if seconds is not None:
            control.stop_after(seconds)
        with stopping_at_ctrl_c(control), suppress(TimeUp):
            for report in reports:
                dashboard.show_hints(report.data)
                print_report(report, as_json)
