"""`gridsight doctor`: check this machine, or show why a game is not read."""

import shlex
import sys
import time
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from gridsight.cli import places
from gridsight.cli.options import JsonFlag, PictureOption, check_picture
from gridsight.cli.output import print_json, print_report
from gridsight.core.errors import BadInput, NoBoard, Unavailable
from gridsight.core.files import read_named_file
from gridsight.service.games import GAMES, load_game

if TYPE_CHECKING:
    from gridsight.core.screen import Image

_SECONDS_TO_SHOW_THE_GAME = 3


def doctor(
    image: Annotated[
        str | None, typer.Argument(metavar="[IMAGE]", help="A screenshot that is not read rightly.")
    ] = None,
    screen: places.ScreenFlag = False,
    window: places.WindowOption = None,
    region: places.RegionOption = None,
    game: Annotated[str | None, typer.Option(help="The game to look for; by default, any.")] = None,
    picture: PictureOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check this machine; or, given a screenshot or a place, show what is seen there and why."""
    from gridsight.cli.machine import check_machine
    from gridsight.service.pictures import keep_picture, write_picture
    from gridsight.vision.images import decode

    given = {"IMAGE": image, "--screen": screen, "--window": window, "--region": region}
    if places.chosen_place(given, {}) == places.BUNDLED:
        if picture:
            raise BadInput("--picture needs something to look at; give an IMAGE or --screen")
        raise typer.Exit(0 if check_machine(as_json) else Unavailable.exit_status)
    check_picture(picture, [image] if image else [])
    games = [load_game(name) for name in (GAMES if game is None else [game])]
    shot = decode(read_named_file(image).data) if image else _screenshot(window, region)
    path = image or str(keep_picture(shot, "doctor", "screenshot"))
    reports = [each.diagnose(shot, shlex.quote(path)) for each in games]
    report = max(reports, key=lambda found: found.data["ok"])
    assert report.picture
    if picture:
        write_picture(report.picture(), picture)
    picture = picture or keep_picture(report.picture(), "doctor", "seen")
    if as_json:
        print_json(report.data | {"file": path, "picture": picture and str(picture)})
    else:
        print_report(report, as_json=False)
        print(f"What I saw: {picture}")
    raise typer.Exit(0 if report.data["ok"] else NoBoard.exit_status)


def _screenshot(title: str | None, region: str | None) -> "Image":
    from gridsight.screens.desktop import open_desktop
    from gridsight.screens.targets import Target, parse_region

    target = Target(title, parse_region(region) if region else None)
    with closing(open_desktop()) as desktop:
        area, windows = target.area(desktop), target.named_windows(desktop)
        if windows:
            desktop.bring_to_front(windows[0])
        else:
            print(
                f"Bring the game to the front; I look in {_SECONDS_TO_SHOW_THE_GAME} s.",
                file=sys.stderr,
            )
        time.sleep(1 if windows else _SECONDS_TO_SHOW_THE_GAME)
        box = (desktop.box_of(windows[0].id) or area).overlap(area) if windows else area
        return desktop.grab(area if box.empty else box)
