"""Ollama, by its own API: through `/v1` it would cut a long prompt without saying so."""

from typing import Any

from gridsight.adviser.http import LISTING_SECONDS, Rejected, Server, names_in, part_of
from gridsight.adviser.provider import Reply, Request, token_count
from gridsight.adviser.retrying import Busy, Rephrased
from gridsight.core.advice import BadReply, Verdict
from gridsight.core.errors import BadInput

_CONTEXT_TOKENS, _REPLY_TOKENS = 4096, 300
_THINKING_TOKENS = 8192
"""It is less than a hosted model gets, since the context for it takes this machine's memory."""
_WAYS_TO_THINK = (False, "low", True, False)
"""They are tried in turn. Told not to think, gpt-oss gives an empty answer; a model that cannot
think refuses to."""


class Ollama:
    def __init__(self, url: str, key: str | None) -> None:
        self._server = Server(url.removesuffix("/v1"), key)
        self._sighted: set[str] = set()
        self._ways_to_think: dict[str, tuple[bool | str, ...]] = {}

    def is_there(self) -> bool:
        """Says whether what answers is Ollama. Raises if nothing does, or if it is busy."""
        try:
            return isinstance(
                self._server.call("/api/version", LISTING_SECONDS).get("version"), str
            )
        except BadReply as trouble:
            if trouble.verdict is Verdict.UNREACHABLE or isinstance(trouble, Busy):
                raise
            return False

    def models(self) -> list[str]:
        return names_in(self._server.call("/api/tags", LISTING_SECONDS).get("models"), "name")

    def ask(self, request: Request) -> Reply:
        if request.png and request.model not in self._sighted:
            self._require_sight(request)
        think, *others = self._ways_to_think.get(request.model, _WAYS_TO_THINK)
        try:
            answer = self._server.call("/api/chat", request.timeout, _body(request, think))
        except Rejected as rejection:
            if not (think and rejection.mentions("think")):
                raise
            self._ways_to_think[request.model] = tuple(others)
            raise Rephrased from None
        text = part_of(answer, "message", "content")
        reply = Reply(
            text if isinstance(text, str) else "",
            answer.get("done_reason") == "length" or answer.get("done") is False,
            token_count(answer.get("prompt_eval_count")),
            token_count(answer.get("eval_count")),
        )
        thought_too_long = reply.cut_off and part_of(answer, "message", "thinking")
        if (thought_too_long or not reply.text.strip()) and others and not think:
            self._ways_to_think[request.model] = tuple(others)
            raise Rephrased
        return reply

    def _require_sight(self, request: Request) -> None:
        """Refuses a model that cannot see, which would answer as if there were no image."""
        shown = self._server.call("/api/show", request.timeout, {"model": request.model})
        if isinstance(can := shown.get("capabilities"), list) and "vision" not in can:
            raise BadInput(f"{request.model} takes no images; leave out --model-image")
        self._sighted.add(request.model)


def _body(request: Request, think: bool | str) -> dict[str, Any]:
    images = {"images": [request.png]} if request.png else {}
    room = _THINKING_TOKENS if think else 0
    return {
        "model": request.model,
        "messages": [{"role": "user", "content": request.prompt, **images}],
        "format": request.schema,
        "think": think,
        "options": {
            "temperature": 0,
            "num_ctx": _CONTEXT_TOKENS + room,
            "num_predict": _REPLY_TOKENS + room,
        },
        **dict.fromkeys(("stream", "truncate", "shift"), False),
    }
