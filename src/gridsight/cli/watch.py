"""`gridsight watch`: hints while a person plays."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from gridsight.cli import places
from gridsight.cli.defaults import was_typed
from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import (
    GameArgument,
    JsonFlag,
    MinesOption,
    NoOpenFlag,
    PortOption,
    RulesOption,
)
from gridsight.cli.output import print_report
from gridsight.core.control import Control
from gridsight.core.errors import TimeUp
from gridsight.core.questions import confirm
from gridsight.service.games import load_game


def watch(
    context: typer.Context,
    game: GameArgument,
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
    port: PortOption = 0,
    no_open: NoOpenFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Follow your own game and show hints in the dashboard. It never clicks."""
    from gridsight.cli.opening import open_for_person
    from gridsight.core.game import PlayOptions
    from gridsight.dashboard.server import serve
    from gridsight.screens.targets import parse_region
    from gridsight.service.sites import site_minder

    named = {"--screen": screen, "--window": window, "--region": region, "--url": url, "--cdp": cdp}
    if places.chosen_place(named, {}) != places.BUNDLED:
        skin, level = (
            context.params[k] if was_typed(context, k) else None for k in ("skin", "level")
        )
    place = places.chosen_place(named, {"--skin": skin, "--level": level})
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
        mind_the_site=site_minder(confirm),
    )
    chosen, control = load_game(game), Control()
    with serve(port) as dashboard, chosen.watch(options, control) as reports:
        dashboard.live.begin({"game": game, "mode": "watch"}, control)
        print("Watching; Ctrl-C stops. The hints are at", file=sys.stderr)
        print(dashboard.url, file=sys.stderr if as_json else sys.stdout, flush=True)
        if not no_open:
            open_for_person(dashboard.url)
        if seconds is not None:
            control.stop_after(seconds)
        with stopping_at_signals(control), suppress(TimeUp):
            for report in reports:
                dashboard.live.show_hints(report.data)
                print_report(report, as_json)
