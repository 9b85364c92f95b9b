"""The values that pass between a game and the language model that advises on it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from gridsight.core.geometry import Cell
from gridsight.core.screen import Image


class Verdict(StrEnum):
    """What came of asking. After any but the first three, the reply was of no use."""

    AGREED = "agreed"
    FOLLOWED = "followed"
    VETOED = "vetoed"
    OUT_OF_BOUNDS = "out-of-bounds"
    ALREADY_OPEN = "already-open"
    PROVED_MINE = "proved-mine"
    BROKEN_JSON = "broken-json"
    CUT_OFF = "cut-off"
    REFUSED = "refused"
    TIME_OUT = "time-out"
    UNREACHABLE = "unreachable"
    SERVER_ERROR = "server-error"
    PROMPT_TOO_LONG = "prompt-too-long"


FAILED_CALLS = (
    Verdict.TIME_OUT,
    Verdict.UNREACHABLE,
    Verdict.SERVER_ERROR,
    Verdict.PROMPT_TOO_LONG,
)
"""These say nothing of the model, and are never scored as its advice."""
NO_REPLY = (Verdict.CUT_OFF, Verdict.REFUSED, *FAILED_CALLS)
"""These leave nothing to judge."""
ANSWERED = "answered"
"""The verdict on a reply that has yet to be judged."""
SOLVER = "solver"
"""The name of every game's own player: logic alone."""
SEARCHED, PLAYED_OUT = "searched", "played out"
"""The levels of a user's own guesses, by how their cells were valued."""


class Task(StrEnum):
    """What an experiment's positions test. Each is also the name of a bundled set."""

    GUESSES = "guesses"
    DEDUCTIONS = "deductions"


class BadReply(Exception):
    def __init__(self, verdict: Verdict, detail: str = "") -> None:
        super().__init__(detail)
        self.verdict = verdict


@dataclass(frozen=True)
class Advising:
    """Which model is asked, and when. It holds no key, so it can be stored."""

    model: str
    url: str | None = None
    provider: str | None = None
    below: float = 0.85
    """It is asked when the best guess is less safe than this."""
    follow: bool = False
    """Whether even a much riskier pick is played."""
    image: bool = False
    timeout: float = 60.0

    @property
    def label(self) -> str:
        """Gives the model, and each setting that bears on its results."""
        notes = []
        if self.below != Advising.below:
            notes.append(f"under {self.below:.0%}")
        if self.follow:
            notes.append("no veto")
        if self.image:
            notes.append("image")
        return f"{self.model} ({', '.join(notes)})" if notes else self.model


@dataclass(frozen=True)
class Consultation:
    prompt: str
    reply: str
    """The model's words, or what went wrong if none came."""
    verdict: str
    seconds: float
    prompt_tokens: int | None = None
    reply_tokens: int | None = None
    cell: Cell | None = None


@dataclass(frozen=True)
class Question:
    text: str
    picture: Callable[[], Image]
    risk_of: Callable[[Cell], float]
    """The chance that playing a cell loses. Raises `BadReply` if it cannot be played."""


@dataclass(frozen=True)
class Trial:
    """A position in which each pick can be valued."""

    level: str
    position: object
    chances_to_win: dict[Cell, float]
    """Any other cell counts 0. In a deduction, each cell that is provably safe counts 1."""
    baselines: dict[str, tuple[Cell, ...]]
    """Simple ways to pick, each with the cells that it chooses evenly among."""
    played_out: Callable[[Cell], float] | None = None
    """Estimates a cell's chance to win, where none is known."""

    def given_up_by(self, cell: Cell) -> float:
        if self.played_out:
            # The highest of several estimates would be too high, so the solver's move is the mark.
            return self.played_out(self.baselines[SOLVER][0]) - self.played_out(cell)
        return max(self.chances_to_win.values()) - self.chances_to_win.get(cell, 0.0)
