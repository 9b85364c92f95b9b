"""Every failure that a user can cause or fix. Each message names the cause and the remedy."""

from collections.abc import Callable
from typing import Any

from gridsight.core.refusals import Refusal


class GridsightError(Exception):
    """The base of all errors that the command line reports in one line."""

    exit_status = 3


class BadInput(GridsightError):
    """A file, position or option that cannot be used."""

    exit_status = 2
    other_game: str | None = None
    """A game as which the refused text could be read."""


class BadOption(BadInput):
    """An option that cannot be used. The terminal calls it by its flag, and a page by its label."""

    def __init__(self, option: str, problem: str) -> None:
        super().__init__(option, problem)
        self.option, self.problem = option, problem

    def __str__(self) -> str:
        return f"--{self.option.replace('_', '-')} {self.problem}"


class NoBoard(GridsightError):
    """No board could be found, or the one being played can no longer be read."""

    picture: Callable[[], Any] | None = None
    """Draws what was seen."""
    tentative: dict[str, Any] | None = None
    """The best reading of a grid that was refused, as a position's JSON."""
    likelihood = 0.0
    """Among refusals of one picture, the highest is from the game that it most likely shows."""

    @property
    def refusal(self) -> Refusal | None:
        """Gives the refusal that it was raised with, if a grid was found but not taken."""
        return next((cause for cause in self.args if isinstance(cause, Refusal)), None)


class NoGrid(NoBoard):
    """There was not even a grid to refuse."""


class Unavailable(GridsightError):
    """Something is missing on this machine: a display, a window, a browser, a permission."""


class Stopped(Exception):
    """Play was asked to stop. The message says by what."""


class TimeUp(Stopped):
    """The time allowed for the run has passed."""


def details_of(error: Exception) -> dict[str, Any]:
    """Gives the keys that go beside an error's message in JSON."""
    details: dict[str, Any] = {}
    if isinstance(error, BadInput) and error.other_game:
        details["other_game"] = error.other_game
    if isinstance(error, NoBoard) and error.tentative:
        details["tentative"] = error.tentative
    if isinstance(error, NoBoard) and (refusal := error.refusal):
        details["refusal"] = {"kind": refusal.fault, "cell": refusal.cell, **refusal.facts}
    return details
