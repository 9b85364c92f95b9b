"""Waiting for the workers."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import pytest

from gridsight.bench import workers
from gridsight.bench.workers import Task, Workers


def test_a_ctrl_c_that_reaches_another_thread_ends_the_wait_for_a_stuck_batch():
    released, finished = threading.Event(), threading.Event()

    def play(first, count):
        time.sleep(0.1)
        signal.raise_signal(signal.SIGINT)
        released.wait(10)
        finished.set()

    with ThreadPoolExecutor(1) as pool:
        with pytest.raises(KeyboardInterrupt):
            next(Workers(pool, lambda: 1).play([Task(SimpleNamespace(play=play), 0, 1)]))
        assert not finished.is_set()
        released.set()


def test_windows_gets_no_more_workers_than_its_python_allows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(workers, "ProcessPoolExecutor", pool := mock.Mock())
    with workers.local_workers(128) as made:
        assert made.count() == pool.call_args.args[0] == 61
