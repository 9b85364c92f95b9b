"""Pause, step and stop. Every wait in play goes through here, so that a stop is never late."""

import threading
import time
from collections.abc import Callable, Iterator

from gridsight.core.errors import Stopped, TimeUp

_POLL_SECONDS = 0.01


class Control:
    """`pause`, `step`, `resume` and `stop` may be called from any thread."""

    def __init__(self) -> None:
        self._stop_cause: str | None = None
        self._paused = False
        self._steps = threading.Semaphore(0)
        self._deadline = float("inf")
        self._watchers: list[Callable[[], str | None]] = []

    def pause(self) -> None:
        self._paused = True

    def step(self) -> None:
        """Lets one move through a pause."""
        if self._paused:
            self._steps.release()

    def resume(self) -> None:
        self._paused = False

    def stop(self, cause: str) -> None:
        self._stop_cause = self._stop_cause or cause

    def stop_after(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds

    def watch(self, watcher: Callable[[], str | None]) -> None:
        """Adds a check that returns a cause when play must stop."""
        self._watchers.append(watcher)

    def check(self) -> None:
        """Raises `Stopped` if play must stop."""
        for watcher in self._watchers:
            if cause := watcher():
                self.stop(cause)
        if self._stop_cause:
            raise Stopped(self._stop_cause)
        if time.monotonic() >= self._deadline:
            raise TimeUp("the time is up")

    def hold(self, delay: float) -> bool:
        """Waits between two moves, for `delay` and through any pause. Says whether it waited."""
        self.sleep(delay)
        waited = delay > 0 or self._paused
        while self._paused and not self._steps.acquire(timeout=_POLL_SECONDS):
            self.check()
        return waited

    def sleep(self, seconds: float) -> None:
        for _ in self.polls(seconds):
            pass

    def polls(self, seconds: float, interval: float = _POLL_SECONDS) -> Iterator[float]:
        """Yields the time waited so far, at once and then every `interval`, for `seconds`."""
        start = time.monotonic()
        while True:
            self.check()
            yield time.monotonic() - start
            now = time.monotonic()
            if now - start >= seconds:
                return
            wake = min(now + interval, start + seconds)
            while wake - time.monotonic() > _POLL_SECONDS:
                time.sleep(_POLL_SECONDS)
                self.check()
            time.sleep(max(wake - time.monotonic(), 0))
