"""Reads the position in a screenshot, whichever game it shows."""

from typing import TYPE_CHECKING, Any

from gridsight.core.errors import NoBoard, NoGrid
from gridsight.core.game import AnyGame, BoardReading
from gridsight.core.options import Command
from gridsight.service.games import all_games, required
from gridsight.service.options import OptionsByGame

if TYPE_CHECKING:
    from gridsight.core.screen import Image


def games_to_look_for(named: AnyGame | None) -> list[AnyGame]:
    return [named] if named else [game for game in all_games().values() if game.reader]


def position_in(source: object) -> Any:
    """Reads a picture that a program gives as a path, as bytes or as an RGB array."""
    from gridsight.vision.sources import image_from

    return read_image(image_from(source), OptionsByGame(Command.READ, {}))[1].position


def read_image(image: "Image", options: OptionsByGame) -> tuple[AnyGame, BoardReading[Any, Any]]:
    """Asks each game in turn. If none takes the picture, raises the likeliest one's refusal."""
    from gridsight.core.screenshot import Screenshot

    games, refusals = games_to_look_for(options.named), []
    screenshot = Screenshot(image, bool(options.named))
    for game in games:
        reader = required(game, game.reader, "cannot be read from a picture; type the position")
        try:
            reading = reader.read(screenshot, options.of(game))
        except NoBoard as refusal:
            refusals.append(refusal)
        else:
            options.warn_of_ignored(game)
            return game, reading
    telling = [each for each in refusals if options.named or not isinstance(each, NoGrid)]
    boards = " or ".join(f"{game.title} board" for game in games)
    no_grid = NoGrid(f"no {boards} is in view; show the whole board")
    raise max(telling, key=lambda refusal: refusal.likelihood, default=no_grid)
