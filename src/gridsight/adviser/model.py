"""Puts one prompt to a model, within a time limit, and never past a stop."""

import base64
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import TypeVar

from gridsight.adviser.provider import Reply, Request, Schema
from gridsight.adviser.replies import without_thoughts
from gridsight.adviser.retrying import patiently
from gridsight.adviser.servers import fit_to_keep, provider_for, require, warn_of_exposed_key
from gridsight.core.advice import ANSWERED, Advising, BadReply, Consultation, Verdict
from gridsight.core.control import Control
from gridsight.core.screen import Image
from gridsight.core.text import printable
from gridsight.vision.images import encoded

Ask = Callable[[str, Schema, Callable[[], Image]], Consultation]
Answer = TypeVar("Answer")

_PATIENCE = 180.0
"""The most seconds that one question waits for a busy server."""

_log = logging.getLogger(__name__)


class Model:
    def __init__(self, settings: Advising, control: Control) -> None:
        require(settings.url, settings.provider)
        self._settings, self._control = settings, control
        self._warned: set[Verdict] = set()

    def ask(self, prompt: str, schema: Schema, picture: Callable[[], Image]) -> Consultation:
        settings, start = self._settings, time.monotonic()
        png = base64.b64encode(encoded(picture())).decode() if settings.image else None
        self._control.model_calls += 1
        self._control.asking_model = True
        try:
            request = Request(settings.model, prompt, schema, png, settings.timeout)
            reply, seconds = patiently(partial(self._try, request), self._control, _PATIENCE)
        except BadReply as trouble:
            detail = fit_to_keep(str(trouble))
            if trouble.verdict not in self._warned:
                self._warned.add(trouble.verdict)
                _log.warning("The model gave no reply: %s", printable(detail[:200]))
            return Consultation(prompt, detail, trouble.verdict.value, time.monotonic() - start)
        finally:
            self._control.asking_model = False
        verdict = Verdict.CUT_OFF.value if reply.cut_off else ANSWERED
        verdict = Verdict.REFUSED.value if reply.refused else verdict
        text = fit_to_keep(without_thoughts(reply.text))
        return replace(
            Consultation(prompt, text, verdict, seconds),
            prompt_tokens=reply.prompt_tokens,
            reply_tokens=reply.reply_tokens,
        )

    def _try(self, request: Request) -> tuple[Reply, float]:
        """Gives the reply, and the seconds that this one call took."""
        place = (self._settings.url, self._settings.provider)
        provider = self._wait_for(partial(provider_for, *place))
        warn_of_exposed_key(provider, *place)
        start = time.monotonic()
        return self._wait_for(partial(provider.ask, request)), time.monotonic() - start

    def _wait_for(self, work: Callable[[], Answer]) -> Answer:
        outcome: Future[Answer] = Future()

        def call() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        for _ in self._control.polls(self._settings.timeout, 0):
            thread.join(0.01)
            if outcome.done():
                return outcome.result()
        raise BadReply(Verdict.TIME_OUT, f"no answer came in {self._settings.timeout:g} s")
