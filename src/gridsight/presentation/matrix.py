"""The matrix of boards against players and models, as JSON."""

from collections.abc import Iterable
from typing import Any

from gridsight.core.advice import Verdict
from gridsight.history.records import Experiment
from gridsight.presentation import runs
from gridsight.presentation.experiments import experiment_json
from gridsight.service.comparing import MatrixCell

_USED = (Verdict.AGREED, Verdict.FOLLOWED, Verdict.VETOED)


def matrix_json(cells: Iterable[MatrixCell], experiments: Iterable[Experiment]) -> dict[str, Any]:
    def order(cell: dict[str, Any]) -> tuple[str, str, str]:
        return cell["game"], cell["row"], cell["column"]

    return {
        "cells": sorted(map(_cell_json, cells), key=order),
        "experiments": [experiment_json(each) for each in experiments if each.opinions],
    }


def _cell_json(cell: MatrixCell) -> dict[str, Any]:
    series = cell.run.series
    model = f" + {series.adviser.label}" if series.adviser else ""
    return {
        "row": ", ".join(runs.option_phrases(series)),
        "column": f"{series.player}, {series.effort}{model}",
        **runs.run_json(cell.run),
        "versus": cell.against_logic and runs.comparison_json(cell.against_logic),
        "model_failures": sum(
            n for verdict, n in cell.run.verdicts.items() if verdict not in _USED
        ),
        "is_logic_alone": cell.is_logic_alone,
    }
