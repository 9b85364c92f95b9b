"""What a language model is asked about a position, and the positions that it is scored on."""

from gridsight.minesweeper.advice.prompt import (
    guess_at,
    prompt_fields,
    question_about,
    trial_question,
)
from gridsight.minesweeper.advice.trials import load_trials, task_of, trial_of

__all__ = [
    "guess_at",
    "load_trials",
    "prompt_fields",
    "question_about",
    "task_of",
    "trial_of",
    "trial_question",
]
