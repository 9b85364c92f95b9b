import ast
import re
from pathlib import Path

import pytest

import gridsight
from gridsight.dashboard.wording import for_the_page


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("it needs a model; name one with --model", "it needs a model; name one with “Model”"),
        ("no layout fits; check --mines", "no layout fits; check “Mines in all”"),
        ("there is no display; add --headless", "there is no display"),
        ("it is misread; show it all, or see `gridsight doctor`", "it is misread; show it all"),
        (
            "To stop: press Ctrl-C, or press F8, or move the mouse once I have clicked.",
            "To stop: press Stop, or press F8. Moving the mouse pauses.",
        ),
        ("no window has '--model' in its title; name one ('vi --help')",) * 2,
        ("none answers; start one with --remote-debugging-port=9222",) * 2,
    ],
)
def test_a_message_names_only_what_the_page_has(message, shown):
    assert for_the_page(message) == shown


def test_no_remedy_of_a_screen_or_a_model_keeps_a_flag():
    root, remedies = Path(gridsight.__file__).parent, []
    for path in [*root.glob("screens/**/*.py"), *root.glob("adviser/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and re.search(r"; .* --\w", str(node.value)):
                remedies.append(for_the_page(node.value).partition("; ")[2])
    assert len(remedies) > 3
    assert not [each for each in remedies if re.search(r" --(?!remote-|user-data)\w", each)]
