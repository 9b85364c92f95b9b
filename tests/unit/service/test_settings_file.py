"""The settings file, as people save and mistype it."""

import pytest

from gridsight.core.errors import BadInput
from gridsight.service.settings import Settings
from gridsight.service.settings_file import parse_settings
from harness.docs import example
from harness.samples import SETTINGS


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_way_of_saving_gives_the_same_settings(encoding, newline):
    saved = f"# é\n{SETTINGS}".replace("\n", newline).rstrip().encode(encoding)
    wanted = {"effort": "fast", "ask_below": 0.5, "level": "beginner"}
    settings = Settings(*parse_settings(saved))
    assert settings.for_game("minesweeper") == wanted
    assert "level" not in settings.for_game("match3")


def test_the_docs_example():
    _, by_game = parse_settings(example("settings.md", "toml").encode())
    assert by_game["match3"] == {"rules": "blitz"}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"fast"', "fast", "line 2"),
        ('"fast"', "“fast”", "line 2"),
        ('"fast"', '"quick"', 'line 2: effort must be "fast", "normal" or'),
        ('"fast"', '["fast"]', "line 2: effort must be"),
        ("effort", "efort", "line 2: .* did you mean effort"),
        ("0.5", '"0.5"', "line 3: ask_below must be a number"),
        ("0.5", "nan", "line 3"),
        ("0.5", "0.5\nask_below = 1", "line 4: ask_below is set twice"),
        ("[minesweeper]", "[minesweper]", "line 5: .* did you mean minesweeper"),
        ("[minesweeper]", "", "line 6: level belongs to one game"),
        ('"beginner"', '"hard"', "line 6: .*WxH/M"),
        ('"beginner"', '"beginner', "line 6"),
        ("level", "rules", "line 6: rules is not for minesweeper"),
        ("0.5", "[" * 30_000, "nested too deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(old, new, said):
    with pytest.raises(BadInput, match=said):
        parse_settings(SETTINGS.replace(old, new).encode())
