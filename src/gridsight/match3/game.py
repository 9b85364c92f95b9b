"""Match-3 as the command line sees it. Each command imports only what it needs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from gridsight.core.advice import SOLVER
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.files import File
from gridsight.core.game import PlayOptions, Report, SolveOptions
from gridsight.core.geometry import Box
from gridsight.core.player import Move, Player
from gridsight.core.screen import Image
from gridsight.core.screenshot import Screenshot
from gridsight.core.series import Series, Simulator
from gridsight.core.table import Table
from gridsight.match3 import formats, terminal
from gridsight.match3.answer import GREEDY, solve
from gridsight.match3.players import player_named
from gridsight.match3.position import Position
from gridsight.match3.rules import NAMES
from gridsight.match3.simulator import simulator_for


class Match3:
    scored, bench_games = True, 100

    def read(self, screenshot: Screenshot, options: SolveOptions) -> Report:
        from gridsight.match3.sight.reports import read

        return read(screenshot, options.rules)

    def choices(self) -> dict[str, Sequence[str]]:
        levels = ("8x8/7", "6x6/5", "10x10/7", "12x12/7")
        return {"level": levels, "rules": NAMES, "player": (SOLVER, GREEDY)}

    def to_json(self, position: Position) -> dict[str, Any]:
        return formats.position_to_json(position)

    def parse(self, source: Mapping[str, Any] | File, options: SolveOptions) -> Position:
        if isinstance(source, File):
            return _under(formats.parse_file(source), options)
        return _under(formats.position_from_json(source), options)

    def draw(self, position: Position, move: Move | None) -> Image:
        from gridsight.match3.picture import draw

        if move is None:
            return draw(position, "", None, None)
        return draw(position, move.reason, (move.cells[0], move.cells[1]), None)

    def solve(
        self, source: Mapping[str, Any] | File, options: SolveOptions, image: Image | None = None
    ) -> Report:
        position = self.parse(source, options)
        answer = solve(position, options.effort)

        def picture() -> Image:
            from gridsight.match3.picture import draw

            shot = (
                None if image is None or isinstance(source, File) else (image, Box(*source["box"]))
            )
            return draw(position, terminal.show_hint(answer).plain, answer.best, shot)

        return Report(
            formats.answer_to_json(answer), lambda: terminal.show_answer(position, answer), picture
        )

    def diagnose(self, image: Image, path: str) -> Report:
        from gridsight.match3.sight.reports import diagnose

        return diagnose(image)

    def teach(self, image: Image, corrections: Sequence[str], name: str) -> Path:
        raise BadInput("match-3 has no profiles, since it learns the gems from each board")

    def open_table(
        self, options: PlayOptions, control: Control
    ) -> AbstractContextManager[Table[Position]]:
        from gridsight.match3.seating import open_table

        return open_table(options, control)

    @contextmanager
    def watch(self, options: PlayOptions, control: Control) -> Iterator[Iterator[Report]]:
        from gridsight.match3.hints import Onlooker, open_screen
        from gridsight.match3.seating import stated_rules
        from gridsight.screens.targets import Target

        rules, target = stated_rules(options), Target(options.window, options.region)
        with open_screen(options) as screen:
            yield Onlooker(screen, target, rules, control).reports()

    def player(self, options: PlayOptions) -> Player[Position]:
        return player_named(options.player or SOLVER, options.effort)

    def simulator(self, series: Series) -> Simulator:
        return simulator_for(series)

    def site_warnings(self) -> dict[str, str]:
        return {}


def _under(position: Position, options: SolveOptions) -> Position:
    return position if options.rules is None else replace(position, rules=options.rules)
