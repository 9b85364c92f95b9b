"""An environment of many games, which gives just what `SyncVectorEnv` would over single ones."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from gridsight.core.compiled.structs import Array
from gridsight.core.errors import BadInput
from gridsight.gym import checks
from gridsight.gym.episodes import Episodes
from gridsight.gym.games import SIT_OUT, Games, Observations, one_of
from gridsight.gym.single import METADATA

MOST_GAMES = 2**16

Info = dict[str, Any]


class GameVectorEnv(VectorEnv[Observations, Any, Array]):
    games: ClassVar[type[Games]]

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = count = checks.whole_number("num_envs", num_envs, 1, MOST_GAMES)
        self.render_mode = checks.render_mode(render_mode)
        self._mode = _autoreset_mode(autoreset_mode)
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        if max_episode_steps is not None:
            checks.whole_number("max_episode_steps", max_episode_steps, 1)
        self._games = self.games(count, **checks.game_options(options, self.games.options))
        self._episodes = Episodes(self._games, count, max_episode_steps)
        self.single_observation_space = self._games.observation_space
        self.single_action_space = Discrete(self._games.action_count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        checks.refuse_reset_options(options, "reset_mask")
        chosen, seeds = np.ones(self.num_envs, bool), self._seeds(seed)
        if options:
            self._episodes.require_started()
            chosen = np.array(options["reset_mask"])
            if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
                raise BadInput(f"reset_mask must be an array of {self.num_envs} booleans")
        super().reset(seed=seeds[0])
        self._episodes.reset(np.flatnonzero(chosen), seeds, self.np_random)
        return self._games.observations(), self._info()

    def step(self, actions: Any) -> tuple[Observations, Array, Array, Array, Info]:
        episodes, finals = self._episodes, {}
        episodes.require_started()
        actions = checks.actions(actions, (self.num_envs,), self._games.action_count)
        were_over = np.flatnonzero(episodes.over)
        if were_over.size and self._mode is AutoresetMode.DISABLED:
            raise BadInput(f"episode {were_over[0]} is over; call reset, with a reset_mask")
        actions[were_over] = SIT_OUT
        rewards, ended, cut_short = episodes.step(actions)
        if self._mode is AutoresetMode.NEXT_STEP:
            episodes.start_next(were_over)
        elif self._mode is AutoresetMode.SAME_STEP and episodes.over.any():
            finals = self._finals(episodes.over)
            episodes.start_next(np.flatnonzero(episodes.over))
        return self._games.observations(), rewards, ended, cut_short, self._info() | finals

    def render(self) -> Any:
        return tuple(map(self._episodes.text, range(self.num_envs))) if self.render_mode else None

    def position(self, index: int) -> Any:
        """Gives one board as the game's `Position`, which `solve` takes."""
        return self._episodes.position(checks.whole_number("index", index, 0, self.num_envs - 1))

    def action_of(self, move: Any) -> int:
        """Gives the action for a cell or a swap, such as an answer's `best`."""
        return self._games.action_of(move)

    def _seeds(self, seed: Any) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple):
            first = checks.whole_number("the seed", seed, 0)
            return list(range(first, first + self.num_envs))
        if len(seed) != self.num_envs:
            raise BadInput(f"there are {len(seed)} seeds; give one, or {self.num_envs}")
        return [None if each is None else checks.whole_number("a seed", each, 0) for each in seed]

    def _info(self) -> Info:
        return {"action_mask": self._games.masks(), "_action_mask": np.ones(self.num_envs, bool)}

    def _finals(self, over: Array) -> Info:
        """Gives the last observation and info of each episode that is about to be replaced."""
        seen, last = self._games.observations(), np.full(self.num_envs, None, object)
        for place in np.flatnonzero(over).tolist():
            last[place] = one_of(seen, place)
        info = {"action_mask": self._games.masks() * over[:, None], "_action_mask": over.copy()}
        return {
            "final_obs": last,
            "_final_obs": over.copy(),
            "final_info": info,
            "_final_info": over.copy(),
        }


def _autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        modes = ", ".join(mode.value for mode in AutoresetMode)
        raise BadInput(f"autoreset_mode is {checks.shown(given)}; use {modes}") from None
