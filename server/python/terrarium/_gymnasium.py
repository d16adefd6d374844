"""The environments that are Gymnasium's classes. Importing this registers them."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._batch import Batch, SingleMatchEnv, check_render_mode
from ._codes import MOVES
from ._native import SEED_MAX, seed_or_random, whole
from ._vector import VectorEnv


class GymnasiumVectorEnv(VectorEnv, gymnasium.vector.VectorEnv):
    def __init__(self, batch: Batch, render_mode: str | None = None) -> None:
        super().__init__(batch)
        self.metadata = {**Env.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = check_render_mode(render_mode)
        self.single_observation_space, self.single_action_space = batch.spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int]:
        seeds = super()._seeds(seed)
        if seed is not None:
            gymnasium.vector.VectorEnv.reset(self, seed=seeds[0])  # Wrappers draw from np_random.
        return seeds

    def render(self) -> tuple[str, ...] | None:
        if not self.render_mode:
            return None
        return tuple(self._batch.picture(row) for row in range(self.num_envs))


def make_vector(game: str, num_envs: int = 1, render_mode: str | None = None,
                max_episode_steps: int | None = None, **settings: Any) -> GymnasiumVectorEnv:
    """`make_vec` leaves it to this to apply the two arguments that `make` has for any game."""
    if max_episode_steps is not None:
        settings["max_steps"] = min(max_episode_steps, settings.get("max_steps", max_episode_steps))
    return GymnasiumVectorEnv(Batch(game, num_envs, **settings), render_mode)


class Env(SingleMatchEnv, gymnasium.Env):
    """One agent among built-in strategies. The settings are those of `terrarium.vector_env`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 8}

    def __init__(self, game: str, render_mode: str | None = None, **settings: Any) -> None:
        self._batch = Batch(game, None, **settings)
        if self._batch.rows > 1:
            raise ValueError(f"the opponents leave {self._batch.rows} seats to agents; for more "
                             "than one, use terrarium.parallel_env or terrarium.vector_env")
        self._mask: NDArray[np.int8] | None = None  # It is None between episodes.
        self.render_mode = check_render_mode(render_mode)
        self.observation_space, self.action_space = self._batch.spaces()

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[NDArray[np.uint8], dict[str, Any]]:
        """A seed gives the same match as in terrarium-sim, and decides the later ones too."""
        seed = None if seed is None else seed_or_random(seed)
        super().reset(seed=seed)
        arrays = self._batch.reset([self.np_random.integers(SEED_MAX) if seed is None else seed])
        self._mask = arrays.action_masks[0]
        return arrays.observations[0], arrays.info(0)

    def step(self, action: SupportsIndex) -> tuple[NDArray[np.uint8], float, bool, bool,
                                                   dict[str, Any]]:
        if self._mask is None:
            raise gymnasium.error.ResetNeeded("no episode is being played; call reset first")
        arrays = self._batch.step([whole("an action", action, len(MOVES) - 1)])
        terminated, truncated = bool(arrays.terminated[0]), bool(arrays.truncated[0])
        self._mask = None if terminated or truncated else arrays.action_masks[0]
        return (arrays.observations[0], float(arrays.rewards[0]), terminated, truncated,
                arrays.info(0))

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that trainers with masking look for."""
        return np.zeros(len(MOVES), np.bool_) if self._mask is None else self._mask.astype(np.bool_)


for _game in ("snake", "hunt"):
    gymnasium.register(f"terrarium/{_game.title()}-v0", entry_point=f"{__name__}:Env",
                       vector_entry_point=f"{__name__}:make_vector", kwargs={"game": _game})
