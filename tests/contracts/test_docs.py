"""The docs' examples run, and their links lead somewhere."""

import json
import re

import pytest

from gridsight.core.files import File
from gridsight.match3.formats import position_from_json
from gridsight.minesweeper import solve
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.game import SPEC
from gridsight.minesweeper.tables.adapter import Adapter
from gridsight.service.games import all_games
from harness.docs import ROOT, example

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(("number", "strategy"), [(0, "single-cell"), (1, "search")])
def test_the_python_examples(number, strategy):
    exec(example("api.md", "python", number), names := {})
    assert names["answer"].strategy == strategy


def test_the_match3_example():
    assert position_from_json(json.loads(example("match3.md", "json"))).multiplier == 2


def test_the_file_examples(tmp_path):
    typed = parse_any(File("", example("files.md", "text").encode())).position
    assert (typed.rows, typed.mines) == (("001F.", "0012.", "0001."), 2)
    assert solve(typed).safe == ((4, 0),)
    assert parse_any(File("", SPEC.typed_example.encode())).position == typed
    position = parse_any(File("", example("files.md", "json").encode())).position
    assert (position.mines, solve(position).best is None) == (2, False)
    (tmp_path / "a.toml").write_text(example("pages.md", "toml"))
    assert Adapter.load(tmp_path / "a.toml").tiles["open1"] == "1"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], name


def test_every_file_that_the_architecture_names_exists():
    page, package = (ROOT / "docs" / "architecture.md").read_text("utf-8"), ROOT / "src/gridsight"
    games = [package / name for name in all_games()]
    folders = [ROOT, package, package / "core", package / "match3" / "search", *games]
    paths = re.findall(r"`([a-z][a-z\d_/*]*(?:/|\.(?:py|js|html|css)))`", page)
    assert len(paths) > 50
    assert [path for path in paths if not any(any(each.glob(path)) for each in folders)] == []
