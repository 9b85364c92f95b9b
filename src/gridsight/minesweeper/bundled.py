"""The address and the size of the bundled game's page."""

from pathlib import Path
from typing import cast
from urllib.parse import urlencode

from gridsight.core.errors import BadInput
from gridsight.core.game import PlayOptions
from gridsight.minesweeper.levels import LEVELS, Level, parse_level
from gridsight.minesweeper.position import FirstClick

PAGE = Path(__file__).with_name("web") / "index.html"

# Each skin's page, its usual level, and its rule for the first click.
_SKINS: dict[str, tuple[str, Level, FirstClick]] = {
    "classic": ("index.html", LEVELS["expert"], "safe"),
    "meadow": ("meadow.html", Level(24, 20, 99), "opening"),
}
_BESIDE_THE_BOARD = 64
_NARROWEST = 480


def settings(options: PlayOptions) -> tuple[Level, FirstClick]:
    if (skin := options.skin or "classic") not in _SKINS:
        raise BadInput(f"no skin is called {skin[:40]!r}; use {' or '.join(_SKINS)}")
    _, level, first_click = _SKINS[skin]
    level = level if options.level is None else parse_level(options.level)
    if options.mines is not None:
        level = parse_level(f"{level.width}x{level.height}/{options.mines}")
    if options.no_guess:
        return level, "opening"
    return level, cast(FirstClick, options.first_click or first_click)


def page_url(options: PlayOptions) -> str:
    level, first_click = settings(options)
    seed = "" if options.seed is None else options.seed
    query = urlencode({**level._asdict(), "first-click": first_click, "seed": seed})
    query += "&no-guess" * options.no_guess
    return f"{PAGE.with_name(_SKINS[options.skin or 'classic'][0]).as_uri()}?{query}"


def page_size(options: PlayOptions) -> tuple[int, int]:
    level, _ = settings(options)
    tile, above_and_below = 24, 310
    if options.skin == "meadow":
        # As meadow.js sizes its tiles.
        tile = 45 if level.width <= 10 else 30 if level.width <= 18 else 25
        above_and_below = 160
    width = max(level.width * tile + _BESIDE_THE_BOARD, _NARROWEST)
    return width, level.height * tile + above_and_below
