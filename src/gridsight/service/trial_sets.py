"""Loads what an experiment is run on: a set of positions, and perhaps a user's own prompt."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from gridsight.core.advice import Task, Trial
from gridsight.core.errors import BadInput
from gridsight.core.files import read_file
from gridsight.core.game import Advice, AnyGame
from gridsight.core.options import Command
from gridsight.core.templates import MAX_PROMPT_BYTES, Template, listed
from gridsight.core.text import printable
from gridsight.history.records import UsersFile
from gridsight.service.inputs import Item, items_of
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import problem_in

_LONGEST_NAME = 80


@dataclass(frozen=True)
class TrialSet:
    task: Task
    size: int
    trial: Callable[[int], Trial]
    """Gives the trial at that place. A user's own is valued only then, which takes a while."""
    source: UsersFile | None = None


def bundled_set(advice: Advice[Any], name: str | None, count: int | None) -> TrialSet:
    if (key := (name or Task.GUESSES).strip().lower()) not in tuple(Task):
        raise BadInput(
            f"no set is called {key[:40]!r}; use {' or '.join(Task)}, or give --positions-file"
        )
    trials = list(advice.load_trials(Task(key)))[:count]
    _require_enough(len(trials), count)
    return TrialSet(Task(key), len(trials), trials.__getitem__)


def users_set(game: AnyGame, advice: Advice[Any], path: str, count: int | None) -> TrialSet:
    """Checks every position first, so that a bad one costs no calls to a model."""
    positions, first_of = [], dict[Task, int]()
    options = OptionsByGame(Command.SOLVE, {})
    with _blaming(path):
        for number, item in enumerate(islice(items_of(read_file(path)), count), 1):
            with _blaming(f"position {number}"):
                positions.append(_position_in(item, game, options))
                first_of.setdefault(advice.task_of(positions[-1]), number)
        if len(first_of) > 1:
            raise BadInput(
                f"position {first_of[Task.GUESSES]} needs a guess and position "
                f"{first_of[Task.DEDUCTIONS]} does not; they are scored in different ways, so "
                "give each kind a file of its own"
            )
        _require_enough(len(positions), count)
    [task] = first_of
    source = _users_file(path, json.dumps(list(map(game.codec().position_to_json, positions))))
    return TrialSet(task, len(positions), lambda at: advice.trial_of(positions[at], task), source)


def users_prompt(
    advice: Advice[Any], path: str, task: Task, with_picture: bool
) -> tuple[Template, UsersFile]:
    fields = advice.prompt_fields(task)
    with _blaming(path):
        template = Template.parse(read_file(path, MAX_PROMPT_BYTES).data, fields)
        if not template.fields and not with_picture:
            raise BadInput(
                f"it has no field, so the model would see no board; use {listed(fields)}"
            )
    return template, _users_file(path, template.text)


def _position_in(item: Item, game: AnyGame, options: OptionsByGame) -> Any:
    problem = problem_in(item, options, game.name)
    if problem.game.name != game.name:
        raise BadInput(f"it is of {problem.game.title}, and not of {game.title}; leave it out")
    return problem.position


def _require_enough(size: int, count: int | None) -> None:
    if count and count > size:
        raise BadInput(f"there are only {size} positions; ask for no more")


def _users_file(path: str, meaning: str) -> UsersFile:
    digest = hashlib.sha256(meaning.encode(errors="replace")).hexdigest()
    return UsersFile(printable(Path(path).name)[:_LONGEST_NAME], digest)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None
