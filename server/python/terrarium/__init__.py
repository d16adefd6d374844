"""Terrarium's Hunt and Snake, for bots that search or learn.

`Game` is one match, to clone and step. `vector_env` and `parallel_env` are environments for
reinforcement learning. If Gymnasium is installed, importing this package also registers
`terrarium/Snake-v0` and `terrarium/Hunt-v0`. The manual is docs/library.md.
"""

from ._batch import Arrays, Batch, Opponents, Rewards
from ._codes import MOVES, HuntCell, Outcome, SnakeCell
from ._game import Game, Option
from ._parallel import ParallelEnv
from ._vector import VectorEnv

__all__ = ["MOVES", "Arrays", "Game", "HuntCell", "Outcome", "ParallelEnv", "Rewards", "SnakeCell",
           "VectorEnv", "parallel_env", "vector_env"]

_vector_type: type[VectorEnv]
try:
    from ._gymnasium import GymnasiumVectorEnv as _vector_type
except ImportError:
    _vector_type = VectorEnv


def vector_env(game: str = "snake", num_envs: int = 1, *, opponents: Opponents = "greedy",
               preset: str | None = None, window: int | None = None, rewards: Rewards = Rewards(),
               max_steps: int = 10_000, **options: Option) -> VectorEnv:
    """Makes `num_envs` environments of one agent each, with Gymnasium's vector API.

    `opponents` says which seats the built-in strategies play. A name gives it every seat but the
    first, a list fills the last seats, and a dict maps seats to names. With None, agents take every
    seat, and those of one match are neighbours in the arrays.

    An observation is `window` cells across and centred on the agent, or with None the whole board.
    An episode is truncated after `max_steps`. `preset` and `options` are the game's own.
    """
    return _vector_type(Batch(game, num_envs, opponents=opponents, preset=preset, window=window,
                              rewards=rewards, max_steps=max_steps, **options))


def parallel_env(game: str = "snake", *, opponents: Opponents = None, preset: str | None = None,
                 window: int | None = None, rewards: Rewards = Rewards(), max_steps: int = 10_000,
                 render_mode: str | None = None, **options: Option) -> ParallelEnv:
    """Makes one match with PettingZoo's parallel API. The arguments are those of `vector_env`."""
    return ParallelEnv(Batch(game, None, opponents=opponents, preset=preset, window=window,
                             rewards=rewards, max_steps=max_steps, **options), render_mode)
