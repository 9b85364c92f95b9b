"""Finds the position in any input, and the best move in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from gridsight.core.errors import BadInput
from gridsight.core.files import File, is_image
from gridsight.core.game import Answer, BoardReading, GameSpec, Options, Position
from gridsight.service.games import DEFAULT_GAME, load_game, required
from gridsight.service.inputs import Item
from gridsight.service.options import OptionsByGame
from gridsight.service.reading import read_image

if TYPE_CHECKING:
    from gridsight.core.screen import Image


@dataclass(frozen=True)
class Problem(Generic[Position, Answer, Options]):
    """A position to solve, with its game and the options that apply."""

    game: GameSpec[Position, Answer, Options]
    position: Position
    options: Options
    reading: BoardReading[Position, Answer] | None = None
    """The screenshot that it came from, if it did."""

    def solve(self, in_full: bool = True) -> Answer:
        return self.game.solver().analyse(self.position, self.options, in_full)

    def draw(self, answer: Answer) -> "Image":
        if self.reading:
            return self.reading.draw_answer(self.position, answer)
        painter = required(self.game, self.game.painter, "cannot be drawn; ask for no picture")
        return painter.draw_answer(self.position, answer)


def problem_in(
    item: Item, options: OptionsByGame, typed_game: str | None = None
) -> Problem[Any, Any, Any]:
    """Parses one input. `typed_game` is taken for text that does not name its own game."""
    if isinstance(item, BadInput):
        raise item
    if isinstance(item, File) and is_image(item.data):
        from gridsight.vision.images import decode

        game, reading = read_image(decode(item.data), options)
        position = game.codec().with_options(reading.position, options.of(game))
        return Problem(game, position, options.of(game), reading)
    if isinstance(item, File):
        game = load_game(typed_game or DEFAULT_GAME)
        position = game.codec().position_from_file(item)
    elif "error" in item and "rows" not in item:
        # It is the line that `read` printed for a picture that it refused.
        raise BadInput(str(item["error"]))
    else:
        game = load_game(str(item.get("game") or typed_game or DEFAULT_GAME).strip())
        position = game.codec().position_from_json(item)
    options.warn_of_ignored(game)
    return Problem(game, game.codec().with_options(position, options.of(game)), options.of(game))
