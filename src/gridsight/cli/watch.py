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
from gridsight.core.clues import Degree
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
    board: Annotated[
        str | None, places.where(metavar="FILE", help="A board or position, in the bundled game.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Deal the same games again.")
    ] = None,
    hints: Annotated[
        Degree,
        typer.Option(
            help="Tell whether a cell is safe, where to look, or the answer. F9 tells more."
        ),
    ] = Degree.ANSWER,
    overlay: Annotated[
        bool, typer.Option("--overlay", help="Draw the hints on the game; clicks pass through.")
    ] = False,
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
    from gridsight.service.watching import Hint, WatchRequest, open_watch

    flags = {"screen": screen, "window": window, "region": region, "url": url, "cdp": cdp}
    name, where = places.place_name({**flags, "board": board})
    spec, place, control = load_game(game), parse_place(name, where, seed), Control()
    options = options_for(spec, Command.WATCH, given, place, defaults=context.obj)
    request = WatchRequest(spec, place, options, hints, overlay)

    def tell(hint: Hint | GridsightError) -> None:
        dashboard.live.show_hints(data := hint_json(hint))
        if as_json:
            print_json(data)
        elif isinstance(hint, GridsightError):
            print_rich(f"Waiting: {hint}.")
        else:
            print_rich(hint.nudge or spec.terminal().show_hint(hint.position, hint.answer))

    with serve(port) as dashboard, open_watch(request, control, confirm, tell) as watching:
        shown: dict[str, Any] = {"game": spec.name, "mode": "watch", "place": name, "where": where}
        shown |= asdict(options) | {"seed": seed, "hints": hints, "overlay": overlay}
        dashboard.live.begin(shown, control)
        dashboard.live.watching = watching
        print("Watching; Ctrl-C stops. The hints are at", file=sys.stderr)
        print(dashboard.url, file=sys.stderr if as_json else sys.stdout, flush=True)
        if not no_open:
            open_for_person(dashboard.url)
        if seconds is not None:
            control.stop_after(seconds)
        with stopping_at_signals(control), suppress(TimeUp):
            watching.run()
