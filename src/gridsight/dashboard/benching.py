"""The benchmark or experiment that the page has started."""

from typing import Any

from gridsight.bench.statistics import mean_interval, wilson
from gridsight.core.advice import SOLVER, Advising
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.dashboard.forms import BenchForm
from gridsight.dashboard.jobs import Job
from gridsight.history.store import open_store
from gridsight.service import figures
from gridsight.service.benchmarking import Benchmark, Progress
from gridsight.service.experiment import experiment_json, experiment_text, run_experiment
from gridsight.service.games import load_game
from gridsight.service.settings import load_settings

_POINTS_IN_A_PLOT = 200


class Benching(Job):
    def __init__(self) -> None:
        super().__init__()
        self._progress: dict[str, Any] | None = None
        self._points: list[list[float]] = []
        self._summary = ""

    def start(self, form: BenchForm) -> None:
        series = form.series()
        if form.kind == "positions" and not series.adviser:
            raise BadInput("the experiment needs a model; name one")
        self.begin(form.model_dump(), Control())
        self._progress, self._points, self._summary = None, [], ""
        if form.kind == "positions":
            self.run(lambda: self._experiment(series.game, series.adviser))
        else:
            self.run(lambda: self._benchmark(form))

    def state(self) -> dict[str, Any]:
        news = {"progress": self._progress, "points": self._points[:], "summary": self._summary}
        return self._status() | news

    def _benchmark(self, form: BenchForm) -> None:
        with open_store() as store:
            benchmark, series = Benchmark(store, self.control), form.series()
            if form.resume is None:
                paired = form.with_logic and (series.adviser or series.player not in (None, SOLVER))
                games = form.games or load_game(series.game).bench_games
                benchmark.plan(series, games, SOLVER if paired else None, form.name)
            else:
                benchmark.resume(form.resume, {}, None)
            jobs = load_settings().for_game(series.game).get("jobs")
            benchmark.play(self._report, jobs, until_decided=False)
        ours, *theirs = benchmark.runs
        compared = (figures.pairing_text(ours, run, benchmark.pairing) for run in theirs)
        self._summary = "\n\n".join([*map(figures.run_text, benchmark.runs), *compared])
        self.say("Finished.")

    def _report(self, at: Progress) -> None:
        planned, scored = at.run.planned or 0, at.run.series.scored
        last = self._points[-1][0] if self._points else 0
        if at.games - last >= planned / _POINTS_IN_A_PLOT or at.games == planned:
            interval = mean_interval(at.scores) if scored else wilson(at.wins, at.games)
            if interval and at.games:
                self._points.append([at.games, at.wins / at.games, *interval])
        self._progress = {"done": at.games, "of": planned, "text": str(at), "scored": scored}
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
