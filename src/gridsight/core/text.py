"""Text as people's editors save it, and text made safe to print."""

from gridsight.core.errors import BadInput

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
"""A grid has too few letters for a free guess among all encodings."""


def decode_text(data: bytes, mend: str = "give a screenshot, JSON or a typed grid") -> str:
    """Gives the text in a file, or raises `BadInput` that ends with `mend`."""
    # The detector takes longer to load than a typed position takes to solve.
    if data.isascii() and b"\0" not in data:
        return data.decode()
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    if found["encoding"] is None:
        raise BadInput(f"this is neither text nor an image; {mend}")
    return data.decode(found["encoding"], "replace")


def sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}{'' if message.endswith(('.', '?')) else '.'}"


def printable(text: str) -> str:
    """One line with no control characters, so that a name cannot drive a terminal."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)
