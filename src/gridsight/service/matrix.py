"""Level against player or model, from the stored benchmarks."""

from dataclasses import replace
from typing import Any

from gridsight.bench.statistics import Pairing
from gridsight.core.advice import SOLVER
from gridsight.core.series import Series
from gridsight.history.records import BENCH, Run
from gridsight.history.store import Store
from gridsight.service import figures
from gridsight.service.experiment import experiment_json

_MOST_PAIRED = 200_000


def matrix(store: Store) -> dict[str, Any]:
    """Each cell is the longest run of its kind; of equals, the latest."""
    runs = [run for run in store.runs() if run.kind == BENCH and run.games]
    runs.sort(key=lambda run: (run.games, run.number))
    by_series = {run.series: run for run in runs}
    cells = {(run.series.game, _row(run.series), _column(run.series)): run for run in runs}
    return {
        "cells": [
            {"row": row, "column": column, **figures.run_json(run)}
            | {"versus": _against(store, run, by_series.get(_logic_alone(run.series)))}
            | {"is_logic_alone": run.series == _logic_alone(run.series)}
            for (_, row, column), run in sorted(cells.items(), key=lambda item: item[0])
        ],
        "experiments": [experiment_json(each) for each in store.experiments() if each.opinions],
    }


def _row(series: Series) -> str:
    rule = series.first_click and f"first click {series.first_click}"
    return ", ".join(filter(None, (series.level, rule, series.rules)))


def _column(series: Series) -> str:
    player = f"{series.player}, {series.effort}"
    return f"{player} + {series.adviser.label}" if series.adviser else player


def _logic_alone(series: Series) -> Series:
    """The solver with no model, on the same boards and at the same effort."""
    return replace(series, player=SOLVER, adviser=None)


def _against(store: Store, run: Run, logic: Run | None) -> dict[str, Any] | None:
    if logic is None or logic.series == run.series:
        return None
    pairing, count = Pairing(), min(run.games, logic.games, _MOST_PAIRED)
    pairing.add(store.results(run.number, 0, count), store.results(logic.number, 0, count))
    return figures.pairing_json(run, logic, pairing)
