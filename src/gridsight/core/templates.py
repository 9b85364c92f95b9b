"""A user's own prompt: text with `{fields}` in it. Nothing in it is ever evaluated."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from gridsight.core.errors import BadInput
from gridsight.core.text import decode_text

MAX_PROMPT_BYTES = 64 * 2**10

# Braces that hold quotes, commas or several words are a reply's JSON, and so are plain text.
_NAME = r"""[^\W\d][^\s{}"',]*"""
_FIELD = re.compile(rf"\{{(?P<escaped>\{{{_NAME}\}})\}}|\{{ *(?P<name>{_NAME}) *\}}")


@dataclass(frozen=True)
class Template:
    text: str

    @classmethod
    def parse(cls, data: bytes, known: Collection[str]) -> "Template":
        """Gives the same template whatever encoding and line endings an editor gave the file."""
        if not data.strip():
            raise BadInput("it is empty; write the prompt in it")
        text = re.sub(r"\r\n?", "\n", decode_text(data, "save the prompt as plain text"))
        if re.search(r"[\0-\x08]", text) or text.startswith(r"{\rtf"):
            raise BadInput("this is not plain text; save the prompt as plain text")
        for found in _FIELD.finditer(text):
            if found["name"] and found["name"] not in known:
                line = text.count("\n", 0, found.start()) + 1
                raise BadInput(
                    f"{found[0][:40]} in line {line} is no field; use {listed(known)}, "
                    "or double the braces to keep it as text"
                )
        return cls(text.strip())

    @property
    def fields(self) -> set[str]:
        return {found["name"] for found in _FIELD.finditer(self.text) if found["name"]}

    def filled(self, values: Mapping[str, str]) -> str:
        return _FIELD.sub(lambda found: found["escaped"] or values[found["name"]], self.text)


def listed(names: Collection[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in names)
