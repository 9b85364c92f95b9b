"""One benchmark: a run, and perhaps a rival's on the same boards."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from gridsight.bench.runner import play_on
from gridsight.bench.statistics import Pairing
from gridsight.bench.workers import Workers, cluster_workers, local_workers, usable_cores
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.series import Series, Simulator
from gridsight.history.records import BENCH, Run, checked_name
from gridsight.history.store import Store
from gridsight.service import figures
from gridsight.service.simulators import simulator_for

_LARGEST_SEED = 2**62

_log = logging.getLogger(__name__)


@dataclass
class Progress:
    run: Run
    """As it was before this benchmark added to it."""
    games: int
    wins: int
    scores: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        if self.run.series.scored:
            return figures.score_text(self.scores)
        return figures.rate_text(self.wins, self.games)


class Benchmark:
    """`plan` or `resume`, and then `play`."""

    def __init__(self, store: Store, control: Control) -> None:
        self._store, self._control = store, control
        self._simulators: list[Simulator] = []
        self._planned = self._batch_size = 0
        self._name: str | None = None
        self.runs: list[Run] = []
        self.pairing = Pairing()

    def plan(self, series: Series, games: int, versus: str | None, name: str | None) -> None:
        """The rival has no model."""
        if abs(series.seed or 0) > _LARGEST_SEED:
            raise BadInput("--seed is too large; use at most 18 digits")
        rivals = [] if versus is None else [replace(series, player=versus, adviser=None)]
        self._simulators = [simulator_for(each, self._control) for each in (series, *rivals)]
        self._planned, self._name = games, checked_name(name)
        self._batch_size = min(simulator.batch_size for simulator in self._simulators)

    def resume(self, number: int, stated: dict[str, Any], games: int | None) -> None:
        """Settings may be `stated` again, but not changed."""
        run = self._store.run(number)
        if run.kind != BENCH:
            raise BadInput(f"run {number} was played on screen; only a bench run can be resumed")
        if stated.get("adviser") not in (None, run.series.adviser):
            raise BadInput(f"run {number} has other model settings; leave those options out")
        changed = replace(run.series, **{k: v for k, v in stated.items() if v is not None})
        simulator = simulator_for(changed, self._control)
        old, new = (asdict(series) for series in (run.series, simulator.series))
        old["games"], new["games"] = run.planned, games or run.planned
        for name in (name for name in old if old[name] != new[name]):
            option = name.replace("_", "-")
            raise BadInput(f"run {number} has --{option} {old[name]}; leave that option out")
        if not run.finished and set(run.engines) - {simulator.engine()}:
            _log.warning("Run %d was begun by another release, so it will mix two solvers.", number)
        self._simulators, self.runs = [simulator], [run]
        self._planned, self._batch_size = (run.planned or 0) - run.games, run.batch_size

    def play(
        self,
        report: Callable[[Progress], None],
        jobs: int | None = None,
        scheduler: str | None = None,
        until_decided: bool = True,
    ) -> None:
        """Afterwards `runs` holds the totals."""
        with self._workers(jobs, scheduler) as workers:
            self.runs = self.runs or [self._begin(each.series) for each in self._simulators]
            first = self.runs[0]
            _log.info("Run %d: %s", first.number, figures.settings_text(first))
            report(progress := Progress(first, first.games, first.wins, list(first.scores)))
            for ours, *theirs in play_on(self._store, self.runs, self._simulators, workers):
                progress.games += len(ours.results)
                progress.wins += sum(ours.results)
                progress.scores += ours.results if first.series.scored else ()
                report(progress)
                self.pairing.add(ours.results, theirs[0].results if theirs else ())
                if until_decided and self.pairing.better is not None:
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
