"""Model servers as they really behave: busy, particular about requests, or slow to answer."""

import itertools
import json
import time
from email.utils import formatdate
from urllib.parse import parse_qs, urlsplit

import pytest

from gridsight.adviser import servers
from gridsight.adviser.model import Model
from gridsight.adviser.replies import PICK, pick_in
from gridsight.adviser.servers import list_models
from gridsight.core.advice import ANSWERED, Advising
from gridsight.core.control import Control
from gridsight.core.errors import Stopped, Unavailable
from gridsight.history.store import open_store
from gridsight.presentation.experiments import experiment_json, experiment_text
from gridsight.service.experiment import run_experiment
from harness.models import Answer, candidates_in, dead_address, pick, stand_in

GOOD = pick((3, 0))
KEY = "sk-a-key-for-this-test"


class Unsleeping(Control):
    def __init__(self):
        super().__init__()
        self.waits = []

    def sleep(self, seconds):
        self.waits.append(seconds)


@pytest.fixture(autouse=True)
def unknown_servers():
    """A new stand-in may be given an earlier one's port."""
    servers._connect.cache_clear()


def ask(url, provider="openai", control=None):
    model = Model(Advising("stand-in", url, provider), control or Unsleeping())
    return model.ask("Reply in JSON.", PICK, None)


def error(status, words, *headers):
    return Answer(status, {"error": {"message": words}}, headers)


def in_turn(*answers):
    """Gives a quirk that gives those answers, and after them lets the stand-in answer."""
    waiting = list(answers)
    return lambda path, body: waiting.pop(0) if waiting else None


def every_second_call(answer):
    turns = itertools.cycle([answer, None])
    return lambda path, body: next(turns)


def completion(message, finish="stop"):
    return Answer(200, {"choices": [{"message": message, "finish_reason": finish}]})


def experiment(server, positions=12, provider=None, model="stand-in", **settings):
    adviser = Advising(model, server.url, provider, **settings)
    with open_store() as store:
        done = run_experiment(store, "minesweeper", adviser, positions, Unsleeping(), print)
    return experiment_json(done)


def scores(figures):
    levels = {name: scores(level) for name, level in figures.get("levels", {}).items()}
    incidental = ("experiment", "started", "median_seconds")
    return {key: figures[key] for key in figures if key not in incidental} | {"levels": levels}


def last_candidate(prompt):
    return pick(candidates_in(prompt)[-1])


@pytest.mark.parametrize(("provider", "status"), [(None, 429), ("anthropic", 529)])
def test_a_server_that_refuses_every_second_call_gives_the_same_figures(provider, status):
    busy = every_second_call(error(status, "Slow down", ("Retry-After", "1")))
    with stand_in(last_candidate) as idle, stand_in(last_candidate, busy) as limited:
        expected, figures = (experiment(each, provider=provider) for each in (idle, limited))
    assert scores(figures) == scores(expected)
    assert (figures["valid"]["value"], len(idle.requests)) == (1, 12)
    assert len(limited.requests) == 24


def test_it_waits_as_long_as_it_is_asked_to_and_else_twice_as_long_each_time():
    quirk = in_turn(
        error(503, "Loading model"),
        error(503, "Loading model", ("Retry-After", "nan")),
        error(429, "Slow down", ("Retry-After", "7")),
        error(429, "Slow down", ("Retry-After", "1"), ("retry-after-ms", "250")),
        error(429, "Slow down", ("Retry-After", formatdate(time.time() + 60, usegmt=True))),
    )
    with stand_in(lambda prompt: GOOD, quirk) as server:
        assert ask(server.url, control=(control := Unsleeping())).verdict == ANSWERED
    assert control.waits == [0.5, 1, 7, 0.25, pytest.approx(50, abs=10)]


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        (error(429, "Slow down"), 8),
        (error(429, "Come back tomorrow", ("Retry-After", "86400")), 1),
        (error(429, "insufficient_quota"), 1),
        (error(400, "No such model"), 1),
        (error(400, "Bad response_format, temperature and max_tokens"), 6),
    ],
)
def test_it_gives_up_on_what_no_wait_will_mend(answer, calls):
    with stand_in(None, lambda path, body: answer) as server:
        assert ask(server.url).verdict == "server-error"
    assert len(server.requests) == calls


def test_a_stop_does_not_wait_for_a_busy_server():
    class StoppedInTheWait(Control):
        def sleep(self, seconds):
            self.stop("asked")
            super().sleep(seconds)

    quirk = in_turn(error(429, "Slow down", ("Retry-After", "170")))
    with stand_in(lambda prompt: GOOD, quirk) as server, pytest.raises(Stopped):
        ask(server.url, control=StoppedInTheWait())


def test_an_experiment_whose_server_fails_stops_there_and_resumes_to_the_same_figures():
    failing = in_turn(None, None, None, *[error(429, "Slow down")] * 8)
    with stand_in(last_candidate) as idle, stand_in(last_candidate, failing) as server:
        with pytest.raises(Unavailable, match=r"429.*from position 4"):
            experiment(server, provider="openai")
        assert scores(experiment(server, provider="openai")) == scores(experiment(idle))


def test_a_call_that_failed_is_in_no_score():
    too_long = error(400, "The prompt has 876 tokens, but the model takes at most 640")
    with stand_in(last_candidate, in_turn(None, None, None, too_long, too_long)) as server:
        figures = experiment(server, 5, "openai")
        expected = experiment(server, 3, "openai")
        server.quirk = lambda path, body: too_long
        nothing = experiment(server, 2, "openai")
    assert (figures["failed_calls"], nothing["against_solver"]["value"]) == (2, None)
    for name in ("valid", "agreed", "pick_gives_up", "play_gives_up", "baselines"):
        assert figures[name] == expected[name]
    assert "Not scored, since the call failed: 2." in experiment_text(nothing)


@pytest.mark.parametrize("taken", [("json_object", None), (None,)])
def test_a_refused_schema_is_given_up_once_and_for_all(taken):
    def like_deepseek(path, body):
        if body.get("response_format", {}).get("type") not in taken:
            return error(400, "This response_format type is unavailable now")
        return None

    wordy = f"Not {{this}}, nor {pick((9, 9))}, but:\n```json\n{pick((3, 0), 'A {brace}')}\n``` OK?"
    with stand_in(lambda prompt: wordy, like_deepseek) as server:
        replies = [ask(server.url).reply for _ in range(2)]
    assert [pick_in(reply) for reply in replies] == [((3, 0), "A {brace}")] * 2
    formats = [body.get("response_format", {}).get("type") for _, body in server.requests]
    assert formats == [*dict.fromkeys(["json_schema", "json_object", taken[0]]), taken[0]]


def test_a_claude_that_takes_no_schema_is_asked_without_one():
    refusal = error(400, "'stand-in' does not support output format.")
    with stand_in(lambda prompt: GOOD, lambda path, body: "output_config" in body and refusal) as s:
        assert ask(s.url, "anthropic").reply == GOOD


def test_the_settings_that_a_reasoning_model_refuses_are_left_out():
    def like_openais_own(path, body):
        refused = [name for name in ("max_tokens", "temperature") if name in body]
        return refused and error(400, f"Unsupported parameter: '{refused[0]}'")

    with stand_in(lambda prompt: GOOD, like_openais_own) as server:
        assert ask(server.url).reply == GOOD
    assert "max_completion_tokens" in server.requests[-1][1]


@pytest.mark.parametrize("in_the_text", [False, True])
def test_a_model_that_thinks_at_length_is_given_room_to_answer(in_the_text):
    def thinker(path, body):
        done, thoughts = body["max_tokens"] > 6000, "Hmm {} " * 3000
        message = {"reasoning_content": thoughts, "content": GOOD if done else None}
        if in_the_text:
            message = {"content": f"<think>{thoughts}" + (f"</think>{GOOD}" if done else "")}
        return completion(message, "stop" if done else "length")

    with stand_in(None, thinker) as server:
        assert [ask(server.url).reply for _ in range(2)] == [GOOD] * 2
    assert len(server.requests) == 3


@pytest.mark.parametrize("needs", ["low", True, None])
def test_an_ollama_model_that_answers_only_if_it_may_think_is_let_to(needs):
    def like_ollama(path, body):
        if body["think"] not in (False, needs):
            return error(400, f"think value {body['think']!r} is not supported for this model")
        room = min(body["options"]["num_predict"], body["options"]["num_ctx"] - 1000)
        content = GOOD if body["think"] and room > 4000 else ""
        return Answer(200, {"message": {"content": content}, "done": True, "done_reason": "stop"})

    turns = every_second_call(error(503, "server busy, please try again"))
    with stand_in(None, lambda path, body: turns(path, body) or like_ollama(path, body)) as server:
        assert ask(server.url, "ollama").reply == (GOOD if needs else "")


def claudes(stop_reason):
    usage = {"input_tokens": 300, "output_tokens": 2}
    return Answer(200, {"content": [], "stop_reason": stop_reason, "usage": usage})


@pytest.mark.parametrize(
    ("provider", "answer", "verdict"),
    [
        ("anthropic", claudes("refusal"), "refused"),
        ("anthropic", claudes("schema_enforcement_failed"), "server-error"),
        ("openai", completion({"content": None, "refusal": "I cannot help."}), "refused"),
        ("openai", completion({"content": ""}, "content_filter"), "refused"),
    ],
)
def test_a_refusal_is_told_from_broken_json(provider, answer, verdict):
    with stand_in(None, lambda path, body: answer) as server:
        assert ask(server.url, provider).verdict == verdict


def test_all_of_anthropics_models_are_listed():
    def in_pages(path, body):
        (limit,) = parse_qs(urlsplit(path).query).get("limit", [20])
        return Answer(200, {"data": [{"id": f"claude-{n}"} for n in range(25)][: int(limit)]})

    with stand_in(None, in_pages) as server:
        assert len(list_models(server.url, "anthropic")) == 25


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_proxy_that_cannot_be_used_is_named(monkeypatch, provider):
    with dead_address() as address:
        monkeypatch.setenv("ALL_PROXY", f"socks://{address}")
        monkeypatch.setenv("all_proxy", f"socks://{address}")
        monkeypatch.setattr("gridsight.adviser.http.is_local", lambda url: False)
        with pytest.raises(Unavailable, match="ALL_PROXY"):
            ask(f"http://{address}/v1", provider)


@pytest.mark.parametrize(
    ("variable", "url", "warnings"),
    [
        ("OPENAI_API_KEY", None, []),
        ("OPENAI_API_KEY", "https://models.example/v1", ["not to api.openai.com"]),
        ("OPENAI_API_KEY", "http://models.example/v1", ["not to api.openai.com", "plain HTTP"]),
        ("GRIDSIGHT_MODEL_KEY", "https://models.example/v1", []),
        ("GRIDSIGHT_MODEL_KEY", "http://models.example/v1", ["plain HTTP"]),
        ("GRIDSIGHT_MODEL_KEY", "http://127.0.0.1:8080/v1", []),
    ],
)
def test_a_key_that_goes_astray_or_in_the_clear_is_warned_of(
    monkeypatch, caplog, variable, url, warnings
):
    monkeypatch.setenv(variable, KEY)
    servers.warn_of_exposed_key(object(), url, "openai")
    assert len(caplog.messages) == len(warnings)
    assert all(part in said for part, said in zip(warnings, caplog.messages, strict=True))


def test_the_warning_comes_once_and_never_for_a_key_that_is_not_sent(monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ollama = Answer(200, {"version": "1", "message": {"content": GOOD}})
    with stand_in(None, lambda path, body: ollama) as server:
        assert ask(server.url, None).reply == GOOD
        assert KEY not in json.dumps(server.requests) and not caplog.messages
        with stand_in(lambda prompt: GOOD) as other:
            assert [ask(other.url, None).reply for _ in range(2)] == [GOOD] * 2
    assert caplog.text.count("OPENAI_API_KEY is being sent to 127.0.0.1") == 1
    assert KEY not in caplog.text


def test_a_model_that_only_rambles_is_given_no_more_room():
    rambling = completion({"content": "The board is a board. " * 200}, "length")
    with stand_in(None, lambda path, body: rambling) as server:
        assert (ask(server.url).verdict, len(server.requests)) == ("cut-off", 1)
