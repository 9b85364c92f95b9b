"""Parses and checks the settings file, naming the line of any mistake."""

import difflib
import re
import tomllib
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gridsight.adviser.settings import advising_from
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.game import AnyGame
from gridsight.core.options import Effort, OptionField, option_fields
from gridsight.core.text import decode_text
from gridsight.core.users_code import is_users_player
from gridsight.core.validation import first_problem, model_of
from gridsight.service.games import MOST_JOBS, all_games

Values = dict[str, Any]

_STRICT = ConfigDict(strict=True, allow_inf_nan=False, protected_namespaces=())


class _General(BaseModel):
    """The settings that may stand at the top of the file, as well as under a game."""

    model_config = _STRICT

    effort: Effort = "normal"
    delay: float = Field(0, ge=0, le=3600)
    jobs: int = Field(1, ge=1, le=MOST_JOBS)
    quiet: bool = False
    headless: bool = False
    model: str = ""
    model_url: str = ""
    provider: str = ""
    ask_below: float = Field(0, ge=0, le=100)
    follow_model: bool = False
    model_image: bool = False
    model_timeout: float = Field(1, ge=1, le=3600)
    commentary: bool = False


def parse_settings(data: bytes) -> tuple[Values, dict[str, Values]]:
    """Gives the general settings, and those of each game that has a section."""
    text = re.sub(r"\r\n?", "\n", decode_text(data, "save it as UTF-8")) + "\n"
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = str(error).replace("end of document", f"line {len(text.splitlines()) - 1 or 1}")
        raise BadInput(f'this is not TOML: {place}; write lines such as effort = "max"') from None
    except (RecursionError, ValueError):
        raise BadInput("a value is nested too deep or is too long; shorten it") from None
    by_game = {
        name: _checked(text, document.pop(name), game)
        for name, game in all_games().items()
        if isinstance(document.get(name), dict)
    }
    return _checked(text, document, None), by_game


def _checked(text: str, values: Values, game: AnyGame | None) -> Values:
    checked: Values = {}
    for key, value in values.items():
        name = key.replace("-", "_")
        try:
            if name in checked:
                raise BadOption(name, "is set twice; remove one")
            _check(name, value, game)
        except ValidationError as error:
            cause = f"{' '.join(first_problem(error))}; correct it"
        except BadInput as error:
            cause = (
                f"{error.option} {error.problem}" if isinstance(error, BadOption) else str(error)
            )
        else:
            checked[name] = value
            continue
        raise BadInput(f"line {_line_of(text, key, game.name if game else None)}: {cause}")
    return checked


def _check(name: str, value: Any, game: AnyGame | None) -> None:
    if name in _General.model_fields:
        _General.model_validate({name: value})
        if name in ("model", "model_url", "provider"):
            advising_from({"model": "any", name: value})
    elif game and name in _settable(game):
        _model_of(game).model_validate({name: value})
        options = game.options(**{name: value})
        if name == "player" and not is_users_player(value):
            game.solver().create_player(options)
    else:
        raise _unknown(name, game)


def _settable(game: AnyGame) -> dict[str, OptionField]:
    fields = option_fields(game.options)
    return {name: field for name, field in fields.items() if field.option.in_settings}


@cache
def _model_of(game: AnyGame) -> type[BaseModel]:
    return model_of(_settable(game).values(), _STRICT)


def _unknown(name: str, section: AnyGame | None) -> BadInput:
    games = all_games()
    owners = [game.name for game in games.values() if name in _settable(game)]
    if owners and section:
        return BadOption(name, f"is not for {section.name}; remove it")
    if owners:
        return BadOption(name, f"belongs to one game; put it under [{'] or ['.join(owners)}]")
    known = [*_General.model_fields, *games]
    known += [each for game in games.values() for each in _settable(game)]
    close = difflib.get_close_matches(name[:40].lower(), known, 1)
    advice = f"did you mean {close[0]}?" if close else "remove it"
    return BadInput(f"no setting is called {name[:40]!r}; {advice}")


def _line_of(text: str, key: str, section: str | None) -> int:
    """Looks for the key after its section's name, since the parser gives no places."""

    def find(name: str, start: int) -> int:
        pattern = re.compile(rf"""^(?:[^#\n=]*[\s.\["'])?{re.escape(name)}["'\s]*[=.\]]""", re.M)
        return found.end() - 1 if (found := pattern.search(text, start)) else start

    return text.count("\n", 0, find(key, find(section, 0) if section else 0)) + 1
