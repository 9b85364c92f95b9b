"""`gridsight watch`: hints while a person plays."""

import sys
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, Any

import typer

from gridsight.cli import places
from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import GameArgument, JsonFlag, NoOpenFlag, PortOption
from gridsight.cli.output import print_json, print_rich
from gridsight.core.control import Control
from gridsight.core.errors import GridsightError, TimeUp
from gridsight.core.options import Command
from gridsight.core.places import parse_place
from gridsight.core.questions import confirm
from gridsight.service.games import load_game


@with_game_flags(Command.WATCH)
def watch(
    context: typer.Context,
    game: GameArgument,
    screen: places.ScreenFlag = False,
    window: places.WindowOption = None,
    region: places.RegionOption = None,
    url: places.UrlOption = None,
    cdp: places.CdpOption = None,
    seconds: Annotated[
        float | None, typer.Option(min=0, metavar="N", help="Stop after that long.")
    ] = None,
    port: PortOption = 0,
    no_open: NoOpenFlag = False,
    as_json: JsonFlag = False,
    **given: Any,
) -> None:
    from gridsight.cli.opening import open_for_person
    from gridsight.dashboard.server import serve
    from gridsight.presentation.positions import hint_json
    from gridsight.service.options import options_for
    from gridsight.service.watching import open_hints

    flags = {"screen": screen, "window": window, "region": region, "url": url, "cdp": cdp}
    name, where = places.place_name(flags)
    spec, place, control = load_game(game), parse_place(name, where), Control()
    options = options_for(spec, Command.WATCH, given, place, defaults=context.obj)
    with serve(port) as dashboard, open_hints(spec, place, options, control, confirm) as hints:
        shown = {"game": spec.name, "mode": "watch", "place": name, "where": where}
        dashboard.live.begin(asdict(options) | shown, control)
        print("Watching; Ctrl-C stops. The hints are at", file=sys.stderr)
        print(dashboard.url, file=sys.stderr if as_json else sys.stdout, flush=True)
        if not no_open:
            open_for_person(dashboard.url)
        if seconds is not None:
            control.stop_after(seconds)
        with stopping_at_signals(control), suppress(TimeUp):
            for hint in hints:
                dashboard.live.show_hints(data := hint_json(hint))
                if as_json:
                    print_json(data)
                elif isinstance(hint, GridsightError):
                    print_rich(f"Waiting: {hint}.")
                else:
                    print_rich(spec.terminal().show_hint(hint.position, hint.answer))
