"""`gridsight doctor`: check this machine, or show why a game is not read."""

from typing import Annotated

import typer

from gridsight.cli import places
from gridsight.cli.options import JsonFlag, PictureOption, check_picture
from gridsight.cli.output import print_json, print_rich
from gridsight.core.errors import BadInput, NoBoard, Unavailable
from gridsight.core.files import read_named_file
from gridsight.core.places import DesktopArea, parse_place
from gridsight.core.text import printable
from gridsight.service.games import load_game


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
    place = parse_place(*places.place_name({"screen": screen, "window": window, "region": region}))
    if image is not None and isinstance(place, DesktopArea):
        raise BadInput("an IMAGE and a place each name something to look at; give only one")
    if image is None and not isinstance(place, DesktopArea):
        if picture:
            raise BadInput("--picture needs something to look at; give an IMAGE or --screen")
        raise typer.Exit(0 if _check_machine(as_json) else Unavailable.exit_status)

    from gridsight.service.diagnosing import capture, diagnose
    from gridsight.service.pictures import keep_picture, write_picture
    from gridsight.vision.images import decode

    check_picture(picture, [image] if image else [])
    spec = None if game is None else load_game(game)
    if isinstance(place, DesktopArea):
        shot = capture(place)
        path = str(keep_picture(shot, "doctor", "screenshot"))
    else:
        path = str(image)
        shot = decode(read_named_file(path).data)
    diagnosis = diagnose(shot, path, spec)
    if picture:
        write_picture(diagnosis.draw(), picture)
    picture = picture or keep_picture(diagnosis.draw(), "doctor", "seen")
    if as_json:
        found = {"ok": diagnosis.ok, "findings": diagnosis.findings}
        print_json({**found, "file": path, "picture": picture and str(picture)})
    else:
        print_rich("\n".join(diagnosis.findings))
        print(f"What I saw: {picture}")
    raise typer.Exit(0 if diagnosis.ok else NoBoard.exit_status)


def _check_machine(as_json: bool) -> bool:
    """Prints each check, and says whether nothing that is needed is missing."""
    from gridsight.service.checkup import Status, check_machine

    all_ok = True
    for check in check_machine():
        ok = check.status is not Status.MISSING
        all_ok &= ok
        if as_json:
            print_json({"check": check.name, "ok": ok, "detail": check.detail})
        else:
            print(f"{check.status:<8} {check.name}: {printable(check.detail)}", flush=True)
    if not as_json:
        print(
            "If a game is not read, run `gridsight doctor --screen` or `gridsight doctor SHOT.png`."
        )
    return all_ok
