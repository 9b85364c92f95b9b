"""Takes the examples out of the docs."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def example(page, language, number=0):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.DOTALL)[number]
