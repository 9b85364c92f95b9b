"""Opens the table that `play` was asked for."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import cast

from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.game import PlayOptions
from gridsight.core.table import Table
from gridsight.minesweeper import bundled
from gridsight.minesweeper.levels import LEVELS, Level, parse_level
from gridsight.minesweeper.position import FirstClick, Position
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.tables.first_click import FirstClickLearner
from gridsight.minesweeper.tables.pixels import PixelTable
from gridsight.screens.desktop import open_desktop
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target

_log = logging.getLogger(__name__)


@contextmanager
def open_table(options: PlayOptions, control: Control) -> Iterator[Table[Position]]:
    level = parse_level(options.level) if options.level is not None else None
    first_click = cast(FirstClick | None, options.first_click)
    if options.desktop:
        with _on_desktop(options, level, control) as table:
            yield FirstClickLearner(table, first_click)
    else:
        with _in_bundled_page(options, level or LEVELS["expert"], control) as table:
            yield FirstClickLearner(table, first_click or "safe")


@contextmanager
def _on_desktop(
    options: PlayOptions, level: Level | None, control: Control
) -> Iterator[Table[Position]]:
    target = Target(options.window, options.region)
    with closing(open_desktop()) as screen:
        # Report a wrong target before the wait for a compilation.
        target.area(screen)
        target.named_windows(screen)
        key = f", press {screen.stop_key}," if screen.stop_key else ""
        _log.info("To stop: press Ctrl-C%s or move the mouse once I have clicked.", key)
        load_solver()
        mines = level.mines if level and options.mines is None else options.mines
        size = (level.width, level.height) if level else None
        yield PixelTable(Guard(screen, control), target, mines, size)


@contextmanager
def _in_bundled_page(
    options: PlayOptions, level: Level, control: Control
) -> Iterator[Table[Position]]:
    # Imported here, so that desktop play does not wait for Playwright to load.
    from gridsight.minesweeper.tables.adapter import ADAPTERS, Adapter
    from gridsight.minesweeper.tables.dom import DomTable
    from gridsight.screens.browser import open_page

    if options.mines is not None:
        level = parse_level(f"{level.width}x{level.height}/{options.mines}")
    if options.read == "pixels" and min(level.width, level.height) < 5:
        raise BadInput("a board under 5 cells a side cannot be found by pixels; use --read dom")
    url = bundled.page_url(level, options.seed, cast(FirstClick, options.first_click or "safe"))
    load_solver()
    with open_page(url, options.headless, bundled.page_size(level)) as page:
        _log.info("To stop: press Ctrl-C%s.", "" if options.headless else " or close the browser")
        guard = Guard(page, control)
        if options.read == "pixels":
            yield PixelTable(guard, Target(), level.mines, (level.width, level.height))
        else:
            yield DomTable(
                page, guard, Adapter.load(ADAPTERS / "minesweeper.online.toml"), level.mines
            )
