"""Why a grid in a picture is not taken for a board, as data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from gridsight.core.geometry import Cell, cell_name


class Fault(StrEnum):
    CUT_OFF = "cut-off"
    EDGE_COVERED = "edge-covered"
    COVERED = "covered"
    UNNAMED_TILES = "unnamed-tiles"
    MAY_BE_LOST = "may-be-lost"
    IMPOSSIBLE = "impossible"
    PAUSED = "paused"
    ENDED = "ended"
    UNLIKELY = "unlikely"
    OTHER_GAME = "other-game"
    WRONG_TOTAL = "wrong-total"


_SHOW_IT_ALL, _DOCTOR = "show the whole board", "see `gridsight doctor`"
# For each fault, the problem and what a person at a terminal can do about it.
_WORDS = {
    Fault.CUT_OFF: ("is cut off at the {side} edge", _SHOW_IT_ALL),
    Fault.EDGE_COVERED: ("is partly covered at its {side}", _SHOW_IT_ALL),
    Fault.COVERED: ("is partly covered around {cell}", _SHOW_IT_ALL),
    Fault.UNNAMED_TILES: ("has {count} tiles that I cannot name", _DOCTOR),
    Fault.MAY_BE_LOST: ("may show a mine, so I cannot tell whether it is lost", _DOCTOR),
    Fault.IMPOSSIBLE: (
        "is covered, cut off or misread: no layout of mines fits the {sign} at {cell}",
        f"{_SHOW_IT_ALL}, or {_DOCTOR}",
    ),
    Fault.PAUSED: ("is paused", "resume the game"),
    Fault.ENDED: ("shows the end of a game", "start a new one"),
    Fault.UNLIKELY: ("does not look like {game}", f"if it is, give --{{option}} or {_DOCTOR}"),
    Fault.OTHER_GAME: ("does not look like {game} ({why})", ""),
    Fault.WRONG_TOTAL: ("fits no layout of {count} mines", "correct --{option}"),
}


@dataclass(frozen=True)
class Refusal:
    fault: Fault
    cell: Cell | None = None
    """Where the fault shows, if it shows in one place."""
    facts: Mapping[str, int | str] = field(default_factory=dict, hash=False)
    subject: str = "the board"

    @property
    def problem(self) -> str:
        """Words the fault alone, for a page that has its own way to correct it."""
        return self._filled(f"{{subject}} {_WORDS[self.fault][0]}")

    def __str__(self) -> str:
        return "; ".join(filter(None, (self.problem, self._filled(_WORDS[self.fault][1]))))

    def _filled(self, template: str) -> str:
        cell = self.cell and cell_name(self.cell)
        return template.format(subject=self.subject, cell=cell, **self.facts)
