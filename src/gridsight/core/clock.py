"""The time that play goes by: the real one, or one that passes only when it is waited for."""

import time

_TICK = 0.001


class Clock:
    def now(self) -> float:
        # On Windows before Python 3.13, `monotonic` moves in steps of 16 ms.
        return time.perf_counter()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class FakeClock(Clock):
    """Skips every wait, for replays and tests. Even a wait of nothing takes a moment."""

    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += max(seconds, _TICK)
