"""Text as people's editors save it, and text made safe to print."""

from gridsight.core.errors import BadInput

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A grid has too few letters for a free guess among all encodings."""


def decode_text(data: bytes, remedy: str = "give a screenshot, JSON or a typed grid") -> str:
    """Gives the text in a file, or raises `BadInput` that ends with `remedy`."""
    # Imported here, since most commands read no text.
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise BadInput(f"this is neither text nor an image; {remedy}")
    return data.decode(found["encoding"], "replace")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(message: str) -> str:
    return capitalised(message) + ("" if message.endswith((".", "?")) else ".")


def printable(text: str) -> str:
    """Gives one line with no control characters, so that a name cannot drive a terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
