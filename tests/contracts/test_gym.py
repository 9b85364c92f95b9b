"""Both environments keep Gymnasium's contract, and play the games that `bench` does."""

import copy
import pickle
import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import gridsight.gym  # noqa: F401
from gridsight import BadInput, match3, minesweeper
from gridsight.core.player import Move
from gridsight.core.series import Series
from gridsight.core.table import Result
from gridsight.match3.answer import legal_swaps
from gridsight.match3.position import LETTERS
from gridsight.service.simulators import plain_simulator
from harness.docs import example

MINES, GEMS = "gridsight/Minesweeper-v0", "gridsight/Match3-v0"
KINDS = [
    (MINES, {"level": "7x5/4"}),
    (MINES, {"level": "beginner", "first_click": "opening"}),
    (GEMS, {"level": "6x5/5"}),
    (GEMS, {"level": "quarry"}),
]
MORE_KINDS = [
    *KINDS,
    (MINES, {}),
    (MINES, {"level": "3x3/5", "first_click": "opening"}),
    (MINES, {"level": "2x1/1"}),
    (GEMS, {"rules": "blitz"}),
    (GEMS, {"rules": "kdiamond", "level": "6x6/7"}),
    (GEMS, {"rules": "gweled"}),
    (GEMS, {"level": "vault"}),
]


def legal(mask, dice):
    return (dice.random(mask.shape) + mask).argmax(axis=-1)


def table_of(name, options, seed, number):
    game = "minesweeper" if name == MINES else "match3"
    return plain_simulator(Series(game, options, seed=seed)).replay(number)[0]


@pytest.mark.parametrize(("name", "options"), [(GEMS, {}), *MORE_KINDS], ids=str)
def test_gymnasiums_checker_has_no_complaint(name, options):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(name, render_mode="ansi", **options).unwrapped)
        envs = gymnasium.make_vec(name, 2, **options)
        assert envs.reset()[0] in envs.observation_space


@pytest.mark.parametrize("options", [each for name, each in MORE_KINDS if name == MINES], ids=str)
def test_minesweeper_shows_what_the_simulated_table_does_and_no_more(options):
    env, dice, results = gymnasium.make(MINES, **options), np.random.default_rng(0), set()
    for number in range(40):
        seen, info = env.reset(seed=None if number else 5)
        table, over = table_of(MINES, options, 5, number), False
        while not over:
            y, x = divmod(action := int(legal(info["action_mask"], dice)), seen.shape[1])
            assert env.unwrapped.action_of((x, y)) == action
            seen, reward, over, cut_short, info = env.step(action)
            table.perform(Move("open", ((x, y),)))
            position, result = table.observe().position, table.observe().result
            assert env.unwrapped.position() == position
            assert seen.tolist() == [[".012345678X".index(s) - 1 for s in r] for r in position.rows]
            assert (reward, over, cut_short) == (result is Result.WON, result is not None, False)
            assert list(info) == ["action_mask"]
            assert info["action_mask"].tolist() == [s == "." for s in "".join(position.rows)]
        results.add(result)
    assert len(results) == 2 or options.get("level") != "7x5/4"


def drawn(position):
    """Gives the three boards of an observation, as docs/research.md describes them."""
    signs = np.array([list(row) for row in position.rows])
    gems = np.vectorize(lambda sign: LETTERS.find(sign) + 1)(signs)
    specials, obstacles = 1 * (signs == "H"), (signs == "-") + 2 * (signs == "#")
    codes = {"flame": 1, "bomb": 1, "star": 2, "row": 2, "multiplier": 3, "column": 3, "locked": 3}
    for x, y, kind, _ in position.specials:
        (obstacles if kind == "locked" else specials)[y, x] = codes[kind]
    return {"gems": gems, "specials": specials, "obstacles": obstacles}


@pytest.mark.parametrize("options", [each for name, each in MORE_KINDS if name == GEMS], ids=str)
def test_match3_shows_and_scores_what_the_simulated_table_does(options):
    env, dice = gymnasium.make(GEMS, **options), np.random.default_rng(0)
    for number in range(2):
        seen, info = env.reset(seed=None if number else 5)
        table, over, points, left = table_of(GEMS, options, 5, number), False, 0, 1.1
        while not over:
            position = table.observe().position
            assert (env.unwrapped.position(), list(info)) == (position, ["action_mask"])
            assert seen in env.observation_space
            for key, board in drawn(position).items():
                assert seen[key].tolist() == board.tolist(), key
            assert (seen["multiplier"][0], seen["left"][0] < left) == (position.multiplier, True)
            swaps = {env.unwrapped.action_of(swap): swap for swap in legal_swaps(position)}
            assert set(np.flatnonzero(info["action_mask"])) == set(swaps)
            action, left = int(legal(info["action_mask"], dice)), seen["left"][0]
            (x, y), (_, other_y) = swaps[action]
            assert action == 2 * (y * position.width + x) + other_y - y
            table.perform(Move("swap", swaps[action]))
            seen, reward, over, _, info = env.step(action)
            points += reward
            assert (points, over) == (table.score(), table.observe().result is not None)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "options"), KINDS, ids=str)
def test_the_vector_form_gives_what_gymnasiums_own_does(name, options, mode):
    options = options | {"max_episode_steps": 40 if name == GEMS else 6, "render_mode": "ansi"}
    ours = gymnasium.make_vec(name, 3, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(name, 3, "sync", {"autoreset_mode": mode}, **options)
    assert (ours.observation_space, ours.action_space, ours.metadata["autoreset_mode"]) == (
        theirs.observation_space,
        theirs.action_space,
        mode,
    )
    dice, endings = np.random.default_rng(1), 0
    for seed in (3, [9, None, 2**70]):
        first = ours.reset(seed=seed)
        assert data_equivalence(first, theirs.reset(seed=seed), True)
        masks = first[1]["action_mask"]
        for turn in range(45):
            # Now and then an action that may be masked out.
            actions = legal(masks * bool(turn % 9), dice)
            step = ours.step(actions)
            assert data_equivalence(step, theirs.step(actions), True)
            masks, over = step[4]["action_mask"], step[2] | step[3]
            endings += over.sum()
            if mode is AutoresetMode.DISABLED and over.any():
                seen, info = ours.reset(options={"reset_mask": over})
                assert data_equivalence(seen, theirs.reset(options={"reset_mask": over})[0], True)
                masks = info["action_mask"]
        assert ours.render() == theirs.render()
        assert tuple(map(ours.position, range(3))) == theirs.call("position")
    assert endings >= 6


@pytest.mark.parametrize("name", [MINES, GEMS])
def test_a_masked_out_action_changes_nothing_until_it_cuts_the_episode_short(name):
    env = gymnasium.make(name)
    seen, _, _, _, info = env.step(env.reset(seed=1)[1]["action_mask"].argmax())
    for count in range(1, 101):
        step = env.step(info["action_mask"].argmin())
        assert data_equivalence(step, (seen, 0.0, False, count == 100, info), True)
    with pytest.raises(BadInput, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("name", [MINES, GEMS])
def test_a_copy_plays_on_by_itself_and_unseeded_games_differ(name):
    env = gymnasium.make(name)
    info = env.step(env.reset(seed=2)[1]["action_mask"].argmax())[4]
    copies, before = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))], env.unwrapped.position()
    steps = [each.step(info["action_mask"].argmax()) for each in copies]
    assert env.unwrapped.position() == before != copies[0].unwrapped.position()
    assert data_equivalence(steps, [env.step(info["action_mask"].argmax())] * 2, True)

    envs = gymnasium.make_vec(name, 30)
    envs.step(envs.reset()[1]["action_mask"].argmax(axis=1))
    assert len(set(map(envs.position, range(30)))) > 2


def test_solve_is_a_baseline_that_scores_as_it_does_in_bench():
    env, series = gymnasium.make(GEMS), Series("match3", effort="fast", seed=4)
    env.reset(seed=4)
    points, over = 0, False
    while not over:
        best = match3.solve(env.unwrapped.position(), "fast").best
        _, reward, over, _, _ = env.step(env.unwrapped.action_of(best))
        points += reward
    assert (points,) == plain_simulator(series).play(0, 1).results


def test_the_docs_examples():
    exec(example("research.md", "python", 0), names := {})
    position = names["env"].unwrapped.position()
    assert isinstance(position, minesweeper.Position)
    assert position.state == ("won" if names["reward"] else "lost")
    exec(example("research.md", "python", 1), names)
    assert names["wins"] > 100


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (MINES, {"level": "hard"}, "no level is called"),
        (MINES, {"level": (9, 9, 10)}, "give it as text"),
        (MINES, {"level": "300x9/9"}, "out of range"),
        (MINES, {"first_click": "zero"}, "first_click is 'zero'"),
        (MINES, {"rules": "plain"}, "no option 'rules'; use level or first_click"),
        (GEMS, {"rules": "chess"}, "no rules are called"),
        (GEMS, {"level": "99x9"}, "change level"),
        (GEMS, {"level": "vault", "rules": "plain"}, "leave out rules"),
    ],
)
def test_a_bad_option_is_named(make, name, options, cause):
    with pytest.raises(BadInput, match=cause):
        make(name, **options)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (MINES, {"num_envs": 0}, "num_envs is 0"),
        (MINES, {"num_envs": 60_000, "level": "256x256/9"}, "past the limit"),
        (GEMS, {"num_envs": 5_000}, "limit of 4,096"),
        (GEMS, {"render_mode": "human"}, "use 'ansi'"),
        (GEMS, {"autoreset_mode": "never"}, "use NextStep"),
        (GEMS, {"max_episode_steps": 0}, "max_episode_steps is 0"),
    ],
)
def test_a_bad_option_of_the_vector_form_is_named(name, options, cause):
    with pytest.raises(BadInput, match=cause):
        gymnasium.make_vec(name, **options)


@pytest.mark.parametrize("name", [MINES, GEMS])
def test_a_bad_call_is_refused_and_changes_nothing(name):
    env, envs = gymnasium.make(name).unwrapped, gymnasium.make_vec(name, 2)
    for early in (env.position, lambda: env.step(0), lambda: envs.step([0, 0])):
        with pytest.raises(BadInput, match="call reset first"):
            early()
    env.reset(seed=np.int64(1)), envs.reset(seed=1)
    before, past = env.position(), env.action_space.n
    refused = [
        (env.step, [-1, past, 2**70, 1.0, True, "0", None, (0, 0), [[0], 1]]),
        (envs.step, [0, [0], [0, past], [-1, 0], [0.0, 1.0], [[0], [1]]]),
        (env.action_of, [None, 3, (99, 0), ((0, 0), (1, 1)), ((0, -1), (0, 0))]),
        (envs.position, [-1, 2, None]),
        (lambda seed: env.reset(seed=seed), [-1, 1.5, "1"]),
        (lambda seed: envs.reset(seed=seed), [-1, [1], [1, "2"]]),
        (lambda each: envs.reset(options=each), [{"level": "expert"}, {"reset_mask": [1, 0]}]),
    ]
    for call, values in refused:
        for value in values:
            with pytest.raises(BadInput):
                call(value)
    assert env.position() == envs.position(0) == before


def test_the_kernel_gives_the_same_as_plain_python(monkeypatch):
    def steps():
        envs = gymnasium.make_vec(MINES, 4, level="7x4/3", first_click="opening")
        envs.reset(seed=1)
        return [envs.step(each) for each in np.random.default_rng(0).integers(28, size=(20, 4))]

    compiled = steps()
    monkeypatch.setenv("GRIDSIGHT_KERNELS", "python")
    assert data_equivalence(steps(), compiled, True)


def test_without_gymnasium_the_import_names_the_extra():
    code = "import sys; sys.modules['gymnasium'] = None; import gridsight.gym"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install "gridsight[gym]"' in done.stderr.splitlines()[-1]
