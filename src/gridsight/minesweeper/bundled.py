"""The address and the size of the bundled game's page."""

from pathlib import Path
from urllib.parse import urlencode

from gridsight.minesweeper.levels import Level
from gridsight.minesweeper.position import FirstClick

PAGE = Path(__file__).with_name("web") / "index.html"

_TILE = 24
_AROUND_THE_BOARD = (64, 240)
_NARROWEST = 480


def page_url(level: Level, seed: int | None = None, first_click: FirstClick = "safe") -> str:
    query = {**level._asdict(), "first-click": first_click, "seed": "" if seed is None else seed}
    return f"{PAGE.as_uri()}?{urlencode(query)}"


def page_size(level: Level) -> tuple[int, int]:
    width = max(level.width * _TILE + _AROUND_THE_BOARD[0], _NARROWEST)
    return width, level.height * _TILE + _AROUND_THE_BOARD[1]
