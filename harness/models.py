"""Model servers on this machine: a stand-in that says what it is told, and a real Ollama."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from harness.desktop import wait_for

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_TOOLS = Path(sys.prefix) / "ollama"
_MODEL_FILES = ["*config.json", "tokenizer*.json", "special_tokens_map.json", "model.safetensors"]


def pick(cell, reason="It looks safe."):
    return json.dumps({"x": cell[0], "y": cell[1], "reason": reason})


def candidates_in(prompt):
    return [(int(x), int(y)) for x, y in re.findall(r"^x=(\d+), y=(\d+)", prompt, re.M)]


def cells_showing(prompt, signs):
    rows = re.findall(r"^y=(\d+): (.*)", prompt, re.M)
    return [(x, int(y)) for y, row in rows for x, sign in enumerate(row.split()) if sign in signs]


class Status(int):
    """A reply that is an HTTP error."""


class Answer(NamedTuple):
    """A whole HTTP answer, which a stand-in's `quirk` gives in place of the usual one."""

    status: int
    body: object
    headers: tuple = ()


class CutOff(str):
    """A reply that ran out of tokens."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if odd := self.server.quirk(self.path, None):
            return self._send(*odd)
        if self.path.endswith("/models"):
            return self._send(200, {"data": [{"id": "stand-in"}]})
        return self._send(404, {})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((dict(self.headers), body))
        if odd := self.server.quirk(self.path, body):
            return self._send(*odd)
        content = body["messages"][0]["content"]
        parts = [{"text": content}] if isinstance(content, str) else content
        reply = self.server.answer("".join(part.get("text", "") for part in parts))
        if isinstance(reply, Status):
            return self._send(reply, {"error": f"refused {self.headers['Authorization']}"})
        cut = isinstance(reply, CutOff)
        if self.path.endswith("/messages"):
            said = {"content": [{"type": "text", "text": reply}]}
            usage = {"input_tokens": 300, "output_tokens": 20}
            return self._send(200, said | {"usage": usage, "stop_reason": "max_tokens" * cut})
        choice = {"message": {"content": reply}, "finish_reason": "length" if cut else "stop"}
        usage = {"prompt_tokens": 300, "completion_tokens": 20}
        return self._send(200, {"choices": [choice], "usage": usage})

    def _send(self, status, body, headers=()):
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(answer, quirk=lambda path, body: None):
    """Speaks OpenAI's and Anthropic's APIs. `answer` turns a prompt into a reply.

    `quirk` sees each request first, and may give an `Answer` to it.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.quirk, server.requests = answer, quirk, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def dead_address():
    """Yields the address of a port of our own that refuses every connection."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


class NotInstallable(Exception):
    pass


def _ollama_program():
    if found := shutil.which("ollama", path=str(_TOOLS / "bin")) or shutil.which("ollama"):
        return found
    if not shutil.which("micromamba"):
        raise NotInstallable("Ollama, or micromamba to install it with")
    create = [
        "micromamba",
        "create",
        "-qy",
        "-p",
        _TOOLS,
        "-c",
        "conda-forge",
        "ollama=0.24.0=cpu*",
    ]
    if (done := subprocess.run(create, capture_output=True, text=True)).returncode:
        raise NotInstallable(f"Ollama, which would not install: {done.stderr[-200:]}")
    return _TOOLS / "bin" / "ollama"


@contextmanager
def real_ollama(folder, model=SMALL_MODEL):
    """Gives its address. The model is called by the last part of its name, in lower case."""
    from huggingface_hub import snapshot_download

    program, name = _ollama_program(), model.partition("/")[2].lower()
    try:
        weights = snapshot_download(model, local_dir=_TOOLS / name, allow_patterns=_MODEL_FILES)
    except Exception as error:
        raise NotInstallable(f"the model {model}, which would not download: {error}") from None
    with dead_address() as host:
        port = int(host.partition(":")[2])
    settings = {"OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "OLLAMA_MODELS": f"{folder}/models"}
    quiet = {"env": os.environ | settings | {"HOME": str(folder)}, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([program, "serve"], stdout=subprocess.DEVNULL, **quiet) as server:
        try:
            wait_for(lambda: _listens(port), 60)
            (recipe := Path(folder, "Modelfile")).write_text(
                f"FROM {weights}\nPARAMETER num_thread 1\n"
            )
            subprocess.run([program, "create", name, "-f", recipe], check=True, **quiet)
            yield host
        finally:
            server.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
