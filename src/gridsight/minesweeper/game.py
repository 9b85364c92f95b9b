"""Minesweeper's `GameSpec`. Each part is imported only by the commands that need it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gridsight.core import game
from gridsight.core.reasons import Wording
from gridsight.minesweeper.options import Options

if TYPE_CHECKING:
    from gridsight.core.clues import Clues
    from gridsight.core.coach import Coach
    from gridsight.minesweeper.coach.record import Record
    from gridsight.minesweeper.position import Position
    from gridsight.minesweeper.solver.answer import Answer


def _codec() -> game.Codec[Position, Answer, Options]:
    from gridsight.minesweeper import formats

    return formats


def _solver() -> game.Solver[Position, Answer, Options]:
    from gridsight.minesweeper import players

    return players


def _terminal() -> game.Terminal[Position, Answer, Options]:
    from gridsight.minesweeper import terminal

    return terminal


def _wording() -> Wording:
    from gridsight.minesweeper.solver.explanations.wording import WORDING

    return WORDING


def _simulation() -> game.Simulation:
    from gridsight.minesweeper import simulator

    return simulator


def _board_files() -> game.BoardFiles[Position, Options]:
    from gridsight.minesweeper.tables import simulated

    return simulated


def _painter() -> game.Painter[Position, Answer]:
    from gridsight.minesweeper import picture

    return picture


def _reader() -> game.Reader[Position, Answer, Options]:
    from gridsight.minesweeper.sight import reports

    return reports


def _teacher() -> game.Teacher:
    from gridsight.minesweeper.sight import teaching

    return teaching


def _on_screen() -> game.OnScreen[Position, Options]:
    from gridsight.minesweeper import on_screen

    return on_screen


def _advice() -> game.Advice[Position]:
    from gridsight.minesweeper import advice

    return advice


def _guess_values() -> game.GuessValues[Position, Options]:
    from gridsight.minesweeper import guess_values

    return guess_values


def _coach() -> Coach[Position, Options, Record]:
    from gridsight.minesweeper.coach import lessons

    return lessons


def _clues() -> Clues[Position, Answer]:
    from gridsight.minesweeper import clues

    return clues


SPEC: game.GameSpec[Position, Answer, Options] = game.GameSpec(
    name="minesweeper",
    title="Minesweeper",
    bench_games=10_000,
    typed_example="mines: 2\n001F.\n0012.\n0001.",
    options=Options,
    codec=_codec,
    solver=_solver,
    terminal=_terminal,
    wording=_wording,
    simulation=_simulation,
    board_files=_board_files,
    painter=_painter,
    reader=_reader,
    teacher=_teacher,
    on_screen=_on_screen,
    advice=_advice,
    guess_values=_guess_values,
    coach=_coach,
    clues=_clues,
    board_script=Path(__file__).with_name("dashboard.js"),
)
