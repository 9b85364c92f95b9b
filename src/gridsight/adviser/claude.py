"""Anthropic's API, through its own library, which is an extra."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic

from gridsight.adviser.http import LISTING_SECONDS, is_local, refusal
from gridsight.adviser.provider import Reply, Request, token_count, without_lengths
from gridsight.core.advice import BadReply, Verdict

_REPLY_TOKENS = 4096


class Claude:
    def __init__(self, url: str, key: str | None) -> None:
        self._url = url.removesuffix("/v1")
        self._client = anthropic.Anthropic(
            api_key=key or "none",
            base_url=self._url,
            max_retries=0,
            http_client=anthropic.DefaultHttpxClient(
                trust_env=not is_local(url), follow_redirects=False
            ),
        )

    def models(self) -> list[str]:
        with self._judging():
            return [model.id for model in self._client.models.list(timeout=LISTING_SECONDS).data]

    def ask(self, request: Request) -> Reply:
        source = {"type": "base64", "media_type": "image/png", "data": request.png}
        content: list[Any] = [{"type": "image", "source": source}] if request.png else []
        schema = without_lengths(request.schema)
        with self._judging():
            message = self._client.messages.create(
                model=request.model,
                max_tokens=_REPLY_TOKENS,
                messages=[
                    {
                        "role": "user",
                        "content": [*content, {"type": "text", "text": request.prompt}],
                    }
                ],
                output_config={"format": {"type": "json_schema", "schema": schema}},
                timeout=request.timeout,
            )
            return Reply(
                "".join(block.text for block in message.content if block.type == "text"),
                message.stop_reason in ("max_tokens", "model_context_window_exceeded"),
                token_count(message.usage.input_tokens),
                token_count(message.usage.output_tokens),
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
            raise refusal(error.status_code, error.message) from None
        # The library does not check the shape of what it is sent.
        except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
            raise BadReply(Verdict.SERVER_ERROR, "this is no answer of Anthropic's API") from None
