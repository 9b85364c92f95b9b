"""Minesweeper as the command line sees it. Each command imports only what it needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridsight.core.control import Control
from gridsight.core.errors import NoBoard
from gridsight.core.files import File
from gridsight.core.game import PlayOptions, Report, SolveOptions, refuse_options
from gridsight.core.geometry import Box
from gridsight.core.player import Layers, Player
from gridsight.core.screen import Image
from gridsight.core.series import Series, Simulator
from gridsight.core.table import Table
from gridsight.minesweeper import bundled, formats, terminal
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.answer import solve


class Minesweeper:
    scored, bench_games = False, 10_000

    def read(self, image: Image, options: SolveOptions) -> Report:
        from gridsight.minesweeper.sight.diagnosis import draw_best
        from gridsight.minesweeper.sight.reader import examine, only_board

        candidates = examine(image, options.mines)
        try:
            board = only_board(candidates)
        except NoBoard as refusal:
            refusal.picture = lambda: draw_best(image, candidates)
            raise
        return Report(
            formats.position_to_json(board.position) | {"box": list(board.lattice.box)},
            lambda: terminal.show_position(board.position),
            lambda: draw_best(image, candidates),
        )

    def solve(
        self, source: Mapping[str, Any] | File, options: SolveOptions, image: Image | None = None
    ) -> Report:
        if isinstance(source, File):
            position = formats.parse_any(source).position
        else:
            position = formats.position_from_json(source)
        stated: dict[str, Any] = {"mines": options.mines, "first_click": options.first_click}
        if overrides := {key: value for key, value in stated.items() if value is not None}:
            position = replace(position, **overrides)
        answer = solve(position, options.effort)

        def picture() -> Image:
            from gridsight.minesweeper.picture import draw_answer
            from gridsight.vision.lattice import Lattice

            if image is None or isinstance(source, File):
                return draw_answer(position, answer, None)
            lattice = Lattice.even(Box(*source["box"]), position.width, position.height)
            return draw_answer(position, answer, (image, lattice))

        return Report(
            formats.answer_to_json(answer, options.probabilities),
            lambda: terminal.show_answer(position, answer, options.probabilities),
            picture,
        )

    def diagnose(self, image: Image, path: str) -> Report:
        from gridsight.minesweeper.sight.diagnosis import draw_best, explain
        from gridsight.minesweeper.sight.reader import examine

        candidates = examine(image)
        lines = explain(image, candidates, path)
        return Report(
            {"ok": any(not candidate.refusal for candidate in candidates), "findings": lines},
            lambda: "\n".join(lines),
            lambda: draw_best(image, candidates),
        )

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
        from gridsight.minesweeper.players import SOLVER, player_named

        refuse_options(options, "Minesweeper", "rules")
        return Layers(player_named(options.player or SOLVER, options.effort, options.flags))

    def simulator(self, series: Series) -> Simulator:
        from gridsight.minesweeper.simulator import simulator_for

        refuse_options(series, "Minesweeper", "rules")
        return simulator_for(series)

    def page_url(self) -> str:
        return bundled.PAGE.as_uri()
