"""Minesweeper as the command line sees it. Each command imports only what it needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridsight.core.advice import SOLVER, Question, Trial
from gridsight.core.control import Control
from gridsight.core.files import File
from gridsight.core.game import PlayOptions, Report, SolveOptions, refuse_options
from gridsight.core.geometry import Box, Cell
from gridsight.core.player import Move, Player
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.core.series import Series, Simulator
from gridsight.core.table import Table
from gridsight.minesweeper import formats, terminal
from gridsight.minesweeper.levels import LEVELS
from gridsight.minesweeper.moves import OPEN
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.answer import solve


class Minesweeper:
    scored, bench_games = False, 10_000

    def read(self, screenshot: Screenshot, options: SolveOptions) -> Report:
        from gridsight.minesweeper.sight.reports import read

        return read(screenshot, options.mines)

    def choices(self) -> dict[str, Sequence[str]]:
        from gridsight.minesweeper.players import NAMES

        return {
            "level": list(reversed(LEVELS)),
            "first_click": ("safe", "opening"),
            "skin": ("classic", "meadow"),
            "player": NAMES,
            "flags": (),
        }

    def to_json(self, position: Position) -> dict[str, Any]:
        return formats.position_to_json(position)

    def parse(self, source: Mapping[str, Any] | File, options: SolveOptions) -> Position:
        if isinstance(source, File):
            position = formats.parse_any(source).position
        else:
            position = formats.position_from_json(source)
        stated: dict[str, Any] = {"mines": options.mines, "first_click": options.first_click}
        overrides = {key: value for key, value in stated.items() if value is not None}
        if options.mines is not None:
            overrides["mines_assumed"] = False
        return replace(position, **overrides) if overrides else position

    def draw(self, position: Position, move: Move | None) -> Image:
        from gridsight.minesweeper.picture import draw_answer, draw_position

        if move is None:
            return draw_position(position)
        answer = replace(solve(position, "fast"), best=move.cells[0], reason=move.reason)
        return draw_answer(position, answer, None, move.action.capitalize())

    def solve(
        self, source: Mapping[str, Any] | File, options: SolveOptions, image: Image | None = None
    ) -> Report:
        position = self.parse(source, options)
        answer = solve(position, options.effort)
        # A file in any format but JSON does not tell its sender what size was read.
        size = (
            {"width": position.width, "height": position.height} if isinstance(source, File) else {}
        )

        def picture() -> Image:
            from gridsight.minesweeper.picture import draw_answer
            from gridsight.vision.lattice import Lattice

            if image is None or isinstance(source, File):
                return draw_answer(position, answer, None)
            lattice = Lattice.even(Box(*source["box"]), position.width, position.height)
            return draw_answer(position, answer, (image, lattice))

        return Report(
            formats.answer_to_json(answer, options.probabilities) | size,
            lambda: terminal.show_answer(position, answer, options.probabilities),
            picture,
        )

    def diagnose(self, image: Image, path: str) -> Report:
        from gridsight.minesweeper.sight.reports import diagnose

        return diagnose(image, path)

    def teach(self, image: Image, corrections: Sequence[str], name: str) -> Path:
        from gridsight.minesweeper.sight.teaching import parse_corrections, teach

        return teach(image, parse_corrections(corrections), name)

    def open_table(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Table[Position]]:
        from gridsight.minesweeper.seating import open_table

        return open_table(options, control)

    @contextmanager
    def watch(self, options: PlayOptions, control: Control) -> Iterator[Iterator[Report]]:
        from gridsight.minesweeper.hints import Onlooker, open_screen

        refuse_options(options, "Minesweeper", "rules")
        with open_screen(options) as screen:
            yield Onlooker(screen, options, control).reports()

    def player(self, options: PlayOptions) -> Player[Position]:
        from gridsight.minesweeper.players import player_named

        refuse_options(options, "Minesweeper", "rules")
        return player_named(options.player or SOLVER, options.effort, options.flags)

    def simulator(self, series: Series) -> Simulator:
        from gridsight.minesweeper.simulator import simulator_for

        refuse_options(series, "Minesweeper", "rules")
        return simulator_for(series)

    def site_warnings(self) -> dict[str, str]:
        from gridsight.minesweeper.tables.adapter import load_adapters

        return {site: text for each in load_adapters() for site, text in each.warnings.items()}

    def question(self, position: Position, guess: Cell) -> Question | None:
        from gridsight.minesweeper.advice.prompt import question_about

        return question_about(position, guess)

    def guess(self, position: Position, cell: Cell, reason: str) -> Move:
        from gridsight.minesweeper.player import move_on

        return move_on(position, cell, OPEN, reason, guess=True)

    def trials(self) -> Sequence[Trial]:
        from gridsight.minesweeper.advice.trials import load_trials

        return load_trials()
