"""The adviser and the experiment, against stand-in servers and a real Ollama."""

import itertools
import json
import random
import sqlite3
import threading
import time
from contextlib import ExitStack, closing

import pytest

from gridsight.adviser.advised import Advised
from gridsight.adviser.model import Model
from gridsight.adviser.replies import PICK
from gridsight.adviser.servers import list_models
from gridsight.adviser.settings import advising_from
from gridsight.core.advice import SOLVER, Advising
from gridsight.core.control import Control
from gridsight.core.errors import BadInput, Stopped
from gridsight.history.store import open_store
from gridsight.minesweeper import Position
from gridsight.minesweeper import advice as minesweeper_advice
from gridsight.minesweeper.advice.trials import load_trials
from gridsight.minesweeper.player import SolverPlayer
from gridsight.minesweeper.solver.answer import solve
from harness.models import (
    CutOff,
    NotInstallable,
    Status,
    candidates_in,
    cells_showing,
    dead_address,
    pick,
    real_ollama,
    stand_in,
)

# [1, 0] is a proved mine. The cells beside the 1 on the right are at 50%, and the rest at 20%.
GUESS = Position(["1...1....."], 3)
BAD_REPLIES = {
    "out-of-bounds": lambda prompt: pick((-1, 99)),
    "already-open": lambda prompt: pick(cells_showing(prompt, "012345678")[0]),
    "proved-mine": lambda prompt: pick([*cells_showing(prompt, "*"), (99, 99)][0]),
    "broken-json": lambda prompt: '{"x": 1, "y": ',
    "cut-off": lambda prompt: CutOff(pick(candidates_in(prompt)[-1])),
    "time-out": lambda prompt: time.sleep(1.5) or pick(candidates_in(prompt)[-1]),
    "server-error": lambda prompt: Status(500),
}


def decide(url, position=GUESS, control=None, **options):
    settings = Advising("stand-in", url, **{"below": 1.0} | options)
    ask = Model(settings, control or Control()).ask
    return Advised(SolverPlayer(), minesweeper_advice, ask, settings).decide(position)


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
@pytest.mark.parametrize("kind", BAD_REPLIES)
def test_each_kind_of_bad_reply_falls_back_to_the_solvers_move(kind, provider):
    with stand_in(BAD_REPLIES[kind]) as server:
        decision = decide(server.url, provider=provider, timeout=1 if kind == "time-out" else 60)
    assert decision.advice.verdict == kind
    assert decision.moves == SolverPlayer().decide(GUESS).moves


def test_a_dead_server_falls_back_too():
    with dead_address() as address:
        assert decide(f"http://{address}/v1").advice.verdict == "unreachable"


@pytest.mark.parametrize(
    "reply", ["", "[]", "null", '{"x": true, "y": 0}', '{"x": 1e999, "y": 0}', "[" * 3000]
)
def test_what_is_no_pick_is_broken(reply):
    with stand_in(lambda prompt: reply) as server:
        assert decide(server.url).advice.verdict == "broken-json"


def test_a_much_riskier_pick_is_vetoed_unless_the_model_is_always_followed():
    answer = solve(GUESS)
    assert (answer.p[0][3], round(1 - answer.confidence, 2)) == (0.5, 0.2)
    with stand_in(lambda prompt: f"```json\n{pick((3, 0))}\n```") as server:
        vetoed, followed = decide(server.url), decide(server.url, follow=True)
        assert decide(server.url, below=0.75).advice is None
    assert (vetoed.advice.verdict, vetoed.moves[0].cells) == ("vetoed", (answer.best,))
    assert (followed.strategy, followed.moves[0].cells, followed.confidence) == (
        "model",
        ((3, 0),),
        0.5,
    )
    assert len(server.requests) == 2


def test_the_request_has_the_board_the_chances_a_schema_and_the_picture():
    with stand_in(lambda prompt: pick(solve(GUESS).best)) as server:
        advice = decide(server.url, image=True).advice
    body = server.requests[0][1]
    text, picture = body["messages"][0]["content"]
    assert (advice.verdict, advice.prompt_tokens, advice.reply_tokens) == ("agreed", 300, 20)
    assert "y=0: 1 * . . 1 . . . . ." in text["text"]
    assert "x=9, y=0: 20.0%" in text["text"]
    assert picture["image_url"]["url"].startswith("data:image/png;base64,iVBOR")
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["x", "y", "reason"]


def test_a_stop_does_not_wait_for_the_model():
    control, released = Control(), threading.Event()

    def stall(prompt):
        control.stop("asked")
        released.wait(60)

    with stand_in(stall) as server, pytest.raises(Stopped):
        try:
            decide(server.url, control=control, timeout=3600)
        finally:
            released.set()


def test_with_only_bad_replies_the_wins_are_those_of_logic_alone(cli):
    kinds = itertools.cycle(sorted(BAD_REPLIES.keys() - {"time-out"}))
    games = ("bench", "minesweeper", "--level", "8x8/14", "--games", 60, "--json")
    with stand_in(lambda prompt: BAD_REPLIES[next(kinds)](prompt)) as server:
        advised = cli(*games, "--model", "stand-in", "--model-url", server.url).json[-1]
    alone = cli(*games, "--jobs", 1).json[-1]
    assert advised["model_calls"] == len(server.requests) > 30
    assert advised["verdicts"].keys() == BAD_REPLIES.keys() - {"time-out"}
    assert 0 < advised["wins"] == alone["wins"] < 60
    assert advised["guesses"] == alone["guesses"]
    assert cli("history", "compare", 1, 2, "--json").json[0]["won_only_by"] == [0, 0]


@pytest.mark.long
def test_an_advised_game_is_replayed_without_the_model(cli):
    with stand_in(lambda prompt: pick(random.choice(candidates_in(prompt)))) as server:
        model = ("--model", "stand-in", "--model-url", server.url, "--follow-model")
        cli("bench", "minesweeper", "--level", "8x8/14", "--games", 3, "--ask-below", 100, *model)
    for game in cli("history", "export", 1, "--json").json:
        assert (
            cli("history", "replay", 1, game["number"], "--json").json[0]["result"]
            == game["result"]
        )


def test_a_key_is_sent_and_never_shown_or_stored(cli, own_home):
    key = "sk-a-key-for-this-test"
    with stand_in(lambda prompt: Status(401)) as server:
        model = ("--model", "stand-in", "--model-url", server.url, "--commentary", "--ask-below", 1)
        run = cli("play", "minesweeper", "--simulator", "--seed", 1, *model, OPENAI_API_KEY=key)
    assert server.requests[0][0]["Authorization"] == f"Bearer {key}"
    assert "401" in run.err
    with open_store() as store:
        stored = repr((store.runs(), list(store.played(1)), store.advice(1, 0)))
    assert "refused Bearer" in stored
    assert key not in run.out + run.err + stored


def test_a_commentary_is_written_from_the_final_board_and_kept(cli):
    with stand_in(lambda prompt: json.dumps({"commentary": "Fine \x1b[2Jplay."})) as server:
        model = ("--model", "stand-in", "--model-url", server.url, "--commentary")
        run = cli("play", "match3", "--simulator", "--effort", "fast", "--json", *model)
    assert f"{run.json[0]['score']} points" in server.requests[0][1]["messages"][0]["content"]
    assert run.json[0]["commentary"] == "Fine \x1b[2Jplay."
    assert "Fine \\x1b[2Jplay." in cli("history", "replay", 1).out


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ({"model_url": "ftp://host"}, "no web address"),
        ({"model_url": "http://me:secret@host/v1"}, "no key"),
        ({"provider": "other"}, "no such provider"),
        ({"ask_below": float("nan")}, "chance"),
        ({"model_timeout": 0}, "above 0"),
    ],
)
def test_bad_settings_name_their_cause(option, cause):
    with pytest.raises(BadInput, match=cause):
        advising_from({"model": "any"} | option)


def test_the_positions_values_agree_with_the_solvers_own_search():
    searched = [(t, solve(t.position, "max")) for t in load_trials()]
    searched = [(trial, answer) for trial, answer in searched if answer.win]
    assert len(searched) > 100
    for trial, answer in searched:
        assert max(trial.chances_to_win.values()) == pytest.approx(answer.win)


def test_the_experiment_scores_a_perfect_adviser_and_a_poor_one_and_resumes(cli, own_home):
    trials, game = load_trials()[:12], minesweeper_advice
    by_prompt = {game.question_about(t.position, t.baselines[SOLVER][0]).text: t for t in trials}

    def scored(choose):
        def answer(prompt):
            chances = by_prompt[prompt].chances_to_win
            return pick(choose((cell for cell in chances if chances[cell]), key=chances.get))

        server.answer = answer
        model = ("--model", choose.__name__, "--model-url", server.url)
        return cli("experiment", *model, "--positions", 12, "--json").json[0]

    with stand_in(None) as server:
        best, worst = scored(max), scored(min)
        with closing(sqlite3.connect(own_home / "history.sqlite")) as database, database:
            database.execute("DELETE FROM opinions WHERE experiment = 2 AND number >= 9")
        assert scored(min)["pick_gives_up"] == worst["pick_gives_up"]
    assert len(server.requests) == 12 + 12 + 3
    assert (best["valid"]["value"], best["pick_gives_up"]["value"]) == (1, 0)
    assert worst["pick_gives_up"]["value"] > worst["baselines"]["any hidden cell"]["value"] > 0
    assert worst["play_gives_up"]["value"] < worst["pick_gives_up"]["value"]
    missing = cli("experiment", "--model", "any")
    assert (missing.status, "no server answers" in missing.err) == (3, True)


def test_a_real_ollama(cli, tmp_path):
    with ExitStack() as stack:
        try:
            host = stack.enter_context(real_ollama(tmp_path))
        except NotInstallable as lack:
            pytest.skip(f"needs {lack}")
        url, (name,) = f"http://{host}/v1", list_models(f"http://{host}", "ollama")
        assert name.startswith("smollm2-135m")
        figures = cli("experiment", "--model", name, "--positions", 2, "--json", OLLAMA_HOST=host)
        replies = figures.json[0]["verdicts"].keys()
        assert not replies & {"broken-json", "cut-off", "server-error", "time-out"}
        assert figures.json[0]["prompt_tokens"] > 200
        ask = Model(Advising(name, url), Control()).ask
        assert ask("1 2 3 4 " * 2000, PICK, None).verdict == "prompt-too-long"
        assert "broken" not in decide(url, provider="openai").advice.verdict
