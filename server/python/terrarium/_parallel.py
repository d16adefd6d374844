"""PettingZoo's parallel API, which works without PettingZoo."""

import random
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._batch import Arrays, Batch, SingleMatchEnv, check_render_mode
from ._codes import MOVES, Outcome
from ._native import seed_or_random, whole

_Base = object
if not TYPE_CHECKING:
    try:  # PettingZoo's wrappers and converters insist on its class.
        from pettingzoo import ParallelEnv as _Base
    except ImportError:
        pass

Observations = dict[str, NDArray[np.uint8]]
Infos = dict[str, dict[str, Any]]
Step = tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]


class ParallelEnv(SingleMatchEnv, _Base):
    """One match. An agent is named after its seat, as `seat_0`, and leaves when it is out."""

    def __init__(self, batch: Batch, render_mode: str | None = None) -> None:
        self._batch = batch
        self._rng = random.Random()
        self._rows = {f"seat_{seat}": row for row, seat in enumerate(batch.seats)}
        self._moving: set[str] = set()
        self.metadata = {"name": f"terrarium_{batch.game_name}_v0", "render_modes": ["ansi"]}
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = list(self._rows)
        self.agents: list[str] = []

    def reset(self, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        """A seed gives the same match as in terrarium-sim, and decides the later ones too."""
        if seed is None:
            seed = self._rng.getrandbits(63)
        else:
            self._rng.seed(seed_or_random(seed))
        arrays = self._batch.reset([seed])
        self.agents = list(self._rows)
        return self._report(arrays)

    def step(self, actions: Mapping[str, SupportsIndex]) -> Step:
        """An agent whose mask is all zeroes has no move to make, and needs no action."""
        if not self.agents:
            raise RuntimeError("no episode is being played; call reset first")
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict from agents, not {actions!r}")
        moves = [0] * len(self._rows)
        for agent, action in actions.items():
            if agent not in self._rows:
                raise ValueError(f"there is no agent {agent!r}; there are {self.possible_agents}")
            moves[self._rows[agent]] = whole("an action", action, len(MOVES) - 1)
        if missing := self._moving - actions.keys():
            raise ValueError(f"{min(missing)} has a move to make, but no action")

        arrays = self._batch.step(moves)
        observations, infos = self._report(arrays)
        rewards = {agent: float(arrays.rewards[self._rows[agent]]) for agent in infos}
        outcomes = {agent: info["outcome"] for agent, info in infos.items()}
        truncations = {agent: outcome == Outcome.STOPPED for agent, outcome in outcomes.items()}
        terminations = {agent: outcome not in (Outcome.PLAYING, Outcome.STOPPED)
                        for agent, outcome in outcomes.items()}
        self.agents = [agent for agent, outcome in outcomes.items() if outcome == Outcome.PLAYING]
        return observations, rewards, terminations, truncations, infos

    def _report(self, arrays: Arrays) -> tuple[Observations, Infos]:
        rows = {agent: self._rows[agent] for agent in self.agents}
        self._moving = {agent for agent, row in rows.items() if arrays.action_masks[row].any()}
        return ({agent: arrays.observations[row] for agent, row in rows.items()},
                {agent: arrays.info(row) for agent, row in rows.items()})

    @cached_property
    def _spaces(self) -> dict[str, tuple[Any, Any]]:
        return {agent: self._batch.spaces() for agent in self._rows}

    def observation_space(self, agent: str) -> Any:
        return self._spaces[agent][0]

    def action_space(self, agent: str) -> Any:
        return self._spaces[agent][1]

    @property
    def observation_spaces(self) -> dict[str, Any]:
        return {agent: self.observation_space(agent) for agent in self._rows}

    @property
    def action_spaces(self) -> dict[str, Any]:
        return {agent: self.action_space(agent) for agent in self._rows}

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return len(self.possible_agents)

    @property
    def unwrapped(self) -> "ParallelEnv":
        return self

    @cached_property
    def state_space(self) -> Any:
        return self._batch.spaces(whole_board=True)[0]

    def state(self) -> NDArray[np.uint8]:
        """The whole board, as the first agent sees it."""
        return self.game().observe(self._batch.seats[0])
