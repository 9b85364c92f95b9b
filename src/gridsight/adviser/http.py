"""JSON over HTTP, with each way to fail turned into a verdict."""

import ipaddress
import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2

from gridsight.adviser.retrying import Busy, asked_wait
from gridsight.core.advice import BadReply, Verdict
from gridsight.core.errors import Unavailable

Client = TypeVar("Client")

LISTING_SECONDS = 3.0

_LARGEST_REPLY = 2**20
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|prompt (is too long|has \d+ tokens)", re.IGNORECASE
)
_BUSY = (408, 429, 502, 503, 504, 529)
_OUT_OF_CREDIT = "insufficient_quota"
"""OpenAI says this with a 429, but no wait mends it."""


class Rejected(BadReply):
    """The server will not take the request as it is, but might take it in another form."""

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(pattern, str(self), re.IGNORECASE))


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def refusal(status: int, body: str, headers: Mapping[str, str]) -> BadReply:
    detail = f"the server answered {status}: {body}"
    if status in _BUSY and _OUT_OF_CREDIT not in body:
        return Busy(detail, asked_wait(headers))
    verdict = Verdict.PROMPT_TOO_LONG if _TOO_LONG.search(body) else Verdict.SERVER_ERROR
    return (Rejected if status in (400, 422) else BadReply)(verdict, detail)


def client_for(url: str, make: Callable[..., Client], **settings: object) -> Client:
    try:
        # A proxy that is set for the internet cannot reach this machine.
        return make(trust_env=not is_local(url), **settings)
    except (ImportError, ValueError, httpx2.InvalidURL):
        raise Unavailable(
            "the proxy in ALL_PROXY, HTTPS_PROXY or HTTP_PROXY cannot be used; name an http:// "
            "one, or for socks5:// run pip install socksio"
        ) from None


class Server:
    def __init__(self, url: str, key: str | None) -> None:
        self.url = url
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = client_for(url, httpx2.Client, headers=headers)

    def call(self, path: str, timeout: float, body: dict[str, Any] | None = None) -> dict[str, Any]:
        try:
            response, data = self._exchange(path, timeout, body)
        except httpx2.TimeoutException:
            raise BadReply(Verdict.TIME_OUT, f"no answer came in {timeout:g} s") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, UnicodeError):
            raise BadReply(Verdict.UNREACHABLE, f"no server answers at {self.url}") from None
        text = data.decode(errors="replace")
        if response.status_code != 200:
            raise refusal(response.status_code, text, response.headers)
        try:
            answer = json.loads(text)
        except (ValueError, RecursionError):
            answer = None
        if not isinstance(answer, dict):
            raise BadReply(Verdict.SERVER_ERROR, f"this is no model server's answer: {text}")
        return answer

    def _exchange(
        self, path: str, timeout: float, body: object
    ) -> tuple[httpx2.Response, bytearray]:
        method, deadline, data = "POST" if body else "GET", time.monotonic() + timeout, bytearray()
        with self._client.stream(method, self.url + path, json=body, timeout=timeout) as response:
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > _LARGEST_REPLY:
                    raise BadReply(Verdict.SERVER_ERROR, "the answer is past the limit of 1 MB")
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("")
            return response, data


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
