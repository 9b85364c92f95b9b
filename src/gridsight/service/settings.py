"""The settings file: defaults for the commands and the dashboard, in TOML."""

import difflib
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gridsight.core.errors import BadInput
from gridsight.core.files import read_file
from gridsight.core.home import data_folder
from gridsight.core.text import decode_text
from gridsight.service.games import GAMES, MOST_JOBS, load_game

MAX_BYTES = 64 * 2**10

Values = dict[str, Any]
_Rule = tuple[Callable[[Any], bool], str]

_FLAG: _Rule = (lambda value: type(value) is bool, "true or false")
_TEXT: _Rule = (lambda value: type(value) is str, "text in quotes")


def _number(least: int, most: int, whole: bool = False) -> _Rule:
    kinds, noun = ((int,), "a whole number") if whole else ((int, float), "a number")
    return (
        lambda value: type(value) in kinds and least <= value <= most,
        f"{noun} from {least} to {most}",
    )


def _one_of(*choices: str) -> _Rule:
    return lambda value: value in choices, " or ".join(f'"{choice}"' for choice in choices)


_ANYWHERE = {
    "effort": _one_of("fast", "normal", "max"),
    "delay": _number(0, 3600),
    "jobs": _number(1, MOST_JOBS, whole=True),
    **dict.fromkeys(("quiet", "headless", "follow_model", "model_image", "commentary"), _FLAG),
    **dict.fromkeys(("model", "model_url", "provider"), _TEXT),
    "ask_below": _number(0, 100),
    "model_timeout": _number(1, 3600),
}
_OF_A_GAME = {"flags": _FLAG} | dict.fromkeys(
    ("level", "first_click", "skin", "rules", "player"), _TEXT
)


@dataclass(frozen=True)
class Settings:
    general: Values = field(default_factory=dict)
    by_game: dict[str, Values] = field(default_factory=dict)

    def for_game(self, game: str) -> Values:
        return self.general | self.by_game.get(game, {})


def settings_path() -> Path:
    return Path(os.environ.get("GRIDSIGHT_SETTINGS") or data_folder() / "settings.toml")


def load_settings() -> Settings:
    path = settings_path()
    if not (os.environ.get("GRIDSIGHT_SETTINGS") or os.path.isfile(path)):  # noqa: PTH113
        return Settings()
    try:
        return parse_settings(read_file(str(path), MAX_BYTES).data)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def parse_settings(data: bytes) -> Settings:
    text = re.sub(r"\r\n?", "\n", decode_text(data, "save it as UTF-8")) + "\n"
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = str(error).replace("end of document", f"line {len(text.splitlines()) - 1 or 1}")
        raise BadInput(f'this is not TOML: {place}; write lines such as effort = "max"') from None
    except (RecursionError, ValueError):
        raise BadInput("a value is nested too deep or is too long; shorten it") from None
    sections = {name: document.pop(name) for name in GAMES if type(document.get(name)) is dict}
    by_game = {game: _checked(text, values, game) for game, values in sections.items()}
    return Settings(_checked(text, document, None), by_game)


def _checked(text: str, values: Values, game: str | None) -> Values:
    checked: Values = {}
    for key, value in values.items():
        name = key.replace("-", "_")
        try:
            if name in checked:
                raise BadInput(f"{name} is set twice; remove one")
            _check(name, value, game)
        except BadInput as error:
            raise BadInput(f"line {_line_of(text, key, game)}: {error}") from None
        checked[name] = value
    return checked


def _check(name: str, value: object, game: str | None) -> None:
    rules = _ANYWHERE | _OF_A_GAME
    if name not in rules:
        close = difflib.get_close_matches(name[:40].lower(), [*rules, *GAMES], 1)
        mend = f"did you mean {close[0]}?" if close else "remove it"
        raise BadInput(f"no setting is called {name[:40]!r}; {mend}")
    fits, wanted = rules[name]
    if not fits(value):
        raise BadInput(f"{name} must be {wanted}; correct it")
    if name in _OF_A_GAME:
        if game is None:
            raise BadInput(f"{name} belongs to one game; put it under [{'] or ['.join(GAMES)}]")
        _check_with_the_game(game, name, value)
    elif name in ("model", "model_url", "provider"):
        from gridsight.adviser.settings import advising_from

        advising_from({"model": "any", name: value})


def _check_with_the_game(game: str, name: str, value: Any) -> None:
    from gridsight.core.series import Series

    choices = load_game(game).choices()
    if name not in choices:
        raise BadInput(f"{name} is not for {game}; remove it")
    if name == "level" or (name == "player" and ":" not in value):
        load_game(game).simulator(Series(game, **{name: value}))
    elif name in ("first_click", "skin", "rules") and value not in choices[name]:
        raise BadInput(f"{name} must be {_one_of(*choices[name])[1]}; correct it")


def _line_of(text: str, key: str, game: str | None) -> int:
    """The parser gives no places, so the key is looked for, after its section's name."""

    def find(name: str, start: int) -> int:
        pattern = re.compile(rf"""^(?:[^#\n=]*[\s.\["'])?{re.escape(name)}["'\s]*[=.\]]""", re.M)
        return found.end() - 1 if (found := pattern.search(text, start)) else start

    return text.count("\n", 0, find(key, find(game, 0) if game else 0)) + 1
