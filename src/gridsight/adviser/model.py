"""Puts one prompt to a model, within a time limit, and never past a stop."""

import base64
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from gridsight.adviser.provider import Reply, Request, Schema
from gridsight.adviser.servers import fit_to_keep, provider_for, require
from gridsight.core.advice import ANSWERED, Advising, BadReply, Consultation, Verdict
from gridsight.core.control import Control
from gridsight.core.screen import Image
from gridsight.core.text import printable
from gridsight.vision.images import encoded

Ask = Callable[[str, Schema, Callable[[], Image]], Consultation]

_log = logging.getLogger(__name__)


class Model:
    def __init__(self, settings: Advising, control: Control) -> None:
        require(settings.url, settings.provider)
        self._settings, self._control = settings, control
        self._warned: set[Verdict] = set()

    def ask(self, prompt: str, schema: Schema, picture: Callable[[], Image]) -> Consultation:
        settings, start = self._settings, time.monotonic()
        png = base64.b64encode(encoded(picture())).decode() if settings.image else None
        try:
            reply = self._wait_for(Request(settings.model, prompt, schema, png, settings.timeout))
        except BadReply as trouble:
            detail = fit_to_keep(str(trouble))
            if trouble.verdict not in self._warned:
                self._warned.add(trouble.verdict)
                _log.warning("The model gave no reply: %s", printable(detail[:200]))
            return Consultation(prompt, detail, trouble.verdict.value, time.monotonic() - start)
        verdict = Verdict.CUT_OFF.value if reply.cut_off else ANSWERED
        consultation = Consultation(
            prompt, fit_to_keep(reply.text), verdict, time.monotonic() - start
        )
        return replace(
            consultation, prompt_tokens=reply.prompt_tokens, reply_tokens=reply.reply_tokens
        )

    def _wait_for(self, request: Request) -> Reply:
        outcome: Future[Reply] = Future()

        def call() -> None:
            try:
                provider = provider_for(self._settings.url, self._settings.provider)
                outcome.set_result(provider.ask(request))
            except Exception as error:
                outcome.set_exception(error)

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        for _ in self._control.polls(request.timeout, 0):
            thread.join(0.01)
            if outcome.done():
                return outcome.result()
        raise BadReply(Verdict.TIME_OUT, f"no answer came in {request.timeout:g} s")
