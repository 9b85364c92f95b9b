"""Sets up the kernels' memory for a rule set and a size."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from gridsight.match3.rules import Rules
from gridsight.match3.search.cells import SIDES, SMALL_SIDE, Side
from gridsight.match3.search.efforts import Effort
from gridsight.match3.search.state import Engine, Scoring

VALUES_FILE = Path(__file__).with_name("values.json")


@cache
def _learned() -> dict[str, dict[str, Any]]:
    return dict(json.loads(VALUES_FILE.read_text("utf-8")))


def new_engine(rules: Rules, effort: Effort) -> Engine:
    """Makes an engine, with an empty 8×8 board of seven kinds."""
    engine = Engine.zeroed()
    engine.width, engine.height, engine.kinds, engine.multiplier = SMALL_SIDE, SMALL_SIDE, 7, 1
    parts = (
        (engine.scoring, {name: getattr(rules, name) for name in Scoring.layout.names or ()}),
        (engine.values, _learned().get(rules.name, {})),
        (engine.budget, asdict(effort)),
    )
    for part, fields in parts:
        for name, value in fields.items():
            setattr(part, name, value)
    return engine


def side_of(engine: Engine) -> Side:
    longest = max(engine.width, engine.height)
    return next(side for side in SIDES if side >= longest)
