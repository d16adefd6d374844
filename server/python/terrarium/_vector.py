"""Gymnasium's vector API. This much of it works without Gymnasium."""

import os
from collections.abc import Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._batch import Arrays, Batch
from ._game import Game
from ._native import SEED_MAX, seed_or_random

Info = dict[str, Any]
Step = tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_], Info]


class VectorEnv:
    """Environments of one agent each. One that has ended begins again on its next step.

    Where Gymnasium is installed, `vector_env` returns a subclass of its VectorEnv, with the spaces.
    """

    single_observation_space: Any
    single_action_space: Any
    observation_space: Any
    action_space: Any

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._everyone = np.ones(batch.rows, np.bool_)
        self._everyone.flags.writeable = False
        self._rng: np.random.Generator | None = None
        self.num_envs = batch.rows
        #: The seats of a match's agents. Environment i has seat `seats[i % len(seats)]`.
        self.seats = tuple(batch.seats)

    def empty_arrays(self) -> Arrays:
        """New arrays of the shapes and types that `out` must have."""
        return self._batch.empty_arrays()

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: dict[str, Any] | None = None,
              out: Arrays | None = None) -> tuple[NDArray[np.uint8], Info]:
        """Match i begins from `seed` + i, or from its own seed in a list.

        `options["reset_mask"]` limits the reset to the matches of the environments that it marks.
        """
        seeds = self._seeds(seed)
        if options and "reset_mask" in options:
            marked = np.asarray(options["reset_mask"])
            if marked.shape != (self.num_envs,) or marked.dtype != np.bool_:
                raise ValueError(f"reset_mask must be an array of {self.num_envs} bools")
            wanted = marked.reshape(self._batch.matches, -1).any(axis=1)
            seeds = [each if is_wanted else -1 for each, is_wanted in zip(seeds, wanted)]
        arrays = self._batch.reset(seeds, out)
        return arrays.observations, self._info(arrays)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int]:
        """Once a seed has been given, the resets that give none follow from it too."""
        matches = self._batch.matches
        if seed is None:
            self._rng = self._rng or np.random.default_rng()
            return [int(each) for each in self._rng.integers(SEED_MAX, size=matches)]
        if isinstance(seed, (list, tuple, range, np.ndarray)):
            seeds = [seed_or_random(each) for each in seed]
            if len(seeds) != matches:
                raise ValueError(f"{matches} matches need as many seeds, not {len(seeds)}")
        else:
            first = seed_or_random(seed)  # type: ignore[arg-type]
            seeds = [(first + match) & SEED_MAX for match in range(matches)]
        self._rng = np.random.default_rng(seeds[:1])
        return seeds

    def step(self, actions: ArrayLike, out: Arrays | None = None) -> Step:
        """Steps in C, without the GIL. The results are new arrays, unless `out` supplies them."""
        arrays = self._batch.step(actions, out)
        return (arrays.observations, arrays.rewards, arrays.terminated, arrays.truncated,
                self._info(arrays))

    def _info(self, arrays: Arrays) -> Info:
        return {"action_mask": arrays.action_masks, "_action_mask": self._everyone,
                "outcome": arrays.outcomes, "_outcome": self._everyone,
                "score": arrays.scores, "_score": self._everyone}

    def game(self, index: int = 0) -> Game:
        """A copy of that environment's match as it stands."""
        return self._batch.game(index)

    def save_replay(self, path: str | os.PathLike[str], index: int = 0,
                    previous: bool = False) -> None:
        """Writes that environment's present episode, or the one before, for `terrarium replay`."""
        self._batch.save_replay(path, index, previous)

    def close(self, **ignored: Any) -> None:
        """The matches are freed only with the environment. A Gymnasium wrapper calls this when it
        is discarded, as when a notebook's cell is run again, and the next wrapper must work."""
        self.closed = True

    def __reduce__(self) -> NoReturn:
        self._batch.__reduce__()
