"""Describes each game's options to the page, which builds its forms from them."""

from gridsight.core.game import AnyGame, Json
from gridsight.core.options import OptionField, option_fields
from gridsight.core.places import DEALT_BY_US, PLACES
from gridsight.service.settings import Settings


def game_json(game: AnyGame, settings: Settings) -> Json:
    options = [_option_json(game, field) for field in option_fields(game.options).values()]
    return {
        "title": game.title,
        "options": options,
        "choices": {option["name"]: option["usual"] for option in options},
        "defaults": settings.for_game(game.name),
        "scored": game.scored,
        "advisable": game.advice is not None,
        "coached": game.coach is not None,
        "teachable": game.teacher is not None,
        "bench_games": game.bench_games,
        "typed_example": game.typed_example,
        "script": game.board_script and f"/games/{game.name}.js",
    }


def _option_json(game: AnyGame, field: OptionField) -> Json:
    option = field.option
    usual = game.solver().player_names() if field.name == "player" else option.usual
    places = DEALT_BY_US if option.deals else option.places
    return {
        "name": field.name,
        "label": option.label,
        "type": {bool: "checkbox", int: "number", str: "text"}[field.kind],
        "default": field.default,
        "usual": usual or field.choices,
        "example": option.example,
        "inferred": option.inferred,
        "prominent": option.prominent,
        "commands": option.commands,
        "places": [name for name, kind in PLACES.items() if kind in places],
    }
