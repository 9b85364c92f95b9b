"""What each degree of hint gives away of a match-3 answer."""

from gridsight.core import reasons
from gridsight.core.clues import Clue, Degree, Look, Mark
from gridsight.core.reasons import Reason
from gridsight.match3.answer import Answer
from gridsight.match3.position import Position


def clue(position: Position, answer: Answer, degree: Degree) -> Clue | None:
    if answer.best is None:
        return None
    if degree is Degree.ANSWER:
        return Clue(True, tuple(Mark(cell, Look.MOVE) for cell in answer.best))
    if degree is Degree.WHETHER:
        return Clue(True, reason=Reason("clears", facts={"gems": answer.clears}))
    row = answer.best[0][1]
    marks = tuple(Mark((x, row), Look.HERE) for x in range(position.width))
    return Clue(True, marks, Reason("row", facts={"row": row}))


def in_words(reason: Reason) -> str:
    return reasons.in_words([reason], _WORDING)


_WORDING: reasons.Wording = {
    "clears": lambda gems: f"The best swap clears at least {gems} gems.",
    "row": lambda row: f"The best swap moves a gem of row {row}.",
}
