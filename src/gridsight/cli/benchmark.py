"""One use of `gridsight bench`: its runs, its progress bar and its report."""

import logging
from contextlib import AbstractContextManager
from dataclasses import asdict, replace
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from gridsight.bench.runner import play_on
from gridsight.bench.statistics import Pairing
from gridsight.bench.workers import Workers, cluster_workers, local_workers, usable_cores
from gridsight.cli import figures
from gridsight.cli.games import load_game
from gridsight.cli.output import print_json
from gridsight.core.errors import BadInput, GridsightError, Stopped
from gridsight.core.series import Series, Simulator
from gridsight.history.records import BENCH, Run
from gridsight.history.store import Store

_log = logging.getLogger(__name__)


class Benchmark:
    """`plan` or `resume`, and then `play`."""

    def __init__(self, store: Store, as_json: bool) -> None:
        self._store, self._as_json = store, as_json
        self._simulators: list[Simulator] = []
        self._runs: list[Run] = []
        self._planned = self._batch_size = 0
        self._pairing = Pairing()

    def plan(self, series: Series, games: int, versus: str | None) -> None:
        rivals = [] if versus is None else [replace(series, player=versus)]
        self._simulators = [load_game(series.game).simulator(each) for each in (series, *rivals)]
        self._planned = games
        self._batch_size = min(simulator.batch_size for simulator in self._simulators)

    def resume(self, number: int, stated: dict[str, Any], games: int | None) -> None:
        """Settings may be `stated` again, but not changed."""
        run = self._store.run(number)
        if run.kind != BENCH:
            raise BadInput(f"run {number} was played on screen; only a bench run can be resumed")
        changed = replace(run.series, **{k: v for k, v in stated.items() if v is not None})
        simulator = load_game(changed.game).simulator(changed)
        old, new = (asdict(series) for series in (run.series, simulator.series))
        old["games"], new["games"] = run.planned, games or run.planned
        for name in (name for name in old if old[name] != new[name]):
            option = name.replace("_", "-")
            raise BadInput(f"run {number} has --{option} {old[name]}; leave that option out")
        if not run.finished and set(run.engines) - {simulator.engine()}:
            _log.warning("Run %d was begun by another release, so it will mix two solvers.", number)
        self._simulators, self._runs = [simulator], [run]
        self._planned, self._batch_size = (run.planned or 0) - run.games, run.batch_size

    def play(self, jobs: int | None, scheduler: str | None) -> None:
        with self._workers(jobs, scheduler) as workers:
            self._runs = self._runs or [self._begin(each.series) for each in self._simulators]
            first = self._runs[0]
            _log.info("Run %d: %s", first.number, figures.settings_text(first))
            try:
                self._play_out(workers)
            except KeyboardInterrupt:
                raise Stopped(f"Ctrl-C was pressed. {figures.resume_text(first)}") from None
            except GridsightError as error:
                raise type(error)(f"{error}. {figures.resume_text(first)}") from None
        self._report([self._store.run(run.number) for run in self._runs])

    def _workers(self, jobs: int | None, scheduler: str | None) -> AbstractContextManager[Workers]:
        if scheduler is not None:
            return cluster_workers(scheduler)
        for simulator in self._simulators:
            # Compiles here if need be, and not once in every worker.
            simulator.play(0, 0)
        batches = len(self._simulators) * -(-self._planned // self._batch_size)
        return local_workers(max(min(jobs or usable_cores(), batches), 1))

    def _begin(self, series: Series) -> Run:
        return self._store.run(
            self._store.begin_run(BENCH, series, self._planned, self._batch_size)
        )

    def _play_out(self, workers: Workers) -> None:
        games, wins = self._runs[0].games, self._runs[0].wins
        scored, scores = self._runs[0].series.scored, list(self._runs[0].scores)
        columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        console = Console(stderr=True)
        with Progress(
            *columns,
            TextColumn("{task.description}"),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        ) as progress:
            bar = progress.add_task("", total=self._runs[0].planned, completed=games)
            for ours, *theirs in play_on(self._store, self._runs, self._simulators, workers):
                games, wins = games + len(ours.results), wins + sum(ours.results)
                scores += ours.results if scored else ()
                so_far = figures.score_text(scores) if scored else figures.rate_text(wins, games)
                progress.update(bar, completed=games, description=so_far)
                self._pairing.add(ours.results, theirs[0].results if theirs else ())
                if self._pairing.better is not None:
                    for run in self._runs:
                        self._store.end_run(run.number)
                    return

    def _report(self, runs: list[Run]) -> None:
        ours, *theirs = runs
        lines, texts = [figures.run_json(run) for run in runs], list(map(figures.run_text, runs))
        for run in theirs:
            lines[0]["versus"] = figures.pairing_json(ours, run, self._pairing)
            texts.append(figures.pairing_text(ours, run, self._pairing))
        if self._as_json:
            for line in reversed(lines):
                print_json(line)
        else:
            print("\n\n".join(texts))
