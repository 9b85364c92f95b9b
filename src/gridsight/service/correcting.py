"""Reads a picture on the grid that a person has marked."""

from gridsight.core.errors import NoBoard
from gridsight.core.game import AnyGame, Json
from gridsight.core.screen import Image
from gridsight.core.screenshot import MarkedGrid
from gridsight.service.games import required
from gridsight.vision.marked_grids import cells_out_of_view, screenshot_of


def read_marked(game: AnyGame, image: Image, marked: MarkedGrid) -> Json:
    """Gives the best reading as a position's JSON, for the person to check.

    Nothing vouches for a marked grid, so the reading is only ever tentative.
    """
    reader = required(game, game.reader, "cannot be read from a picture; type the position")
    try:
        reading = reader.read(screenshot_of(image, marked), game.options())
        position = game.codec().position_to_json(reading.position) | reading.details
    except NoBoard as refusal:
        if not refusal.tentative:
            raise NoBoard(f"that grid holds nothing like {game.title}; mark it again") from None
        position = refusal.tentative
    doubtful = {*map(tuple, position.get("doubtful", ())), *cells_out_of_view(image, marked)}
    return position | {"doubtful": sorted(doubtful)}
