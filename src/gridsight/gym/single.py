"""An environment of one game."""

from typing import Any, ClassVar

import gymnasium
import numpy as np

from gridsight.core.errors import BadInput
from gridsight.gym import checks
from gridsight.gym.episodes import Episodes
from gridsight.gym.games import Games, Observations, one_of

METADATA = {"render_modes": [checks.TEXT], "render_fps": 4}


class GameEnv(gymnasium.Env[Observations, Any]):
    games: ClassVar[type[Games]]
    metadata = METADATA

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        # Gymnasium's own vector forms write their mode into it.
        self.metadata = dict(METADATA)
        self.render_mode = checks.render_mode(render_mode)
        self._games = self.games(1, **checks.game_options(options, self.games.options))
        self._episodes = Episodes(self._games, 1)
        self.observation_space = self._games.observation_space
        self.action_space = gymnasium.spaces.Discrete(self._games.action_count)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        checks.refuse_reset_options(options)
        seed = None if seed is None else checks.whole_number("the seed", seed, 0)
        super().reset(seed=seed)
        self._episodes.reset(np.arange(1), [seed], self.np_random)
        return one_of(self._games.observations(), 0), self._info()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        self._episodes.require_started()
        if self._episodes.over[0]:
            raise BadInput("the episode is over; call reset")
        actions = checks.actions(action, (), self._games.action_count)
        rewards, ended, cut_short = self._episodes.step(actions)
        seen = one_of(self._games.observations(), 0)
        return seen, float(rewards[0]), bool(ended[0]), bool(cut_short[0]), self._info()

    def render(self) -> Any:
        return self._episodes.text(0) if self.render_mode else None

    def position(self) -> Any:
        """Gives the board as the game's `Position`, which `solve` takes."""
        return self._episodes.position(0)

    def action_of(self, move: Any) -> int:
        """Gives the action for a cell or a swap, such as an answer's `best`."""
        return self._games.action_of(move)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self._games.masks()[0]}
