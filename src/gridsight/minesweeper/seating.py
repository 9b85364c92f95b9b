"""Opens the table that `play` was asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from gridsight.core.control import Control
from gridsight.core.errors import BadInput, NoBoard
from gridsight.core.game import PlayOptions
from gridsight.core.table import Table
from gridsight.minesweeper import bundled
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.levels import Level, parse_level
from gridsight.minesweeper.position import FirstClick, Position
from gridsight.minesweeper.sight.reader import examine
from gridsight.minesweeper.solver.analysis import load_solver
from gridsight.minesweeper.tables.first_click import FirstClickLearner
from gridsight.minesweeper.tables.pixels import PixelTable
from gridsight.minesweeper.tables.simulated import SimulatedTable
from gridsight.screens.desktop import desktop_for_play
from gridsight.screens.guard import Guard
from gridsight.screens.targets import Target


@contextmanager
def open_table(options: PlayOptions, control: Control) -> Iterator[Table[Position]]:
    level = parse_level(options.level) if options.level is not None else None
    first_click = cast(FirstClick | None, options.first_click)
    if options.board:
        yield _simulated(options, first_click)
    elif options.desktop:
        with _on_desktop(options, level, control) as table:
            yield FirstClickLearner(table, first_click)
    else:
        if not (options.url or options.cdp):
            level, first_click = bundled.settings(options)
        with _in_page(options, level, control) as table:
            yield FirstClickLearner(table, first_click)


def _simulated(options: PlayOptions, first_click: FirstClick | None) -> Table[Position]:
    assert options.board
    board = parse_any(options.board)
    start = replace(board.position, first_click=first_click or board.position.first_click)
    if options.mines is not None and not board.layout:
        start = replace(start, mines=options.mines, mines_assumed=False)
    return SimulatedTable(start, options.seed, board.layout)


def _stated_total(options: PlayOptions, level: Level | None) -> int | None:
    return level.mines if level and options.mines is None else options.mines


@contextmanager
def _on_desktop(
    options: PlayOptions, level: Level | None, control: Control
) -> Iterator[Table[Position]]:
    target = Target(options.window, options.region)
    with desktop_for_play(target) as screen:
        load_solver()
        yield PixelTable(Guard(screen, control), target, _stated_total(options, level), level)


@contextmanager
def _in_page(
    options: PlayOptions, level: Level | None, control: Control
) -> Iterator[Table[Position]]:
    # Imported here, so that desktop play does not wait for Playwright to load.
    from gridsight.minesweeper.tables import pages
    from gridsight.minesweeper.tables.dom import DomTable
    from gridsight.vision.scrolling import scroll_to_board

    by_pixels = options.read == "pixels" or options.skin == "meadow"
    if options.read == "dom" and by_pixels:
        raise BadInput("the meadow skin is a canvas, which has no DOM to read; leave out --read")
    if by_pixels and level and min(level.width, level.height) < 5:
        raise BadInput("a board under 5 cells a side cannot be found by pixels; use --read dom")
    with pages.page_for(options) as page:
        page.prepare_for_play(options.headless)
        load_solver()
        guard, mines = Guard(page, control), _stated_total(options, level)
        if not by_pixels and (adapter := pages.adapter_for(page, control)):
            yield DomTable(page, guard, adapter, mines)
        elif options.read == "dom":
            raise NoBoard("no adapter knows this page's markup; use --read pixels, or add one")
        else:
            if options.url or options.cdp:
                scroll_to_board(page, control, examine)
            yield PixelTable(guard, Target(), mines, level)
