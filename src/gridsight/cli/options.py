"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Effort(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    MAX = "max"


class FirstClick(StrEnum):
    SAFE = "safe"
    OPENING = "opening"


JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON, one object a line.")]
MinesOption = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The mine total, overriding what is read.")
]
EffortOption = Annotated[
    Effort, typer.Option(help="How hard to think. All three use the same solver for now.")
]
FirstClickOption = Annotated[
    FirstClick | None, typer.Option(help="Whether the first click is only safe, or opens an area.")
]
