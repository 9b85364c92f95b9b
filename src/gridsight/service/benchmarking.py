"""One benchmark: a run, and perhaps a rival's on the same boards."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from typing import Any

from gridsight.bench.runner import play_on
from gridsight.bench.statistics import Pairing
from gridsight.bench.workers import Workers, cluster_workers, local_workers, usable_cores
from gridsight.core.advice import Advising
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, BadOption
from gridsight.core.options import Command
from gridsight.core.series import Series, Simulator
from gridsight.history.records import BENCH, Run, checked_name
from gridsight.history.store import Store
from gridsight.service.comparing import Comparison
from gridsight.service.games import DEFAULT_SEED, load_game
from gridsight.service.options import Values, only_set, options_for, series_of
from gridsight.service.simulators import simulator_for

_LARGEST_SEED = 2**62
_USUAL_GAMES_WITH_A_MODEL = 100

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BenchRequest:
    game: str
    options: Values = field(default_factory=dict)
    """The game's options that were given. With `resume` they may be repeated, but not changed."""
    seed: int | None = None
    games: int | None = None
    adviser: Advising | None = None
    versus: str | None = None
    """A player that plays the same boards, with no model."""
    name: str | None = None
    resume: int | None = None
    """The number of a run to finish."""
    resume_rival: int | None = None
    """The run that was playing the same boards beside it, to be finished with it."""


@dataclass
class Progress:
    run: Run
    """The run as it was before this benchmark added to it."""
    games: int
    wins: int
    scores: list[int] = field(default_factory=list)


class Benchmark:
    """Checks a request when it is made, and plays its games on `play`."""

    def __init__(self, store: Store, control: Control, request: BenchRequest) -> None:
        self._store, self._control = store, control
        self._simulators: list[Simulator] = []
        self._planned = self._batch_size = 0
        self._name: str | None = None
        self.runs: list[Run] = []
        self._pairing = Pairing()
        if request.resume is None:
            self._plan(request)
        else:
            self._resume(request.resume, request)

    @property
    def comparison(self) -> Comparison | None:
        """Gives the result against the rival, if there is one."""
        if len(self.runs) < 2:
            return None
        return Comparison(self.runs[0], self.runs[1], self._pairing)

    def _plan(self, request: BenchRequest) -> None:
        game = load_game(request.game)
        seed = DEFAULT_SEED if request.seed is None else request.seed
        if abs(seed) > _LARGEST_SEED:
            raise BadOption("seed", "is too large; use at most 18 digits")
        options = options_for(game, Command.BENCH, request.options)
        all_series = [series_of(game, options, seed, request.adviser)]
        if request.versus is not None:
            all_series.append(replace(all_series[0], player=request.versus, adviser=None))
        self._simulators = [simulator_for(each, self._control) for each in all_series]
        usual = game.bench_games
        if request.adviser:
            usual = min(usual, _USUAL_GAMES_WITH_A_MODEL)
        self._planned, self._name = request.games or usual, checked_name(request.name)
        self._batch_size = min(simulator.batch_size for simulator in self._simulators)

    def _resume(self, number: int, request: BenchRequest) -> None:
        if request.versus:
            raise BadInput("--resume finishes one run; finish both, then use `history compare`")
        run = self._store.run(number)
        if run.kind != BENCH:
            raise BadInput(f"run {number} was played on screen; only a bench run can be resumed")
        if request.adviser not in (None, run.series.adviser):
            raise BadInput(f"run {number} has other model settings; leave those options out")
        game = load_game(request.game)
        if game.name != run.series.game:
            raise BadInput(f"run {number} is of {run.series.game}; name that game")
        stored = _options_in(run.series)
        options = options_for(game, Command.BENCH, stored | only_set(request.options))
        seed = run.series.seed if request.seed is None else request.seed
        simulator = simulator_for(series_of(game, options, seed, run.series.adviser), self._control)
        old = stored | {"seed": run.series.seed, "games": run.planned}
        new = _options_in(simulator.series) | {"seed": seed, "games": request.games or run.planned}
        for name, value in old.items():
            if value != new.get(name):
                flag = name.replace("_", "-")
                raise BadInput(f"run {number} has --{flag} {value}; leave that option out")
        if not run.finished and set(run.engines) - {simulator.engine()}:
            _log.warning("Run %d was begun by another release, so it will mix two solvers.", number)
        self._simulators, self.runs = [simulator], [run]
        self._planned, self._batch_size = (run.planned or 0) - run.games, run.batch_size
        if request.resume_rival is not None:
            rival = self._store.run(request.resume_rival)
            if not _are_abreast(run, rival):
                raise BadInput(f"runs {number} and {rival.number} were not begun together")
            self._simulators.append(simulator_for(rival.series, self._control))
            self.runs.append(rival)
            self._pairing.add(self._store.results(number), self._store.results(rival.number))

    def play(
        self,
        announce: Callable[[Run], None],
        report: Callable[[Progress], None],
        jobs: int | None = None,
        scheduler: str | None = None,
        until_decided: bool = True,
    ) -> None:
        """Plays the games that are still to do. Afterwards `runs` holds the totals."""
        with self._workers(jobs, scheduler) as workers:
            self.runs = self.runs or [self._begin(each.series) for each in self._simulators]
            first = self.runs[0]
            announce(first)
            report(progress := Progress(first, first.games, first.wins, list(first.scores)))
            for ours, *theirs in play_on(self._store, self.runs, self._simulators, workers):
                progress.games += len(ours.results)
                progress.wins += sum(ours.results)
                progress.scores += ours.results if first.series.scored else ()
                report(progress)
                self._pairing.add(ours.results, theirs[0].results if theirs else ())
                if until_decided and self._pairing.better is not None:
                    for run in self.runs:
                        self._store.end_run(run.number)
                    break
                self._control.check()
        self.runs = [self._store.run(run.number) for run in self.runs]

    def _workers(self, jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
        if scheduler is not None:
            return cluster_workers(scheduler)
        for simulator in self._simulators:
            # Compiles here if need be, and not once in every worker.
            simulator.play(0, 0)
        batches = len(self._simulators) * -(-self._planned // self._batch_size)
        # A local model answers one prompt at a time, and wants the cores itself.
        usual = 1 if self._simulators[0].series.adviser else usable_cores()
        return local_workers(max(min(jobs or usual, batches), 1))

    def _begin(self, series: Series) -> Run:
        number = self._store.begin_run(BENCH, series, self._planned, self._batch_size, self._name)
        return self._store.run(number)


def unfinished_benchmarks(store: Store) -> list[tuple[Run, ...]]:
    """Gives each run that was cut off, with its rival if it had one, the latest first."""
    found: list[tuple[Run, ...]] = []
    for run in store.runs():
        if run.kind != BENCH or run.finished:
            continue
        if found and len(found[-1]) == 1 and _are_abreast(found[-1][0], run):
            found[-1] += (run,)
        else:
            found.append((run,))
    return found[::-1]


def unfinished_benchmark(store: Store, number: int) -> tuple[Run, ...]:
    for runs in unfinished_benchmarks(store):
        if any(run.number == number for run in runs):
            return runs
    raise BadInput(f"run {number} is no unfinished benchmark")


def _are_abreast(run: Run, rival: Run) -> bool:
    """Says whether two runs stand as a comparison leaves them: at one game of the same boards."""

    def place(each: Run) -> object:
        return each.kind, each.planned, each.games, each.batch_size, each.name

    alike = replace(run.series, player=rival.series.player, adviser=None) == rival.series
    return alike and place(run) == place(rival) and rival.number == run.number + 1


def _options_in(series: Series) -> dict[str, Any]:
    return {**series.options, "effort": series.effort, "player": series.player}
