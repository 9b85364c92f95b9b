"""Scores a model's or a player's picks position by position, by what each gives up."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from gridsight.adviser.advised import consult
from gridsight.adviser.model import Ask, Model
from gridsight.core.advice import SOLVER, Advising, Consultation, Question, Trial, Verdict
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, Unavailable
from gridsight.core.game import Advice, AnyGame
from gridsight.core.options import Command
from gridsight.core.users_code import is_users_player, seeding
from gridsight.history.records import Experiment, Opinion, Setup
from gridsight.history.store import Store
from gridsight.service.games import load_game, required
from gridsight.service.options import options_for
from gridsight.service.trial_sets import TrialSet, bundled_set, users_prompt, users_set

Report = Callable[[int, int], None]
"""It is told how many positions are done, and how many there are."""


@dataclass(frozen=True)
class Material:
    """What is asked. By default it is the bundled guesses, in our own words."""

    bundled_set: str | None = None
    positions_file: str | None = None
    prompt_file: str | None = None


_BUNDLED = Material()


def run_experiment(
    store: Store,
    name: str,
    adviser: Advising,
    count: int | None,
    control: Control,
    report: Report,
    material: Material = _BUNDLED,
) -> Experiment:
    """Asks a model about each position, resuming a like experiment that was cut off."""
    advice, trials = _trials(load_game(name), material, count)
    template = prompt = None
    if material.prompt_file is not None:
        template, prompt = users_prompt(advice, material.prompt_file, trials.task, adviser.image)
    setup, ask = Setup(trials.task, trials.source, prompt), Model(adviser, control).ask
    number, done = None, 0
    for old in store.experiments():
        same = (old.game, old.adviser, old.setup, old.planned) == (
            name,
            adviser,
            setup,
            trials.size,
        )
        if same and len(old.opinions) < old.planned:
            number, done = old.number, len(old.opinions)
    for index in range(done, trials.size):
        report(index, trials.size)
        trial = trials.trial(index)
        question = advice.trial_question(trial, trials.task, template)
        opinion = _models_opinion(ask, question, trial, adviser.follow)
        # Those would measure the set-up and not the model.
        if opinion.advice.verdict in (Verdict.UNREACHABLE, Verdict.SERVER_ERROR):
            kept = f", which goes on from position {index + 1}" if index else ""
            raise Unavailable(f"{opinion.advice.reply[:200]}; fix that, and run this again{kept}")
        with store.transaction():
            added = number or store.begin_experiment(name, adviser, setup, trials.size)
            store.add_opinion(added, index, opinion)
        number = added
    return _stored(store, number)


def score_player(
    store: Store,
    name: str,
    player: str,
    count: int | None,
    report: Report,
    material: Material = _BUNDLED,
) -> Experiment:
    """Stores nothing until the end, and never resumes: the player's code may have changed."""
    if material.prompt_file is not None:
        raise BadInput("--prompt is for a model, and a player is given the position; leave one out")
    game, opinions = load_game(name), []
    _, trials = _trials(game, material, count)
    options = options_for(game, Command.BENCH, {"player": player})
    for index in range(trials.size):
        report(index, trials.size)
        trial = trials.trial(index)
        with seeding(0 if is_users_player(player) else None, index):
            picker = game.solver().create_player(options)
        start = time.monotonic()
        if not (decision := picker.decide(trial.position)):
            raise BadInput(f"the player {player} made no move in position {index + 1}")
        cell, seconds = decision.moves[0].cells[0], time.monotonic() - start
        verdict = Verdict.AGREED if cell == trial.baselines[SOLVER][0] else Verdict.FOLLOWED
        opinions.append(_opinion(trial, Consultation("", "", verdict.value, seconds, cell=cell)))
    setup = Setup(trials.task, trials.source, player=player)
    with store.transaction():
        number = store.begin_experiment(name, None, setup, trials.size)
        for index, opinion in enumerate(opinions):
            store.add_opinion(number, index, opinion)
    return _stored(store, number)


def _trials(game: AnyGame, material: Material, count: int | None) -> tuple[Advice[Any], TrialSet]:
    advice = required(game, game.advice, "has no guesses to score picks on; use bench")
    if material.positions_file is None:
        return advice, bundled_set(advice, material.bundled_set, count)
    if material.bundled_set is not None:
        raise BadInput("--set and --positions-file each name the positions; leave one out")
    return advice, users_set(game, advice, material.positions_file, count)


def _models_opinion(ask: Ask, question: Question, trial: Trial, follow: bool) -> Opinion:
    return _opinion(trial, consult(ask, question, trial.baselines[SOLVER][0], follow)[0])


def _opinion(trial: Trial, advice: Consultation) -> Opinion:
    picked = advice.cell and trial.given_up_by(advice.cell)
    own = trial.baselines[SOLVER][0]
    played = advice.cell if advice.cell and advice.verdict == Verdict.FOLLOWED else own
    baselines = {
        way: fmean(map(trial.given_up_by, cells)) for way, cells in trial.baselines.items()
    }
    return Opinion(trial.level, advice, picked, trial.given_up_by(played), baselines)


def _stored(store: Store, number: int | None) -> Experiment:
    return next(each for each in store.experiments() if each.number == number)
