"""No input crashes a parser."""

import json

import cv2
import numpy as np
import pytest

from gridsight.core.files import File
from gridsight.core.options import SOLVE
from gridsight.core.places import parse_region
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.levels import parse_level
from gridsight.minesweeper.tables.adapter import Adapter
from gridsight.presentation.positions import answer_json
from gridsight.service.options import OptionsByGame
from gridsight.service.settings_file import parse_settings
from gridsight.service.solving import problem_in
from gridsight.vision.images import decode
from harness.docs import example
from harness.fuzzing import edited, rarer_outcome, spoiled
from harness.samples import LAYOUTS, SETTINGS


@pytest.mark.parametrize(("game", "page"), [("minesweeper", "files.md"), ("match3", "match3.md")])
def test_no_json_crashes_a_game(game, page):
    keys = ["doubtful", "state", "width", "box", "rules", "first_click", "multiplier", "value"]
    inputs = spoiled(json.loads(example(page, "json")), keys)
    options = OptionsByGame(SOLVE, {"effort": "fast"})

    def solve(data):
        problem = problem_in(data, options, game)
        json.dumps(answer_json(problem, problem.solve(), with_size=True))

    assert rarer_outcome(solve, inputs, 800) > 50


def test_no_board_file_crashes_its_parser():
    inputs = edited([bytes([5, 4, 0, 2, 4, 3, 1, 1])], [bytes([n]) for n in (0, 1, 3, 255)])
    assert rarer_outcome(lambda data: parse_any(File("a.mbf", data)), inputs, 2000) > 20


def test_no_adapter_crashes_its_parser(tmp_path):
    def parse(data):
        (tmp_path / "a.toml").write_bytes(data)
        Adapter.load(tmp_path / "a.toml")

    pieces = [b'"', b"[", b"]", b"=", b"\n", b"1", b"\xff", b"(", b"{", b"}", b".", b"#", b"\\"]
    assert rarer_outcome(parse, edited([example("pages.md", "toml").encode()], pieces), 1000) > 50


def test_no_region_or_level_crashes_its_parser():
    pieces = [sign.encode() for sign in "0 9-,x×/²٣."] + [b"9" * 5000]
    for parse, sound in ((parse_region, b"-5,10,300,200"), (parse_level, b"30x16/99")):
        texts = edited([sound], pieces).map(lambda data: data.decode(errors="replace"))
        assert rarer_outcome(parse, texts, 1500) > 50


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".webp", ".tiff"])
def test_no_damaged_image_crashes_the_reader(suffix):
    sound = cv2.imencode(suffix, np.arange(192, dtype=np.uint8).reshape(8, 8, 3))[1].tobytes()
    assert rarer_outcome(decode, edited([sound], [b"\0", b"\xff", b"\x10"]), 300) > 0


def test_no_bytes_crash_the_text_parsers():
    shared = ["4x2x2\n1FHH\n1IHH", "[[1, -1],\n [1, 1]]", "||1||||*||\n||1|| 1", ",,\n0,1,\n,,"]
    shared += ["rows: 1\ncolumns: 2\nmines: 1\n[real]\n1*\n[view]\n1U", "| | |\n|-|-|\n|1|-|"]
    samples = [text.encode() for text in (*LAYOUTS.values(), *shared)]
    pieces = [bytes([byte]) for byte in b'01.x,| \n\t:"{[\x00\xff']
    inputs = edited(samples, pieces)
    assert rarer_outcome(lambda data: parse_any(File("grid.txt", data)), inputs, 2500) > 100


def test_no_bytes_crash_the_settings_parser():
    pieces = [*"\"'[]{}=.,#\n\\ \0é-1", "true", "match3", "player", "model_url", "1979-05-27", "[["]
    inputs = edited([SETTINGS.encode()], [piece.encode() for piece in pieces])
    assert rarer_outcome(parse_settings, inputs, 1500) > 100
