"""From a screenshot, a file or JSON to the game that it holds."""

from typing import TYPE_CHECKING, Any

from gridsight.core.errors import BadInput, NoBoard, NoGrid
from gridsight.core.files import File, is_image
from gridsight.service.games import DEFAULT_GAME, GAMES, load_game

if TYPE_CHECKING:
    from gridsight.core.game import Game, Report, SolveOptions
    from gridsight.core.screen import Image

Source = File | dict[str, Any]

_NO_GRID = "no Minesweeper board or match-3 board is in view; show the whole board"


def read_image(image: "Image", game: str | None, options: "SolveOptions") -> "Report":
    from gridsight.core.screenshot import Screenshot

    screenshot, refusals = Screenshot(image, bool(game)), []
    for name in [game] if game else GAMES:
        try:
            return load_game(name).read(screenshot, options)
        except NoBoard as refusal:
            refusals.append(refusal)
    telling = [refusal for refusal in refusals if game or not isinstance(refusal, NoGrid)]
    raise max(telling, key=lambda refusal: refusal.likelihood, default=NoGrid(_NO_GRID))


def recognise(
    source: Source, game: str | None, options: "SolveOptions"
) -> tuple["Game", Source, "Image | None"]:
    """Its game, what that game can parse, and the screenshot if it was one."""
    image = None
    if isinstance(source, File):
        if not is_image(source.data):
            return load_game(game or DEFAULT_GAME), source, None
        from gridsight.vision.images import decode

        image = decode(source.data)
        source = read_image(image, game, options).data
    if "error" in source and "rows" not in source:
        raise BadInput(str(source["error"]))
    return load_game(str(source.get("game") or game or DEFAULT_GAME).strip()), source, image
