"""Ollama, by its own API: through `/v1` it would cut a long prompt without saying so."""

from gridsight.adviser.http import LISTING_SECONDS, Server, names_in, part_of
from gridsight.adviser.provider import Reply, Request, token_count
from gridsight.core.advice import BadReply, Verdict
from gridsight.core.errors import BadInput

_CONTEXT_TOKENS, _REPLY_TOKENS = 4096, 300


class Ollama:
    def __init__(self, url: str, key: str | None) -> None:
        self._server = Server(url.removesuffix("/v1"), key)

    def is_there(self) -> bool:
        """Says whether what answers is Ollama. Raises if nothing does."""
        try:
            return isinstance(
                self._server.call("/api/version", LISTING_SECONDS).get("version"), str
            )
        except BadReply as trouble:
            if trouble.verdict is Verdict.UNREACHABLE:
                raise
            return False

    def models(self) -> list[str]:
        return names_in(self._server.call("/api/tags", LISTING_SECONDS).get("models"), "name")

    def ask(self, request: Request) -> Reply:
        if request.png:
            self._require_sight(request)
        images = {"images": [request.png]} if request.png else {}
        options = {"temperature": 0, "num_ctx": _CONTEXT_TOKENS, "num_predict": _REPLY_TOKENS}
        body = {
            "model": request.model,
            "messages": [{"role": "user", "content": request.prompt, **images}],
            "format": request.schema,
            "options": options,
            **dict.fromkeys(("stream", "think", "truncate", "shift"), False),
        }
        answer = self._server.call("/api/chat", request.timeout, body)
        text = part_of(answer, "message", "content")
        return Reply(
            text if isinstance(text, str) else "",
            answer.get("done_reason") == "length" or answer.get("done") is False,
            token_count(answer.get("prompt_eval_count")),
            token_count(answer.get("eval_count")),
        )

    def _require_sight(self, request: Request) -> None:
        """Refuses to send a picture to a model that cannot see.

        A model that cannot see answers as if there were no image.
        """
        shown = self._server.call("/api/show", request.timeout, {"model": request.model})
        if isinstance(can := shown.get("capabilities"), list) and "vision" not in can:
            raise BadInput(f"{request.model} takes no images; leave out --model-image")
