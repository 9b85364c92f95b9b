"""`gridsight play`: find the board and play it."""

import math
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from gridsight.cli import model_options as models
from gridsight.cli import places
from gridsight.cli.defaults import was_typed
from gridsight.cli.game_flags import with_game_flags
from gridsight.cli.interrupts import stopping_at_signals
from gridsight.cli.options import GameArgument, JsonFlag, NameOption
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.options import Command
from gridsight.core.places import IN_OUR_BROWSER, PLACES, parse_place
from gridsight.core.questions import confirm
from gridsight.service.games import load_game


def _how_long(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="How long (by default, one game)", **settings)


@with_game_flags(Command.PLAY)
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
    headless: Annotated[bool, places.where("--headless", help="Show no browser window.")] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Deal the same games again.")
    ] = None,
    delay: Annotated[
        float, typer.Option(min=0, metavar="SECONDS", help="Wait after each move, for watching.")
    ] = 0.0,
    games: Annotated[int | None, _how_long(min=1, metavar="N", help="Play N games.")] = None,
    until_win: Annotated[bool, _how_long("--until-win", help="Play until a win.")] = False,
    seconds: Annotated[
        float | None, _how_long(min=0, metavar="N", help="Stop after that long.")
    ] = None,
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
    **given: Any,
) -> None:
    from gridsight.cli.narrator import Narrator
    from gridsight.service.options import options_for
    from gridsight.service.playing import PlayRequest, open_play

    flags = {"screen": screen, "window": window, "region": region, "url": url, "cdp": cdp}
    kind, where = places.place_name({**flags, "board": board, "simulator": simulator})
    if PLACES[kind] not in IN_OUR_BROWSER and not was_typed(context, "headless"):
        headless = False
    if not all(map(math.isfinite, (delay, seconds or 0))):
        raise BadInput("--delay and --seconds must be finite; give a number of seconds")
    spec, place = load_game(game), parse_place(kind, where, seed, headless)
    request = PlayRequest(
        spec,
        place,
        options_for(spec, Command.PLAY, given, place, defaults=context.obj),
        games=games,
        until_win=until_win,
        seconds=seconds,
        adviser=models.advising(context),
        commentary=commentary,
        record=record,
        name=name,
    )
    control, narrator = Control(), Narrator(spec, as_json, quiet)
    control.delay = delay
    with ExitStack() as signals, open_play(request, control, confirm, [narrator.on_event]) as run:
        # Entered last and left last, so that a double Ctrl-C does not cut off the recording.
        signals.enter_context(stopping_at_signals(control))
        try:
            run()
        finally:
            narrator.sum_up()
