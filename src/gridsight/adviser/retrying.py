"""Calls again when a server is busy, after as long as it asks for."""

import logging
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

from gridsight.core.advice import BadReply, Verdict
from gridsight.core.control import Control

Answer = TypeVar("Answer")

_MOST_TRIES = 8
_FIRST_WAIT = 0.5
_WORTH_TELLING = 2.0

_log = logging.getLogger(__name__)


class Busy(BadReply):
    """The server is overloaded, or has been asked too often."""

    def __init__(self, detail: str, seconds: float | None) -> None:
        super().__init__(Verdict.SERVER_ERROR, detail)
        self.seconds = seconds


class Rephrased(Exception):
    """A provider has learnt to ask this model in another way, and is to be called again."""


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """Reads how long a server asks to be left alone: in milliseconds, in seconds or as a date."""
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(ValueError):
            if math.isfinite(seconds := float(headers.get(name, "")) * unit):
                return max(seconds, 0)
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(headers.get("retry-after", ""))
        return max(date.timestamp() - time.time(), 0)
    return None


def patiently(call: Callable[[], Answer], control: Control, patience: float) -> Answer:
    """Gives the call's answer. Raises `Busy` rather than wait more than `patience` in all."""
    refusals = 0
    while True:
        try:
            return call()
        except Rephrased:
            continue
        except Busy as busy:
            seconds = _FIRST_WAIT * 2**refusals if busy.seconds is None else busy.seconds
            refusals, patience = refusals + 1, patience - seconds
            if refusals == _MOST_TRIES or patience < 0:
                raise
        if seconds >= _WORTH_TELLING:
            _log.info("The model's server is busy; asking again in %.0f s.", seconds)
        control.sleep(seconds)
