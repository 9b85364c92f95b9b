"""A player that asks a model about its riskier guesses."""

from dataclasses import replace
from typing import Any

from gridsight.adviser.model import Ask
from gridsight.adviser.replies import PICK, pick_in
from gridsight.core.advice import ANSWERED, Advising, BadReply, Consultation, Question, Verdict
from gridsight.core.game import Advice
from gridsight.core.geometry import Cell
from gridsight.core.player import Decision, Player
from gridsight.core.reasons import chosen_by_model

STRATEGY = "model"
VETO_MARGIN = 0.05
"""How much likelier to lose at once than the player's own guess a pick may be."""


class Advised:
    def __init__(self, logic: Player[Any], game: Advice[Any], ask: Ask, settings: Advising) -> None:
        self._logic, self._game, self._ask, self._settings = logic, game, ask, settings
        self._last: tuple[object, Decision] | None = None

    def decide(self, position: object) -> Decision | None:
        # A pause or a covered window brings the same position back, and asking is slow.
        if self._last and self._last[0] == position:
            return self._last[1]
        self._last, decision = None, self._logic.decide(position)
        if not (decision and decision.moves and decision.moves[0].guess):
            return decision
        own = decision.moves[0].cells[0]
        risky = decision.confidence < self._settings.below
        if risky and (question := self._game.question_about(position, own)):
            advice, words = consult(self._ask, question, own, self._settings.follow)
            if advice.verdict == Verdict.FOLLOWED and advice.cell:
                risk = question.risk_of(advice.cell)
                reason = chosen_by_model(advice.cell, own, risk, words)
                move = self._game.guess_at(position, advice.cell, reason)
                decision = Decision((move,), STRATEGY, 1 - risk)
            decision = replace(decision, advice=advice)
            self._last = (position, decision)
        return decision


def consult(ask: Ask, question: Question, own: Cell, follow: bool) -> tuple[Consultation, str]:
    """Gives the judged reply, and the model's reason."""
    advice = ask(question.text, PICK, question.picture)
    if advice.verdict != ANSWERED:
        return advice, ""
    try:
        cell, reason = pick_in(advice.reply)
        extra_risk = question.risk_of(cell) - question.risk_of(own)
    except BadReply as fault:
        return replace(advice, verdict=fault.verdict.value), ""
    verdict = Verdict.VETOED if extra_risk > VETO_MARGIN and not follow else Verdict.FOLLOWED
    verdict = Verdict.AGREED if cell == own else verdict
    return replace(advice, verdict=verdict.value, cell=cell), reason
