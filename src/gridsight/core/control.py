"""Pause, step and stop. Every wait in play goes through here, so that a stop is never late."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from gridsight.core.clock import Clock
from gridsight.core.errors import Stopped, TimeUp

_POLL_SECONDS, _LAST_LOOK_SECONDS = 0.01, 3.0


class Control:
    """Pauses, steps, resumes and stops play. Any thread may ask for those."""

    def __init__(self, mouse_pauses: bool = False, clock: Clock | None = None) -> None:
        """With `mouse_pauses`, a person who takes the mouse pauses play and does not end it."""
        self.mouse_pauses = mouse_pauses
        self.clock = clock or Clock()
        self.delay = 0.0
        """Seconds after each move. It may be changed in play."""
        self.paused = False
        self.pauses_sat_out = 0
        self.model_calls, self.asking_model = 0, False
        """The calls to a model that were begun, and whether play is waiting for one now."""
        self._steps: deque[None] = deque()
        self._stop_cause: str | None = None
        self._deadline, self._spared_until = float("inf"), float("-inf")
        self._watchers: list[Callable[[], str | None]] = []

    def pause(self) -> None:
        self._steps.clear()
        self.paused = True

    def step(self) -> None:
        """Lets one move through a pause."""
        if self.paused:
            self._steps.append(None)

    def resume(self) -> None:
        self.paused = False

    @property
    def held(self) -> bool:
        return self.paused and not self._steps

    def stop(self, cause: str) -> None:
        self._stop_cause = self._stop_cause or cause

    def stop_after(self, seconds: float) -> None:
        self._deadline = self.clock.now() + seconds

    def watch(self, watcher: Callable[[], str | None]) -> None:
        """Adds a check that returns a cause when play must stop."""
        self._watchers.append(watcher)

    def check(self) -> None:
        """Raises `Stopped` if play must stop."""
        if self.clock.now() < self._spared_until:
            return
        for watcher in self._watchers:
            if cause := watcher():
                self.stop(cause)
        if self._stop_cause:
            raise Stopped(self._stop_cause)
        if self.clock.now() >= self._deadline:
            raise TimeUp("the time is up")

    @contextmanager
    def last_look(self) -> Iterator[None]:
        """Lets something that makes no input finish in spite of a stop, if it is quick."""
        self._spared_until = self.clock.now() + _LAST_LOOK_SECONDS
        try:
            with suppress(Stopped):
                yield
        finally:
            self._spared_until = float("-inf")

    def sit_out_a_pause(self) -> bool:
        """Says whether there was one."""
        self.check()
        if not self.held:
            return False
        while self.held:
            self.sleep(_POLL_SECONDS)
        self.pauses_sat_out += 1
        return True

    def after_a_move(self) -> bool:
        """Uses up a step, and waits out the delay. Says whether the board should be seen again."""
        with suppress(IndexError):
            self._steps.pop()
        for waited in self.polls(float("inf"), min(self.delay, _POLL_SECONDS)):
            if waited >= self.delay:
                break
        return self.delay > 0 or self.paused

    def sleep(self, seconds: float) -> None:
        for _ in self.polls(seconds):
            pass

    def polls(self, seconds: float, interval: float = _POLL_SECONDS) -> Iterator[float]:
        """Yields the time waited so far, at once and then every `interval`, for `seconds`."""
        start = self.clock.now()
        while True:
            self.check()
            yield self.clock.now() - start
            now = self.clock.now()
            if now - start >= seconds:
                return
            wake = min(now + interval, start + seconds)
            while wake - self.clock.now() > _POLL_SECONDS:
                self.clock.sleep(_POLL_SECONDS)
                self.check()
            self.clock.sleep(max(wake - self.clock.now(), 0))
