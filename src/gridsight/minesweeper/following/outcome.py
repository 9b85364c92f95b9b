"""The one place that says how a game of Minesweeper on a screen has ended."""

from dataclasses import dataclass

from gridsight.core.table import Result
from gridsight.screens.following.meanings import Said


@dataclass(frozen=True)
class Evidence:
    said: Said | None = None
    cleared: bool = False
    """Every safe cell shows its number, and so does each cell that we opened."""
    mine_shown: bool = False
    """A cell that we opened shows a mine, or the mines are shown while safe cells are left."""
    guess_ended_it: bool = False
    """The game ended at a guess, whose cell shows no number."""


def result_of(evidence: Evidence) -> Result:
    """Gives `unknown` where the board and the game's words disagree, or neither says."""
    if evidence.mine_shown:
        return Result.UNKNOWN if evidence.said is Said.WON else Result.LOST
    if evidence.cleared:
        return Result.UNKNOWN if evidence.said is Said.LOST else Result.WON
    if evidence.said is Said.WON:
        return Result.WON
    if evidence.said is Said.LOST or evidence.guess_ended_it:
        return Result.LOST
    return Result.UNKNOWN
