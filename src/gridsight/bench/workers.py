"""Who plays the batches: this process, a pool of processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from gridsight.core.errors import BadInput, GridsightError, Unavailable
from gridsight.core.series import Batch, Simulator

_QUEUED_PER_WORKER = 8
_MOST_ON_WINDOWS = 61
"""Python refuses a larger pool there."""
_CONNECT_SECONDS = 10
_WAKE_SECONDS = 0.2


class Task(NamedTuple):
    simulator: Simulator
    first: int
    games: int


@dataclass(frozen=True)
class Workers:
    executor: Executor | None
    """It is None if the games are played in this process."""
    count: Callable[[], int]

    def play(self, tasks: Iterable[Task]) -> Iterator[Batch]:
        """Yields batches in the tasks' order, so that no result depends on a worker's speed."""
        queued: deque[Future[Batch]] = deque()
        for task in tasks:
            if self.executor is None:
                yield _play(task)
                continue
            queued.append(self.executor.submit(_play, task))
            if len(queued) >= _QUEUED_PER_WORKER * max(self.count(), 1):
                yield _result_of(queued.popleft())
        while queued:
            yield _result_of(queued.popleft())


def _result_of(future: Future[Batch]) -> Batch:
    # A wait with no time limit misses a Ctrl-C that the system hands to another thread.
    while not future.done():
        futures.wait([future], _WAKE_SECONDS)
    return future.result()


def _play(task: Task) -> Batch:
    return task.simulator.play(task.first, task.games)


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextmanager
def local_workers(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(None, lambda: 1)
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_the_parent)
    try:
        yield Workers(pool, lambda: jobs)
    except BrokenExecutor:
        raise Unavailable("a worker process died, perhaps for want of memory") from None
    except KeyboardInterrupt:
        # A worker may be stuck in a user's player, and its batch would not be stored anyway.
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    """Connects to a Dask cluster, which itself runs a dead worker's batches again."""
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import get_address_host_port
    except ImportError:
        raise Unavailable("--scheduler needs Dask; install gridsight[cluster]") from None
    try:
        # Tried first, since a client that fails to start is slow and noisy to get rid of.
        socket.create_connection(get_address_host_port(address), _CONNECT_SECONDS).close()
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, OverflowError):
        raise BadInput(f"{address[:80]!r} is no address; use tcp://HOST:PORT") from None
    except OSError:
        raise Unavailable(f"no Dask scheduler answers at {address[:80]}; start one") from None
    try:
        yield Workers(client.get_executor(pure=False), lambda: sum(client.nthreads().values()))
    except GridsightError:
        raise
    except (CancelledError, KilledWorker, OSError, ImportError, RuntimeError) as error:
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        raise Unavailable(f"the cluster failed ({cause}); check that it has Gridsight") from None
    finally:
        client.close()
