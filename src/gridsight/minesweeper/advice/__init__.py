"""What a language model is asked about a guess, and the positions that it is scored on."""

from gridsight.minesweeper.advice.prompt import guess_at, question_about
from gridsight.minesweeper.advice.trials import load_trials

__all__ = ["guess_at", "load_trials", "question_about"]
