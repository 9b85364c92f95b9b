"""The export of guesses, a player's seed, and experiments with players, prompts and other sets."""

import json
import shlex
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from gridsight.core.advice import Advising, Task
from gridsight.core.control import Control
from gridsight.core.errors import BadInput
from gridsight.core.templates import Template
from gridsight.history.records import Setup
from gridsight.history.store import open_store
from gridsight.minesweeper import Position, solve
from gridsight.minesweeper.advice.deductions import GRADES
from gridsight.minesweeper.advice.trials import DEDUCTIONS, TRIALS, load_trials, trial_of
from gridsight.presentation.experiments import experiment_json
from gridsight.presentation.matrix import matrix_json
from gridsight.service.experiment import Material, run_experiment, score_player
from harness import oracle
from harness.docs import example
from harness.histories import restore
from harness.models import cells_showing, pick, stand_in

PLAYERS = """
class Seeded:
    def __init__(self, noise="said", *, seed=None):
        print(noise)
        with open("seeds", "a") as file:
            print(seed, file=file)

    def choose(self, position):
        return next(position.cells("."))

class Unseeded(dict):
    def __init__(self, **settings):
        assert not settings

    choose = Seeded.choose
"""
GUESS = {"rows": ["1.", ".."], "mines": 1}
DEDUCTION = {"rows": ["1.1.."], "mines": 2}


@pytest.fixture(autouse=True)
def in_a_folder_with_players(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(PLAYERS)
    monkeypatch.chdir(tmp_path)


def saved(name, *lines):
    with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
        file.writelines(
            f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines
        )
    return name


def asked(server, count=None, **material):
    adviser = Advising("stand-in", server.url)
    with open_store() as store:
        return experiment_json(
            run_experiment(
                store, "minesweeper", adviser, count, Control(), print, Material(**material)
            )
        )


def played(player, count=None, **material):
    with open_store() as store:
        done = score_player(store, "minesweeper", player, count, print, Material(**material))
    return experiment_json(done)


def first_hidden(prompt):
    return pick([*cells_showing(prompt, "."), (0, 0)][0])


def test_exported_chances_and_values_are_those_of_listing_every_layout(cli):
    command = ("positions", "minesweeper", "--level", "4x4/4", "--games", 12, "--moves", 3)
    run = cli(*command)
    assert run.out == cli(*command, "--json").out != cli(*command, "--seed", 2).out
    assert len({line["id"] for line in run.json}) == len(run.json) > 8
    answers, searched = cli("solve", "-", "--json", stdin=run.out).json, 0
    for line, answer in zip(run.json, answers, strict=True):
        position, considered = Position(line["rows"], line["mines"]), line["considered"]
        assert (answer["id"], answer["best"], answer["safe"]) == (line["id"], line["best"], [])
        chances = oracle.chances(position)
        assert {(x, y): line["p"][y][x] for x, y in chances} == pytest.approx(chances)
        cells = [tuple(each["cell"]) for each in considered]
        assert (list(cells[0]), len(set(cells))) == (line["best"], len(cells))
        assert all(chances[c] >= chances[cells[-1]] for c in chances if c not in cells)
        if len(chances) <= 10:
            to_win, searched = oracle.chances_to_win(position), searched + 1
            assert [(each["win"], each["interval"]) for each in considered] == [
                (pytest.approx(to_win[cell]), None) for cell in cells
            ]
    assert searched > 2


def test_values_that_were_played_out_have_intervals_and_a_players_words_stay_out(cli):
    level = ("--level", "beginner", "--games", 6, "--rollouts", 30)
    run = cli("positions", "minesweeper", *level, "--player", "bots:Seeded")
    assert "said" in run.err
    estimates = [each for line in run.json for each in line["considered"] if each["interval"]]
    assert estimates
    assert all(each["interval"][0] <= each["win"] <= each["interval"][1] for each in estimates)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("positions match3", "has no guesses to export"),
        ("positions minesweeper --level hard", "no level is called"),
        ("experiment", "or give --player"),
        ("experiment match3 --player greedy", "has no guesses"),
        ("experiment --player solver --model any", "leave one out"),
        ("experiment --player solver --prompt bots.py", "--prompt is for a model"),
        ("experiment --player solver --set riddles", "use guesses or deductions"),
        ("experiment --player solver --set guesses --positions-file bots.py", "leave one out"),
        ("experiment --player solver --positions-file absent", "absent: there is no such file"),
        ("experiment --player nobody --set deductions", "no player is called"),
    ],
)
def test_a_bad_command_is_named_and_stores_nothing(cli, command, cause):
    run = cli(*command.split())
    assert (run.status, run.out, cause in run.err) == (2, "", True), run.err
    with open_store() as store:
        assert store.experiments() == []


def test_a_players_seed_follows_the_games_number_and_tells_nothing_of_the_boards(cli, tmp_path):
    def seeds(*command):
        assert cli(*command, "--player", "bots:Seeded").status == 0
        given = list(map(int, (tmp_path / "seeds").read_text().split()))
        (tmp_path / "seeds").unlink()
        return set(given)

    games = ("minesweeper", "--level", "4x4/3", "--games", 5)
    # Instances that are made only to check the name get a random seed.
    shared = seeds("bench", *games, "--seed", 1, "--jobs", 1)
    shared &= seeds("bench", *games, "--seed", 2, "--jobs", 1)
    assert (len(shared), max(shared) < 2**32) == (5, True)
    assert shared <= seeds("play", *games, "--simulator", "--seed", 3)
    board = ("play", "minesweeper", "--board", saved("board.json", GUESS))
    assert not seeds(*board) & seeds(*board)
    assert cli("bench", *games, "--player", "bots:Unseeded", "--jobs", 1).status == 0


def test_the_docs_commands(cli, tmp_path):
    saved("dicebot.py", example("research.md", "python", 3))
    saved("prompt.txt", example("research.md", "text"))
    export, target = example("research.md", "sh", 0).split(" > ")
    (tmp_path / target.strip()).write_text(cli(*shlex.split(export)[1:]).out)
    blind, safest, model = (
        shlex.split(line)[1:] for line in example("research.md", "sh", 1).splitlines()
    )
    one, again = (cli(*blind, "--json").json[0]["solved"] for _ in range(2))
    assert one == again
    assert (one["n"], one["value"] < 0.2) == (120, True)
    assert "player safest-cell on guesses.jsonl (" in cli(*safest).out
    with stand_in(first_hidden) as server:
        assert "stand-in with prompt.txt (" in (
            cli(*model, "--model", "stand-in", "--model-url", server.url).out
        )
    first = load_trials(Task.DEDUCTIONS)[0].position
    assert server.requests[0][1]["messages"][0]["content"].splitlines() == [
        "Minesweeper, 9 by 9, with 10 mines. A dot is a hidden cell.",
        *first.rows,
        'Pick a cell, counting from 0. Reply as {"x": 0, "y": 0, "reason": "why"}.',
    ]


def safe_by_plain_rules(position, in_pairs):
    """Gives the cells that single numbers prove safe; or with `in_pairs`, two at a time too."""
    mines = set()
    while True:
        needs = []
        for cell in position.cells("012345678"):
            around = {other for other in position.neighbours(cell) if position[other] == "."}
            if around - mines:
                needs.append((around - mines, int(position[cell]) - len(around & mines)))
        safe = set().union(*(cells for cells, need in needs if not need))
        found = set().union(*(cells for cells, need in needs if need == len(cells)))
        for one, more in needs if in_pairs else ():
            for other, fewer in needs:
                if one & other and more - fewer == len(one - other):
                    found, safe = found | (one - other), safe | (other - one)
        if safe or not found:
            return safe
        mines |= found


def test_each_bundled_deduction_is_as_hard_as_its_grade_says():
    trials = load_trials(Task.DEDUCTIONS)
    stored = [json.loads(line)["grade"] for line in DEDUCTIONS.read_text().splitlines()]
    assert [trial.level for trial in trials] == stored == list(GRADES) * 30
    assert set(Counter((t.level, t.position.width) for t in trials).values()) == {10}
    for trial in trials:
        position, safe = trial.position, set(trial.chances_to_win)
        single, pairs = (safe_by_plain_rules(position, in_pairs) for in_pairs in (False, True))
        assert single | pairs <= safe
        assert 0 < len(safe) <= position.count(".") / 4
        without_total = solve(Position(position.rows), "fast", False).safe
        ways = [single, pairs, without_total, safe]
        assert trial.level == next(grade for grade, way in zip(GRADES, ways, strict=True) if way)


def test_players_are_scored_by_grade_and_on_the_guesses():
    figures = played("two-rule", bundled_set="deductions")
    solved = [figures["levels"][grade]["solved"]["value"] for grade in GRADES]
    assert (solved[0], max(solved[1:]) < 0.4) == (1, True)
    assert played("solver", 20, bundled_set="deductions")["solved"]["value"] == 1
    solver, safest = played("solver", 20), played("safest-cell", 20)
    assert solver["pick_gives_up"] == solver["baselines"]["solver"] == safest["baselines"]["solver"]
    assert safest["pick_gives_up"]["value"] > solver["pick_gives_up"]["value"]
    assert (safest["model"], safest["player"], safest["set"]) == (None, "safest-cell", "guesses")


def test_a_deduction_gives_nothing_away_and_only_a_proved_cell_solves_it():
    replies = iter([pick((3, 0)), pick((1, 0)), pick((0, 0)), "no idea", pick((5, 0))])
    unproved = {"rows": ["1.1...."], "mines": 2}
    file = saved("own.jsonl", *[DEDUCTION | {"rows": ["1F1.."]}] * 4, unproved)
    with stand_in(lambda prompt: next(replies)) as server:
        figures = asked(server, positions_file=file)
    prompt = server.requests[0][1]["messages"][0]["content"]
    assert prompt.endswith("\ny=0: 1 . 1 . .")
    assert not {"%", "*"} & set(prompt)
    assert (figures["solved"]["value"], figures["valid"]["value"]) == (1 / 5, 3 / 5)
    assert "pick_gives_up" not in figures


def test_the_bundled_guesses_score_the_same_as_a_users_own_file():
    own, bundled = played("safest-cell", 6, positions_file=str(TRIALS)), played("safest-cell", 6)
    assert list(own["levels"]) == ["searched"]
    assert own["pick_gives_up"] == bundled["pick_gives_up"]
    assert own["baselines"]["any hidden cell"]["value"] == pytest.approx(
        bundled["baselines"]["any hidden cell"]["value"]
    )


def test_a_guess_too_large_to_search_is_played_out_against_the_solvers_move():
    trial = trial_of(Position(["2" + "." * 8, *["." * 9] * 8], 10), Task.GUESSES)
    assert (trial.level, trial.given_up_by(trial.baselines["solver"][0])) == ("played out", 0)
    # Two of that number's three neighbours are mines.
    assert 0.3 < trial.given_up_by((1, 1)) < 0.8


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([GUESS, GUESS, DEDUCTION], "position 1 needs a guess and position 3 does not"),
        ([GUESS, {"rows": ["1.", ".."]}], "position 2: valuing a move needs the mine total"),
        ([GUESS | {"mines_assumed": True}], "needs the mine total"),
        ([GUESS, GUESS, '{"rows": '], "position 3: this is not JSON"),
        ([GUESS | {"mines": 2}], "no layout of mines fits"),
        ([GUESS | {"doubtful": [[1, 1]]}], "in doubt"),
        ([{"rows": ["..."], "mines": 1}], "no cell is open"),
        ([{"rows": ["1X."], "mines": 1}], "game is over"),
        ([{"rows": ["1."], "mines": 1}], "game is over"),
        ([{"game": "match3", "rows": ["RGB"]}], "not of Minesweeper"),
        ([], "own.jsonl: it is empty"),
    ],
)
def test_a_bad_position_is_named_before_any_call(lines, cause):
    with stand_in(first_hidden) as server, pytest.raises(BadInput, match=cause):
        asked(server, positions_file=saved("own.jsonl", *lines))
    assert not server.requests


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{board}\n{bord}", r"prompt.txt: \{bord\} in line 2 is no field; use \{board\}"),
        ("{board.__class__}", "is no field"),
        ("{board} {candidates}", r"\{candidates\} in line 1"),
        ("Only {{board}}", "would see no board"),
        ("{\\rtf1 {board}}", "plain text"),
        ("", "it is empty"),
        pytest.param("{board}" + "x" * 70_000, "limit of 64 KB", id="long"),
    ],
)
def test_a_bad_prompt_is_named_before_any_call(text, cause):
    with stand_in(first_hidden) as server, pytest.raises(BadInput, match=cause):
        asked(server, bundled_set="deductions", prompt_file=saved("prompt.txt", text))
    assert not server.requests


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_prompt_stays_text_however_it_was_saved(encoding):
    text = 'Café, 100% $x \\1 {0} {} {{a}} {"a": {"x": 1}} {x: 1, y: 2}\n{a}{ b }'
    template = Template.parse(f"{text}\n".replace("\n", "\r\n").encode(encoding), ("a", "b"))
    assert template == Template(text)
    assert template.filled({"a": "{b}", "b": "\\g<0>"}) == (
        'Café, 100% $x \\1 {0} {} {a} {"a": {"x": 1}} {x: 1, y: 2}\n{b}\\g<0>'
    )


def test_only_the_same_positions_and_prompt_resume_and_the_matrix_tells_them_apart(own_home):
    def cut_off():
        with closing(sqlite3.connect(own_home / "history.sqlite")) as database, database:
            database.execute("DELETE FROM opinions WHERE number > 0")

    def each_kind():
        yield {}
        yield {"bundled_set": "deductions"}
        yield {"prompt_file": saved("prompt.txt", "One: {board}")}
        yield {"prompt_file": saved("prompt.txt", "Two: {board}")}
        yield {"positions_file": saved("guesses", GUESS, GUESS)}
        yield {"positions_file": saved("guesses", GUESS, GUESS | {"rows": [".1", ".."]})}

    with stand_in(first_hidden) as server:
        for _ in range(2):
            for number, material in enumerate(each_kind(), 1):
                assert asked(server, 2, **material)["experiment"] == number
                cut_off()
        renamed = saved("other.txt", "One: {board}\r")
        assert asked(server, 2, prompt_file=renamed)["experiment"] == 3
    assert len(server.requests) == 6 * 2 + 6 + 1
    played("solver", 2)
    with open_store() as store:
        shown = matrix_json([], store.experiments())["experiments"]
    assert len({(each["set"], each["picked_by"]) for each in shown}) == 7
    assert sorted(Counter(each["set"] for each in shown).values()) == [1, 1, 1, 4]


def test_an_experiment_of_an_older_format_is_of_the_bundled_guesses(own_home):
    restore(own_home, 3)
    with open_store() as store:
        [old] = store.experiments()
    assert old.setup == Setup(Task.GUESSES, None, None, None)
    assert (experiment_json(old)["set"], experiment_json(old)["model"]) == (
        "guesses",
        old.adviser.label,
    )
