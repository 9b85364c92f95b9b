"""Words errors and notices for the page, which has fields where the terminal has flags."""

import re

from gridsight.core.errors import BadOption, NoBoard
from gridsight.core.options import option_fields
from gridsight.core.text import sentence
from gridsight.service.games import all_games

_FIELDS = {
    "model": "Model",
    "model_url": "Server",
    "ask_below": "Ask under",
    "model_timeout": "Wait",
    "model_image": "Send a picture too",
    "commentary": "Comment on each game",
    "games": "Games",
    "seed": "Seed",
    "window": "A window",
    "region": "Part of my desktop",
    "url": "A web page",
    "cdp": "A running browser's tab",
    "overlay": "Draw on the game",
}
_BROWSERS_FLAGS = ("remote_debugging_port", "user_data_dir")
_PHRASES = {
    "press Ctrl-C": "press Stop",
    ", or move the mouse once I have clicked.": ". Moving the mouse pauses.",
    "`gridsight play minesweeper`": "“The bundled game”",
    "`gridsight history`": "the History tab",
    " and --headless": "",
    " or --seconds": "",
}
# What a person typed, and a window's title, come in quotes and are left as they are.
_QUOTED_OR_FLAG = re.compile(r"(?<!\w)'[^']*'|(?<![\w-])--([a-z][a-z-]*)")


def error_text(error: Exception) -> str:
    """Words an error as a sentence that calls an option by its label, and not by its flag."""
    text = str(error)
    if isinstance(error, BadOption):
        text = f"{_label_of(error.option) or error.option.replace('_', ' ')} {error.problem}"
    elif isinstance(error, NoBoard) and error.refusal and error.tentative:
        # The page shows the reading, to be corrected there.
        text = error.refusal.problem
    return sentence(for_the_page(text.encode(errors="replace").decode()))


def for_the_page(message: str) -> str:
    """Names fields in place of flags, and leaves out remedies that only a terminal offers."""
    for phrase, ours in _PHRASES.items():
        message = message.replace(phrase, ours)
    problem, *remedies = message.split("; ")
    offered = (", or ".join(filter(_is_offered, each.split(", or "))) for each in remedies)
    return _QUOTED_OR_FLAG.sub(_field_named, "; ".join([problem, *filter(None, offered)]))


def _flag_in(found: re.Match[str]) -> str | None:
    name = (found[1] or "").replace("-", "_")
    return name if name and name not in _BROWSERS_FLAGS else None


def _is_offered(remedy: str) -> bool:
    flags = filter(None, map(_flag_in, _QUOTED_OR_FLAG.finditer(remedy)))
    return "`gridsight " not in remedy and all(map(_label_of, flags))


def _field_named(found: re.Match[str]) -> str:
    label = _label_of(_flag_in(found) or "")
    return f"“{label}”" if label else found[0]


def _label_of(name: str) -> str | None:
    for game in all_games().values():
        if field := option_fields(game.options).get(name):
            return field.option.label
    return _FIELDS.get(name)
