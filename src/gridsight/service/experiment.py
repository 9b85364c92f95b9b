"""Scores a model's advice position by position, by the chance of winning that it gives up."""

from collections.abc import Callable
from statistics import fmean
from typing import Any

from gridsight.adviser.advised import consult
from gridsight.adviser.model import Ask, Model
from gridsight.core.advice import SOLVER, Advising, Trial, Verdict
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.game import Advice
from gridsight.history.records import Experiment, Opinion
from gridsight.history.store import Store
from gridsight.service.games import load_game
from gridsight.service.simulators import advice_of


def run_experiment(
    store: Store,
    name: str,
    adviser: Advising,
    count: int | None,
    control: Control,
    report: Callable[[int, int], None],
) -> Experiment:
    """Asks about each position, resuming a like experiment that was cut off.

    `report` is told how many positions are done, and how many there are.
    """
    game, ask = advice_of(load_game(name)), Model(adviser, control).ask
    trials = list(game.load_trials())[:count]
    if count and count > len(trials):
        raise BadInput(f"there are only {len(trials)} positions; ask for no more")
    number, done = None, 0
    for old in store.experiments():
        same = (old.game, old.adviser, old.planned) == (name, adviser, len(trials))
        if same and len(old.opinions) < old.planned:
            number, done = old.number, len(old.opinions)
    for index in range(done, len(trials)):
        report(index, len(trials))
        opinion = _opinion(game, ask, trials[index], adviser.follow)
        # Those would measure the set-up and not the model.
        if opinion.advice.verdict in (Verdict.UNREACHABLE, Verdict.SERVER_ERROR):
            kept = f", which goes on from position {index + 1}" if index else ""
            raise Unavailable(f"{opinion.advice.reply[:200]}; fix that, and run this again{kept}")
        with store.transaction():
            added = number or store.begin_experiment(name, adviser, len(trials))
            store.add_opinion(added, index, opinion)
        number = added
    return next(each for each in store.experiments() if each.number == number)


def _opinion(game: Advice[Any], ask: Ask, trial: Trial, follow: bool) -> Opinion:
    own = trial.baselines[SOLVER][0]
    question = game.question_about(trial.position, own)
    assert question
    advice, _ = consult(ask, question, own, follow)
    picked = advice.cell and trial.given_up_by(advice.cell)
    played = advice.cell if advice.cell and advice.verdict == Verdict.FOLLOWED else own
    baselines = {
        way: fmean(map(trial.given_up_by, cells)) for way, cells in trial.baselines.items()
    }
    return Opinion(trial.level, advice, picked, trial.given_up_by(played), baselines)
