"""JSON over HTTP, with each way to fail turned into a verdict."""

import json
import re
import time
from typing import Any
from urllib.parse import urlsplit

import httpx2

from gridsight.core.advice import BadReply, Verdict

LISTING_SECONDS = 3.0

_LARGEST_REPLY = 2**20
_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def refusal(status: int, body: str) -> BadReply:
    verdict = Verdict.PROMPT_TOO_LONG if _TOO_LONG.search(body) else Verdict.SERVER_ERROR
    return BadReply(verdict, f"the server answered {status}: {body}")


class Server:
    def __init__(self, url: str, key: str | None) -> None:
        self.url = url
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        # A proxy that is set for the internet cannot reach this machine.
        self._client = httpx2.Client(headers=headers, trust_env=not is_local(url))

    def call(self, path: str, timeout: float, body: dict[str, Any] | None = None) -> dict[str, Any]:
        try:
            status, data = self._exchange(path, timeout, body)
        except httpx2.TimeoutException:
            raise BadReply(Verdict.TIME_OUT, f"no answer came in {timeout:g} s") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError):
            raise BadReply(Verdict.UNREACHABLE, f"no server answers at {self.url}") from None
        text = data.decode(errors="replace")
        if status != 200:
            raise refusal(status, text)
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise BadReply(Verdict.SERVER_ERROR, f"this is no model server's answer: {text}")
        return answer

    def _exchange(self, path: str, timeout: float, body: object) -> tuple[int, bytearray]:
        method, deadline, data = "POST" if body else "GET", time.monotonic() + timeout, bytearray()
        with self._client.stream(method, self.url + path, json=body, timeout=timeout) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _LARGEST_REPLY:
                    raise BadReply(Verdict.SERVER_ERROR, "the answer is past the limit of 1 MB")
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("")
            return response.status_code, data


def part_of(value: Any, *path: str | int) -> Any:
    """Gives the part of an answer at that path, or None if the answer has another shape."""
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            return None
    return value


def names_in(listing: object, key: str) -> list[str]:
    names = [part_of(entry, key) for entry in listing] if isinstance(listing, list) else []
    return sorted(name for name in names if isinstance(name, str))
