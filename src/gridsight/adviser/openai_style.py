"""Any server with OpenAI's chat completions."""

from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from gridsight.adviser.http import LISTING_SECONDS, Rejected, Server, names_in, part_of
from gridsight.adviser.provider import THINKING_TOKENS, Reply, Request, token_count, without_lengths
from gridsight.adviser.retrying import Rephrased

_OPENAIS_OWN = ("api.openai.com", ".openai.azure.com")
_ABOUT_THE_FORMAT = r"response.format|schema|json.(object|mode)|structured output|grammar"


@dataclass(frozen=True)
class _Dialect:
    """How one model is asked. Each part is given up if its server rejects it."""

    formats: tuple[str, ...] = ("json_schema", "json_object")
    """The first is used. With none left, only the prompt asks for JSON."""
    limits: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    """The names that the limit on tokens may have. The first is used."""
    tokens: int = 1024
    temperature: bool = True

    def settings(self, request: Request) -> dict[str, Any]:
        settings: dict[str, Any] = dict.fromkeys(self.limits[:1], self.tokens)
        if self.temperature:
            settings["temperature"] = 0
        if self.formats:
            settings["response_format"] = {"type": self.formats[0]}
        if "json_schema" in self.formats:
            schema = {"name": "reply", "strict": True, "schema": without_lengths(request.schema)}
            settings["response_format"]["json_schema"] = schema
        return settings

    def after(self, rejection: Rejected) -> "_Dialect | None":
        """Gives it without the part that was rejected, or None if that was no part of it."""
        if self.formats and rejection.mentions(_ABOUT_THE_FORMAT):
            return replace(self, formats=self.formats[1:])
        if self.temperature and rejection.mentions("temperature"):
            return replace(self, temperature=False)
        if self.limits and rejection.mentions(r"max_(completion_)?tokens|in the completion"):
            return replace(self, limits=self.limits[1:])
        return None


class OpenAIStyle:
    def __init__(self, url: str, key: str | None) -> None:
        parts = urlsplit(url)
        self._server = Server(url if parts.path else f"{url}/v1", key)
        self._dialects: dict[str, _Dialect] = {}
        self._usual = _Dialect()
        if (parts.hostname or "").endswith(_OPENAIS_OWN):
            # Its reasoning models refuse the usual settings, and count their thoughts as reply.
            limits = ("max_completion_tokens",)
            self._usual = _Dialect(limits=limits, tokens=THINKING_TOKENS, temperature=False)

    def models(self) -> list[str]:
        return names_in(self._server.call("/models", LISTING_SECONDS).get("data"), "id")

    def ask(self, request: Request) -> Reply:
        content: Any = request.prompt
        if request.png:
            picture = {"url": f"data:image/png;base64,{request.png}"}
            content = [
                {"type": "text", "text": content},
                {"type": "image_url", "image_url": picture},
            ]
        dialect = self._dialects.get(request.model, self._usual)
        body = {"model": request.model, "messages": [{"role": "user", "content": content}]}
        try:
            answer = self._server.call(
                "/chat/completions", request.timeout, body | dialect.settings(request)
            )
        except Rejected as rejection:
            if not (plainer := dialect.after(rejection)):
                raise
            self._dialects[request.model] = plainer
            raise Rephrased from None
        reply = _reply_in(answer)
        if reply.cut_off and dialect.tokens < THINKING_TOKENS and _has_thought(answer, reply.text):
            self._dialects[request.model] = replace(dialect, tokens=THINKING_TOKENS)
            raise Rephrased
        return reply


def _reply_in(answer: dict[str, Any]) -> Reply:
    choice = part_of(answer, "choices", 0)
    text, refusal = (part_of(choice, "message", part) for part in ("content", "refusal"))
    return Reply(
        next((words for words in (refusal, text) if words and isinstance(words, str)), ""),
        part_of(choice, "finish_reason") == "length",
        token_count(part_of(answer, "usage", "prompt_tokens")),
        token_count(part_of(answer, "usage", "completion_tokens")),
        refused=bool(refusal) or part_of(choice, "finish_reason") == "content_filter",
    )


def _has_thought(answer: dict[str, Any], text: str) -> bool:
    """Servers give thoughts in a field of their own, or in the text, or only count them."""
    message = part_of(answer, "choices", 0, "message")
    signs = (
        part_of(message, "reasoning"),
        part_of(message, "reasoning_content"),
        part_of(answer, "usage", "completion_tokens_details", "reasoning_tokens"),
    )
    return any(signs) or "think>" in text or not text.strip()
