"""The address and the size of the bundled game's page."""

import random
from pathlib import Path
from urllib.parse import urlencode

from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.game import BundledPage
from gridsight.core.places import Bundled
from gridsight.minesweeper.levels import LEVELS, Level, parse_level
from gridsight.minesweeper.options import Options
from gridsight.minesweeper.position import DIGITS, FLAG, SIGNS, FirstClick

PAGE = Path(__file__).with_name("web") / "index.html"

# Each skin's page, its usual level, and its rule for the first click.
_SKINS: dict[str, tuple[str, Level, FirstClick]] = {
    "classic": ("index.html", LEVELS["expert"], "safe"),
    "meadow": ("meadow.html", Level(24, 20, 99), "opening"),
}
_BESIDE_THE_BOARD = 64
_NARROWEST = 480


def bundled_rules(options: Options) -> tuple[Level, FirstClick]:
    """Gives the level and the rule for the first click: those asked for, or the skin's own."""
    _, level, first_click = _SKINS[options.skin or "classic"]
    level = level if options.level is None else parse_level(options.level)
    if options.mines is not None:
        level = parse_level(f"{level.width}x{level.height}/{options.mines}")
    return level, "opening" if options.no_guess else options.first_click or first_click


def bundled_page(place: Bundled, options: Options) -> BundledPage:
    level, first_click = bundled_rules(options)
    dealt: dict[str, str] = {}
    if place.board:
        level, first_click, dealt = _board_to_deal(place.board, place.seed, options)
    seed = "" if place.seed is None else place.seed
    query = urlencode({**level._asdict(), "first-click": first_click, "seed": seed, **dealt})
    if options.no_guess:
        query += "&no-guess"
    page = PAGE.with_name(_SKINS[options.skin or "classic"][0])
    return BundledPage(f"{page.as_uri()}?{query}", _page_size(level, options))


def _board_to_deal(
    file: File, seed: int | None, options: Options
) -> tuple[Level, FirstClick, dict[str, str]]:
    """Gives a file's size and rule, and its cells as the page's `board` setting lists them.

    A position with no layout gets one that fits it; a fresh one is left to the page to deal.
    """
    # Imported here, since they load the solver.
    from gridsight.minesweeper.formats import parse_any, with_options
    from gridsight.minesweeper.solver.kernels.dealing import deal_layout

    board = parse_any(file)
    position = board.position if board.layout else with_options(board.position, options)
    if position.state != "playing":
        raise BadInput(f"this game is already {position.state}; give one that is not over")
    layout = board.layout
    if layout is None and (position.count(DIGITS) or position.mines is None):
        layout = deal_layout(position, random.Random(seed))
    mines = position.mines if layout is None else len(layout)
    level = parse_level(f"{position.width}x{position.height}/{mines}")
    if not level.mines:
        raise BadInput("this board has no mines; give one that has")
    if layout is None:
        return level, position.first_click, {}
    letters = (_letter(position[cell], cell in layout) for cell in position.cells(SIGNS))
    return level, position.first_click, {"board": "".join(letters)}


def _letter(sign: str, is_mine: bool) -> str:
    letter = "o" if sign in DIGITS else "m" if is_mine else "h"
    return letter.upper() if sign == FLAG else letter


def _page_size(level: Level, options: Options) -> tuple[int, int]:
    tile, above_and_below = 24, 310
    if options.skin == "meadow":
        # As meadow.js sizes its tiles.
        tile = 45 if level.width <= 10 else 30 if level.width <= 18 else 25
        above_and_below = 160
    width = max(level.width * tile + _BESIDE_THE_BOARD, _NARROWEST)
    return width, level.height * tile + above_and_below
