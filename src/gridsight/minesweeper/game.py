"""Minesweeper as the command line sees it. Each command imports only what it needs."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from gridsight.core.control import Control
from gridsight.core.game import PlayOptions, Report, SolveOptions
from gridsight.core.player import Layers, Player
from gridsight.core.screen import Image
from gridsight.core.table import Table
from gridsight.minesweeper import bundled, formats, terminal
from gridsight.minesweeper.position import Position
from gridsight.minesweeper.solver.answer import solve


class Minesweeper:
    def read(self, image: Image, mines: int | None) -> Report:
        from gridsight.minesweeper.sight.reader import read_screenshot

        sighting = read_screenshot(image, mines)
        data = formats.position_to_json(sighting.position) | {"box": sighting.lattice.box}
        return Report(data, lambda: terminal.show_position(sighting.position))

    def solve(self, source: Mapping[str, Any] | str, options: SolveOptions) -> Report:
        if isinstance(source, str):
            position = formats.position_from_text(source)
        else:
            position = formats.position_from_json(source)
        stated: dict[str, Any] = {"mines": options.mines, "first_click": options.first_click}
        if overrides := {key: value for key, value in stated.items() if value is not None}:
            position = replace(position, **overrides)
        answer = solve(position)
        return Report(
            formats.answer_to_json(answer, options.probabilities),
            lambda: terminal.show_answer(position, answer, options.probabilities),
        )

    def open_table(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Table[Position]]:
        from gridsight.minesweeper.seating import open_table

        return open_table(options, control)

    def player(self, options: PlayOptions) -> Player[Position]:
        from gridsight.minesweeper.player import SolverPlayer

        return Layers(SolverPlayer(options.flags))

    def page_url(self) -> str:
        return bundled.PAGE.as_uri()
