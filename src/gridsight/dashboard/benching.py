"""The benchmark or experiment that the page has started."""

from typing import Any

from gridsight.bench.statistics import mean_interval, wilson
from gridsight.core.advice import Advising
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.dashboard.forms import BenchForm
from gridsight.dashboard.jobs import Job
from gridsight.history.store import open_store
from gridsight.presentation import runs
from gridsight.presentation.experiments import experiment_json, experiment_text
from gridsight.service.benchmarking import Benchmark, BenchRequest, Progress, unfinished_benchmark
from gridsight.service.experiment import run_experiment
from gridsight.service.settings import load_settings

_POINTS_IN_A_PLOT = 200


class Benching(Job):
    def __init__(self) -> None:
        super().__init__()
        self._progress: dict[str, Any] | None = None
        self._points: list[list[float]] = []
        self._summary = ""

    def start(self, form: BenchForm) -> None:
        request = form.request()
        if form.kind == "positions" and not request.adviser:
            raise BadInput("the experiment needs a model; name one")
        self.begin(form.model_dump(), Control())
        self._progress, self._points, self._summary = None, [], ""
        if form.kind == "positions":
            self.run(lambda: self._experiment(request.game, request.adviser))
        else:
            self.run(lambda: self._benchmark(request, form.resume))

    def dismiss(self, run: int) -> None:
        """Ends a benchmark where it stands. Its games stay in the history."""
        if self.busy:
            raise BadInput("a benchmark is running; cancel it first")
        with open_store() as store, store.transaction():
            for each in unfinished_benchmark(store, run):
                store.end_run(each.number)

    def state(self) -> dict[str, Any]:
        news = {"progress": self._progress, "points": self._points[:], "summary": self._summary}
        return self._status() | news

    def _benchmark(self, request: BenchRequest, resume: int | None) -> None:
        with open_store() as store:
            if resume is not None:
                first, *rivals = unfinished_benchmark(store, resume)
                rival = rivals[0].number if rivals else None
                request = BenchRequest(first.series.game, resume=first.number, resume_rival=rival)
            benchmark = Benchmark(store, self.control, request)
            benchmark.play(
                lambda run: self.say(runs.heading_text(run)),
                self._report,
                jobs=load_settings().for_game(request.game).get("jobs"),
                until_decided=False,
            )
        self._summary = runs.benchmark_text(benchmark.runs, benchmark.comparison)
        self.say("Finished.")

    def _report(self, at: Progress) -> None:
        planned, scored = at.run.planned or 0, at.run.series.scored
        last = self._points[-1][0] if self._points else 0
        if at.games - last >= planned / _POINTS_IN_A_PLOT or at.games == planned:
            interval = mean_interval(at.scores) if scored else wilson(at.wins, at.games)
            if interval and at.games:
                self._points.append([at.games, at.wins / at.games, *interval])
        self._progress = {
            "done": at.games,
            "of": planned,
            "text": runs.progress_text(at),
            "scored": scored,
        }
        self.changes += 1

    def _experiment(self, game: str, adviser: Advising | None) -> None:
        def report(done: int, total: int) -> None:
            self._progress = {"done": done, "of": total, "text": ""}
            self.say("Asking the model…")

        assert adviser
        with open_store() as store:
            done = run_experiment(store, game, adviser, None, self.control, report)
        report(done.planned, done.planned)
        self._summary = experiment_text(experiment_json(done))
        self.say("Finished.")
