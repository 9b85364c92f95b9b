"""Any server with OpenAI's chat completions."""

from typing import Any
from urllib.parse import urlsplit

from gridsight.adviser.http import LISTING_SECONDS, Server, names_in, part_of
from gridsight.adviser.provider import Reply, Request, token_count, without_lengths

_OPENAIS_OWN = ("api.openai.com", ".openai.azure.com")


class OpenAIStyle:
    def __init__(self, url: str, key: str | None) -> None:
        parts = urlsplit(url)
        self._server = Server(url if parts.path else f"{url}/v1", key)
        self._sampling = {"temperature": 0, "max_tokens": 1024}
        if (parts.hostname or "").endswith(_OPENAIS_OWN):
            # Its reasoning models refuse both of those, and count their thoughts as reply.
            self._sampling = {"max_completion_tokens": 8192}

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
        schema = {"name": "reply", "strict": True, "schema": without_lengths(request.schema)}
        body = {
            "model": request.model,
            "messages": [{"role": "user", "content": content}],
            "response_format": {"type": "json_schema", "json_schema": schema},
            **self._sampling,
        }
        answer = self._server.call("/chat/completions", request.timeout, body)
        text = part_of(answer, "choices", 0, "message", "content")
        return Reply(
            text if isinstance(text, str) else "",
            part_of(answer, "choices", 0, "finish_reason") == "length",
            token_count(part_of(answer, "usage", "prompt_tokens")),
            token_count(part_of(answer, "usage", "completion_tokens")),
        )
