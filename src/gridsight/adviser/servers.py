"""Picks the provider for a server, and lists its models."""

import logging
from functools import lru_cache
from importlib.util import find_spec
from urllib.parse import urlsplit

from gridsight.adviser.http import LISTING_SECONDS, is_local
from gridsight.adviser.ollama import Ollama
from gridsight.adviser.openai_style import OpenAIStyle
from gridsight.adviser.provider import Provider
from gridsight.adviser.retrying import patiently
from gridsight.adviser.settings import (
    ANTHROPIC,
    OLLAMA,
    OPENAI,
    key_for,
    key_name,
    owner_of,
    server_of,
)
from gridsight.core.advice import BadReply
from gridsight.core.control import Control
from gridsight.core.errors import Unavailable
from gridsight.core.text import printable

_LONGEST_TEXT = 4000

_log = logging.getLogger(__name__)


def require(url: str | None, provider: str | None) -> None:
    """Raises for what no later try could fix."""
    server_of(url, provider)
    if provider == ANTHROPIC and not find_spec("anthropic"):
        raise Unavailable('Anthropic\'s API needs an extra; run pip install ".[anthropic]"')
    if not key_for(provider or OPENAI) and provider in (OPENAI, ANTHROPIC) and not url:
        raise Unavailable(f"that provider needs a key; set {provider.upper()}_API_KEY")


def provider_for(url: str | None, provider: str | None) -> Provider:
    provider = provider or (None if url else OLLAMA)
    return _connect(server_of(url, provider), provider, key_for(provider or OPENAI))


@lru_cache(maxsize=8)
def _connect(url: str, provider: str | None, key: str | None) -> Provider:
    if provider == ANTHROPIC:
        from gridsight.adviser.claude import Claude

        return Claude(url, key)
    if provider == OLLAMA or (provider is None and Ollama(url, None).is_there()):
        return Ollama(url, key_for(OLLAMA))
    return OpenAIStyle(url, key)


@lru_cache(maxsize=8)
def warn_of_exposed_key(server: Provider, url: str | None, provider: str | None) -> None:
    """Warns, once, if a key is about to go to a host that it is not for, or in the clear."""
    name = key_name(OLLAMA if isinstance(server, Ollama) else provider or OPENAI)
    address = server_of(url, provider)
    scheme, host = urlsplit(address).scheme, urlsplit(address).hostname
    if name and owner_of(name) not in (None, host):
        _log.warning(
            "%s is being sent to %s, not to %s. For another server's key, set GRIDSIGHT_MODEL_KEY.",
            *(name, host, owner_of(name)),
        )
    if name and scheme == "http" and not is_local(address):
        _log.warning("%s is being sent to %s over plain HTTP, which others can read.", name, host)


def list_models(url: str | None, provider: str | None) -> list[str]:
    def listing() -> list[str]:
        warn_of_exposed_key(server := provider_for(url, provider), url, provider)
        return server.models()

    require(url, provider)
    try:
        return [fit_to_keep(name) for name in patiently(listing, Control(), LISTING_SECONDS)]
    except BadReply as trouble:
        raise Unavailable(printable(fit_to_keep(str(trouble))[:200])) from None


def fit_to_keep(text: str) -> str:
    """Gives a server's words, short, and without any key that it has echoed."""
    for key in filter(None, map(key_for, (OPENAI, ANTHROPIC))):
        text = text.replace(key, "(key)") if len(key) > 7 else text
    return text[:_LONGEST_TEXT].encode(errors="replace").decode()
