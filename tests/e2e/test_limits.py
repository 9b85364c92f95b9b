"""Input past a stated limit is refused under a cap of 2 GB."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import httpx2
import pytest

from gridsight.dashboard.server import serve
from harness.docs import example
from harness.fuzzing import for_examples, spoiled
from harness.large_inputs import CAPPED, PAST_A_LIMIT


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
