"""Match-3's `GameSpec`. Each part is imported only by the commands that need it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gridsight.core import game
from gridsight.core.reasons import Wording
from gridsight.match3.options import Options

if TYPE_CHECKING:
    from gridsight.core.clues import Clues
    from gridsight.match3.answer import Answer
    from gridsight.match3.position import Position


def _codec() -> game.Codec[Position, Answer, Options]:
    from gridsight.match3 import formats

    return formats


def _solver() -> game.Solver[Position, Answer, Options]:
    from gridsight.match3 import players

    return players


def _terminal() -> game.Terminal[Position, Answer, Options]:
    from gridsight.match3 import terminal

    return terminal


def _wording() -> Wording:
    from gridsight.match3.wording import WORDING

    return WORDING


def _simulation() -> game.Simulation:
    from gridsight.match3 import simulator

    return simulator


def _painter() -> game.Painter[Position, Answer]:
    from gridsight.match3 import picture

    return picture


def _reader() -> game.Reader[Position, Answer, Options]:
    from gridsight.match3.sight import reports

    return reports


def _on_screen() -> game.OnScreen[Position, Options]:
    from gridsight.match3 import on_screen

    return on_screen


def _clues() -> Clues[Position, Answer]:
    from gridsight.match3 import clues

    return clues


SPEC: game.GameSpec[Position, Answer, Options] = game.GameSpec(
    name="match3",
    title="match-3",
    scored=True,
    typed_example="GRBY\nRGRR\nBYPW",
    options=Options,
    codec=_codec,
    solver=_solver,
    terminal=_terminal,
    wording=_wording,
    simulation=_simulation,
    painter=_painter,
    reader=_reader,
    on_screen=_on_screen,
    clues=_clues,
    board_script=Path(__file__).with_name("dashboard.js"),
)
