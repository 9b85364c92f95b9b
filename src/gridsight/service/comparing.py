"""Compares stored benchmarks on the boards that both played: two runs, or all of them."""

from dataclasses import dataclass, replace

from gridsight.bench.statistics import Pairing
from gridsight.core.advice import SOLVER
from gridsight.core.errors import BadInput
from gridsight.core.series import Series
from gridsight.history.records import BENCH, Run
from gridsight.history.store import Store

_MOST_PAIRED_IN_THE_MATRIX = 200_000


@dataclass(frozen=True)
class Comparison:
    first: Run
    second: Run
    pairing: Pairing


@dataclass(frozen=True)
class MatrixCell:
    run: Run
    is_logic_alone: bool
    against_logic: Comparison | None


def compare_runs(store: Store, first: int, second: int) -> Comparison:
    """Pairs the games of two bench runs, or raises `BadInput` if their boards differ."""
    one, other = store.run(first), store.run(second)
    if {one.kind, other.kind} != {BENCH}:
        raise BadInput("games played on screen have no seeds to pair; give two bench runs")
    ours, theirs = _boards_of(one.series), _boards_of(other.series)
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            raise BadInput(
                f"the runs differ in {name.replace('_', ' ')} ({ours.get(name)} and "
                f"{theirs.get(name)}), so their games cannot be paired; bench both with the same"
            )
    return _compare(store, one, other, min(one.games, other.games))


def matrix_cells(store: Store) -> list[MatrixCell]:
    """Gives the longest run of each series, whatever its seed; of equal ones, the latest."""
    runs = [run for run in store.runs() if run.kind == BENCH and run.games]
    runs.sort(key=lambda run: (run.games, run.number))
    by_series = {run.series: run for run in runs}
    cells = []
    for run in {_matrix_key(run.series): run for run in runs}.values():
        logic = replace(run.series, player=SOLVER, adviser=None)
        comparison = None
        if logic != run.series and (rival := by_series.get(logic)):
            count = min(run.games, rival.games, _MOST_PAIRED_IN_THE_MATRIX)
            comparison = _compare(store, run, rival, count)
        cells.append(MatrixCell(run, logic == run.series, comparison))
    return cells


def _matrix_key(series: Series) -> tuple[Series, str | None]:
    """Leaves out the seed, and the model's settings that do not bear on its results."""
    model = series.adviser.label if series.adviser else None
    return replace(series, seed=None, adviser=None), model


def _boards_of(series: Series) -> dict[str, object]:
    return {"game": series.game, **series.options, "seed": series.seed}


def _compare(store: Store, first: Run, second: Run, count: int) -> Comparison:
    pairing = Pairing()
    pairing.add(store.results(first.number, 0, count), store.results(second.number, 0, count))
    return Comparison(first, second, pairing)
