"""Checks which model is to be asked, and finds its server and its key."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from gridsight.core.advice import Advising
from gridsight.core.errors import BadInput

OLLAMA, OPENAI, ANTHROPIC = PROVIDERS = ("ollama", "openai", "anthropic")

OPTIONS = {
    "model": "model",
    "model_url": "url",
    "provider": "provider",
    "ask_below": "below",
    "follow_model": "follow",
    "model_image": "image",
    "model_timeout": "timeout",
}
"""The names that people use, and the fields of `Advising` that they set."""

_OLLAMA_PORT = 11434
_HOSTED = {OPENAI: "https://api.openai.com/v1", ANTHROPIC: "https://api.anthropic.com"}
_KEY_NAMES = {OPENAI: "OPENAI_API_KEY", ANTHROPIC: "ANTHROPIC_API_KEY"}
_LONGEST_NAME, _LONGEST_TIMEOUT = 200, 3600


def advising_from(options: Mapping[str, Any]) -> Advising | None:
    """Gives the checked settings, or None if the options name no model."""
    given = {
        field: options[name] for name, field in OPTIONS.items() if options.get(name) is not None
    }
    return _checked(Advising(**given)) if given.get("model") else None


def _checked(settings: Advising) -> Advising:
    model = settings.model.strip()
    if not 0 < len(model) <= _LONGEST_NAME or not model.isprintable():
        raise BadInput(f"--model must be a name of 1 to {_LONGEST_NAME} signs; correct it")
    if settings.provider not in (None, *PROVIDERS):
        raise BadInput(f"there is no such provider; use {', '.join(PROVIDERS)}")
    # No chance is above 1, so 85 can only be a percentage.
    below = settings.below / 100 if settings.below > 1 else settings.below
    if not 0 <= below <= 1:
        raise BadInput("--ask-below is a chance of being safe; give one such as 0.85")
    if not (math.isfinite(settings.timeout) and 0 < settings.timeout <= _LONGEST_TIMEOUT):
        raise BadInput(f"--model-timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds")
    url = None if settings.url is None else base_url(settings.url, "--model-url")
    claude = model.startswith("claude-") and not url
    provider = settings.provider or (ANTHROPIC if claude else None)
    return replace(settings, model=model, url=url, provider=provider, below=below)


def base_url(text: str, source: str) -> str:
    """Checks a server's address.

    The text is never repeated in an error, since it may hold a key.
    """
    url = text.strip().rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not re.fullmatch(r"[!-~]{1,2000}", url):
        raise BadInput(f"{source} is no web address; give one such as http://127.0.0.1:8080/v1")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise BadInput(f"{source} must hold no key or query; put a key in GRIDSIGHT_MODEL_KEY")
    return parts.geturl()


def server_of(url: str | None, provider: str | None) -> str:
    return url or _HOSTED.get(provider or OLLAMA) or _local_ollama()


def _local_ollama() -> str:
    host = os.environ.get("OLLAMA_HOST", "").strip() or "127.0.0.1"
    url = base_url(f"127.0.0.1{host}" if host.startswith(":") else host, "OLLAMA_HOST")
    parts = urlsplit(url.replace("//0.0.0.0", "//127.0.0.1"))
    port = "" if parts.port or "://" in host else f":{_OLLAMA_PORT}"
    return parts._replace(netloc=parts.netloc + port).geturl()


def key_name(provider: str) -> str | None:
    """Gives the variable of the environment that this provider's key is taken from."""
    names = filter(None, ("GRIDSIGHT_MODEL_KEY", _KEY_NAMES.get(provider)))
    return next((name for name in names if os.environ.get(name, "").strip()), None)


def owner_of(variable: str) -> str | None:
    """Gives the host that the key in this variable is for, if its name tells."""
    hosts = {name: urlsplit(_HOSTED[provider]).hostname for provider, name in _KEY_NAMES.items()}
    return hosts.get(variable)


def key_for(provider: str) -> str | None:
    if not (name := key_name(provider)):
        return None
    if not re.fullmatch(r"[!-~]+", key := os.environ[name].strip()):
        raise BadInput(f"{name} holds a space or a sign that no key has; set it again")
    return key
