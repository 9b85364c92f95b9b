"""Input past a stated limit is refused under a cap of 2 GB, and no input crashes a parser."""

import json
import subprocess
import sys
import zlib
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import cv2
import httpx2
import numpy as np
import pytest

from gridsight.core.files import File
from gridsight.core.options import SOLVE
from gridsight.core.places import parse_region
from gridsight.dashboard.server import serve
from gridsight.minesweeper.formats import parse_any
from gridsight.minesweeper.levels import parse_level
from gridsight.minesweeper.tables.adapter import Adapter
from gridsight.presentation.positions import answer_json
from gridsight.service.options import OptionsByGame
from gridsight.service.solving import problem_in
from gridsight.vision.images import decode
from tests.support.fuzzing import edited, for_examples, rarer_outcome, spoiled
from tests.test_docs import example

CAPPED = (
    "import resource as r; r.setrlimit(r.RLIMIT_AS, (2 << 30,) * 2)\n"
    "from gridsight.cli.main import main; main()"
)


def png_bomb():
    def chunk(kind, body):
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    header = chunk(b"IHDR", (30_000).to_bytes(4) * 2 + bytes([1, 0, 0, 0, 0]))
    pixels = chunk(b"IDAT", zlib.compress(bytes(3751 * 30_000), 1))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def position(game, width, height):
    return json.dumps({"game": game, "rows": ["." * width] * height}).encode()


PAST_A_LIMIT = {
    "board": (lambda: position("minesweeper", 1900, 1900), "256"),
    "typed board": (lambda: (b". " * 1400 + b"\n") * 1400, "256"),
    "match-3 board": (lambda: position("match3", 17, 17).replace(b".", b"R"), "16"),
    "pixels": (png_bomb, "80 million pixels"),
    "line": (lambda: b'{"id": "' + b"x" * 2**25 + b'"}\n', "4 MB"),
    "lines": (lambda: b"{\n" + b"1\n" * 100_000_000, "4 MB"),
    "nesting": (lambda: b'{"id": ' + b"[" * 900 + b"]" * 900 + b', "rows": ["1."]}', "nested"),
    "deep nesting": (lambda: b'{"id": ' + b"[" * 10**6 + b"}", "nested"),
    "number": (lambda: b'{"mines": ' + b"9" * 10**6 + b"}", "too long"),
    "file": (lambda: bytes(257 * 2**20), "256 MB"),
}


def capped(*arguments, **options):
    command = [sys.executable, "-c", CAPPED, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(tmp_path, name):
    make, cause = PAST_A_LIMIT[name]
    (path := tmp_path / "input").write_bytes(make())
    done = capped("solve", path, "--json")
    path.unlink()
    assert (done.returncode, done.stderr) == (2, "")
    assert cause in json.loads(done.stdout)["error"]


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


def test_the_dashboard_refuses_a_large_upload_and_no_form_crashes_it():
    with serve(0) as dashboard, httpx2.Client(trust_env=False, timeout=60) as client:

        def post(route, **body):
            return client.post(dashboard.url.replace("/?", f"/api/{route}?"), **body)

        parts = urlsplit(dashboard.url)
        with closing(HTTPConnection(parts.netloc)) as raw:
            raw.request("POST", f"/api/analyse?{parts.query}", None, {"Content-Length": 2**40})
            assert b"limit of 64 MB" in raw.getresponse().read()
        sound = json.loads(example("files.md", "json"))
        statuses = Counter()
        for_examples(
            spoiled(sound, ["doubtful", "game", "error"]),
            150,
            lambda data: statuses.update([post("analyse", content=json.dumps(data)).status_code]),
        )
        assert statuses.keys() == {200, 400}
        keys = ["level", "seed", "games", "model", "model_url", "name", "delay", "rules"]

        def start(form):
            # With its window unnamed no form starts a game, whatever else it holds.
            assert post("play", content=json.dumps(form | {"place": "window"})).status_code == 400

        for_examples(spoiled({"game": "match3"}, keys), 150, start)
