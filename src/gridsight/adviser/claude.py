"""Anthropic's API, through its own library, which is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic

from gridsight.adviser.http import LISTING_SECONDS, Rejected, client_for, refusal
from gridsight.adviser.provider import THINKING_TOKENS, Reply, Request, token_count, without_lengths
from gridsight.adviser.retrying import Rephrased
from gridsight.core.advice import BadReply, Verdict

_MOST_MODELS = 1000


class Claude:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = url.removesuffix("/v1")
        # Its own retries could not be stopped, so ours are used.
        self._client = anthropic.Anthropic(
            api_key=key or "none",
            base_url=self._url,
            max_retries=0,
            http_client=client_for(url, anthropic.DefaultHttpxClient, follow_redirects=False),
        )
        self._without_schemas: set[str] = set()

    def models(self) -> list[str]:
        with self._judging():
            page = self._client.models.list(limit=_MOST_MODELS, timeout=LISTING_SECONDS)
            return [model.id for model in page.data]

    def ask(self, request: Request) -> Reply:
        bound = request.model not in self._without_schemas
        try:
            with self._judging():
                return self._reply_to(request, bound)
        except Rejected as rejection:
            if not (bound and rejection.mentions("output.(config|format)|schema")):
                raise
            self._without_schemas.add(request.model)
            raise Rephrased from None

    def _reply_to(self, request: Request, bound: bool) -> Reply:
        source = {"type": "base64", "media_type": "image/png", "data": request.png}
        content: list[Any] = [{"type": "image", "source": source}] if request.png else []
        content.append({"type": "text", "text": request.prompt})
        shape: Any = {"format": {"type": "json_schema", "schema": without_lengths(request.schema)}}
        message = self._client.messages.create(
            model=request.model,
            max_tokens=THINKING_TOKENS,
            messages=[{"role": "user", "content": content}],
            output_config=shape if bound else anthropic.omit,
            timeout=request.timeout,
        )
        if message.stop_reason == "schema_enforcement_failed":
            raise BadReply(
                Verdict.SERVER_ERROR, "the server could not hold the reply to its schema"
            )
        return Reply(
            "".join(block.text for block in message.content if block.type == "text"),
            message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
            token_count(message.usage.input_tokens),
            token_count(message.usage.output_tokens),
            refused=message.stop_reason == "refusal",
        )

    @contextmanager
    def _judging(self) -> Iterator[None]:
        try:
            yield
        except anthropic.APITimeoutError:
            raise BadReply(Verdict.TIME_OUT, "no answer came in time") from None
        except anthropic.APIConnectionError:
            raise BadReply(Verdict.UNREACHABLE, f"no server answers at {self._url}") from None
        except anthropic.APIStatusError as error:
            raise refusal(error.status_code, error.message, error.response.headers) from None
        # The library does not check the shape of what it is sent.
        except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
            raise BadReply(Verdict.SERVER_ERROR, "this is no answer of Anthropic's API") from None
