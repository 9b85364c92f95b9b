"""Hints in degrees: how much of an answer a person is told, and what is drawn on their game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from gridsight.core.geometry import Cell
from gridsight.core.reasons import Reason

Position_contra = TypeVar("Position_contra", contravariant=True)
Answer_contra = TypeVar("Answer_contra", contravariant=True)


class Degree(StrEnum):
    WHETHER = "whether"
    """Only whether there is a sure move."""
    WHERE = "where"
    ANSWER = "answer"

    @property
    def next(self) -> "Degree":
        return Degree.WHERE if self is Degree.WHETHER else Degree.ANSWER


class Look(StrEnum):
    """What a mark on a cell says."""

    MOVE = "move"
    GUESS = "guess"
    SAFE = "safe"
    DANGER = "danger"
    HERE = "here"


class Mark(NamedTuple):
    cell: Cell
    look: Look


@dataclass(frozen=True)
class Clue:
    """As much of an answer as one degree gives away."""

    is_sure: bool
    """Whether there is a move with no risk."""
    marks: tuple[Mark, ...] = ()
    reason: Reason | None = None
    """What is said in place of the answer, or None at the last degree."""


class Clues(Protocol[Position_contra, Answer_contra]):
    def clue(self, position: Position_contra, answer: Answer_contra, degree: Degree) -> Clue | None:
        """Gives None if there is no move to hint at, as when the game is over."""

    def in_words(self, reason: Reason) -> str: ...
