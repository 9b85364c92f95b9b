"""Plays the batches that stored runs still lack. Only this process writes to the history."""

import itertools
import time
from collections.abc import Iterator, Sequence

from gridsight.bench.workers import Task, Workers
from gridsight.core.errors import Unavailable
from gridsight.core.series import Batch, Simulator
from gridsight.history.records import Run
from gridsight.history.store import Store


def play_on(
    store: Store, runs: Sequence[Run], simulators: Sequence[Simulator], workers: Workers
) -> Iterator[list[Batch]]:
    """Yields a batch of each run, for the same games, once it is stored."""
    planned, size = runs[0].planned or 0, runs[0].batch_size
    done = store.batches_done(runs[0].number)
    tasks = (
        Task(simulator, first, min(size, planned - first))
        for first in range(0, planned, size)
        if first not in done
        for simulator in simulators
    )
    batches, last = workers.play(tasks), time.monotonic()
    while abreast := list(itertools.islice(batches, len(runs))):
        for simulator, batch in zip(simulators, abreast, strict=True):
            if batch.engine != simulator.engine():
                raise Unavailable(
                    f"a worker has Gridsight {batch.engine} and this is {simulator.engine()}; "
                    "install the same release everywhere"
                )
        seconds, last = time.monotonic() - last, time.monotonic()
        with store.transaction():
            for run, batch in zip(runs, abreast, strict=True):
                store.add_batch(run.number, batch, seconds)
        yield abreast
