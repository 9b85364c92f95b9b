"""Times the vector environments: Minesweeper beside Jumanji's, and match-3 beside its single form.

pip install ".[gym]" jumanji==1.1.2 dm-tree
python -m benchmarks.gym_speed

Random legal actions are drawn and recorded first, and only their replay is timed, in CPU time. A
step that only resets a game is paid for, but not counted. Jumanji's replay is compiled as one scan,
its fastest form. Its game differs: a blank opens nothing around it, and a first click can lose.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import gymnasium
import jax
import numpy as np
from jumanji.environments import Minesweeper
from jumanji.environments.logic.minesweeper.generator import UniformSamplingGenerator
from jumanji.wrappers import AutoResetWrapper, VmapAutoResetWrapper, VmapWrapper

import gridsight.gym  # noqa: F401
from benchmarks.figures import spread
from gridsight.minesweeper.levels import parse_level

LEVELS = ("10x10/10", "expert")
"""The first is Jumanji's own default."""
BATCH, STEPS, MATCH3_BATCH = 1024, 30, 64
ROUNDS = 5
"""The contenders take turns, so that a busy spell on the machine slows them alike."""


class Contender(NamedTuple):
    moves: int
    replay: Callable[[], float]
    """Gives the CPU-seconds that those moves took."""


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def legal_actions(masks: np.ndarray, dice: np.random.Generator) -> np.ndarray:
    return (dice.random(masks.shape) + masks).argmax(axis=-1)


def ours(envs: gymnasium.vector.VectorEnv, steps: int) -> Contender:
    dice, recorded, moves = np.random.default_rng(0), [], 0
    info, over = envs.reset(seed=1)[1], np.zeros(envs.num_envs, bool)
    for _ in range(steps):
        recorded.append(legal_actions(info["action_mask"], dice))
        moves += int((~over).sum())
        _, _, over, _, info = envs.step(recorded[-1])

    def step_through() -> None:
        for actions in recorded:
            envs.step(actions)

    def replay() -> float:
        envs.reset(seed=1)
        return cpu_seconds(step_through)

    return Contender(moves, replay)


def single(env: gymnasium.Env, steps: int) -> Contender:
    dice, recorded, info = np.random.default_rng(0), [], env.reset(seed=1)[1]

    def step(action: int) -> dict[str, Any]:
        _, _, over, _, info = env.step(action)
        return env.reset()[1] if over else info

    for _ in range(steps):
        recorded.append(int(legal_actions(info["action_mask"], dice)))
        info = step(recorded[-1])

    def replay() -> float:
        env.reset(seed=1)
        return cpu_seconds(lambda: list(map(step, recorded)))

    return Contender(steps, replay)


def jumanjis(level: str) -> dict[str, Contender]:
    """Gives both of its ways to reset a batch, since either may be the faster."""
    width, height, mines = parse_level(level)
    game = Minesweeper(UniformSamplingGenerator(height, width, mines))
    forms = {"each": VmapAutoResetWrapper(game), "all": VmapWrapper(AutoResetWrapper(game))}
    start, seen = jax.jit(forms["all"].reset)(jax.random.split(jax.random.PRNGKey(1), BATCH))
    dice, recorded, state, step = np.random.default_rng(0), [], start, jax.jit(forms["all"].step)
    for _ in range(STEPS):
        cells = legal_actions(np.asarray(seen.observation.action_mask).reshape(BATCH, -1), dice)
        recorded.append(np.stack(np.divmod(cells, width), axis=1).astype(np.int32))
        state, seen = step(state, recorded[-1])
    actions = jax.numpy.asarray(np.array(recorded))

    def contender(form: Any) -> Contender:
        scan = jax.jit(partial(jax.lax.scan, form.step))
        if not np.array_equal(scan(start, actions)[0].board, state.board):
            raise SystemExit("Jumanji's replay did not reach the recorded boards")
        work = partial(cpu_seconds, lambda: jax.block_until_ready(scan(start, actions)))
        return Contender(BATCH * STEPS, work)

    return {f"Jumanji, resetting {name}": contender(form) for name, form in forms.items()}


def race(title: str, contenders: dict[str, Contender]) -> None:
    """The first contender is compared with each of the others."""
    speeds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, contender in contenders.items():
            speeds[name].append(contender.moves / contender.replay())
    print(title)
    first = next(iter(speeds.values()))
    for name, own in speeds.items():
        ratios = [one / other for one, other in zip(first, own, strict=True)]
        lead = "" if own is first else f"; the first's lead is a {spread(ratios, 'times')}"
        print(f"  {name}: {statistics.median(own):,.0f} steps a CPU-second{lead}", flush=True)


if __name__ == "__main__":
    for level in LEVELS:
        name = "gridsight/Minesweeper-v0"
        vector = ours(gymnasium.make_vec(name, BATCH, level=level), 10 * STEPS)
        alone = single(gymnasium.make(name, level=level), 1000)
        contenders = {"vector": vector, **jumanjis(level), "single": alone}
        race(f"Minesweeper, {level}, {BATCH} games at once", contenders)
    for rules in ("plain", "blitz"):
        name = "gridsight/Match3-v0"
        vector = ours(gymnasium.make_vec(name, MATCH3_BATCH, rules=rules), 60)
        alone = single(gymnasium.make(name, rules=rules), 1000)
        race(f"Match-3, {rules}, {MATCH3_BATCH} games at once", {"vector": vector, "single": alone})
