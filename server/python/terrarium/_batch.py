"""Matches that step together in C. Every environment is a thin layer on this."""

import ctypes
import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._codes import MOVES, SYMBOLS, Outcome
from ._game import Game, Option, make_rules
from ._native import SEATS_MAX, fail, text, whole

Opponents = str | Sequence[str] | Mapping[int, str] | None


@dataclass(frozen=True)
class Rewards:
    """An agent's reward for a step is the sum of those that apply."""

    point: float = 0.1  # For each point by which its score changes.
    step: float = 0.0  # For each move that it makes.
    win: float = 1.0
    loss: float = -1.0
    draw: float = 0.0


class Arrays(NamedTuple):
    """What a step writes. Each array has a row for every agent."""

    observations: NDArray[np.uint8]
    action_masks: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    outcomes: NDArray[np.uint8]
    scores: NDArray[np.int64]

    def info(self, row: int) -> dict[str, Any]:
        """One agent's info, as the environments of a single match give it."""
        return {"action_mask": self.action_masks[row], "outcome": Outcome(self.outcomes[row]),
                "score": int(self.scores[row])}


_ARRAY_TYPES = ("uint8", "int8", "float32", "bool", "bool", "uint8", "int64")


def _seat_opponents(opponents: Opponents, seats: int) -> dict[int, bytes]:
    if isinstance(opponents, str):
        opponents = [opponents] * (seats - 1)
    if isinstance(opponents, Sequence):
        if len(opponents) >= seats:
            raise ValueError(f"{len(opponents)} opponents need players={len(opponents) + 1}")
        opponents = dict(enumerate(opponents, seats - len(opponents)))
    if not isinstance(opponents, Mapping | None):
        raise TypeError(f"opponents must be a name, a list, a dict or None, not {opponents!r}")
    return {whole("an opponent's seat", seat, seats - 1): text("an opponent", name)
            for seat, name in (opponents or {}).items()}


class Batch:
    """It has `rows` agents in all, or with None those of one match."""

    _handle: int | None = None

    def __init__(self, game: str, rows: int | None, /, *, opponents: Opponents = "greedy",
                 preset: str | None = None, window: int | None = None, rewards: Rewards = Rewards(),
                 max_steps: int = 10_000, **options: Option) -> None:
        self._lock = threading.Lock()
        if "seed" in options:
            raise TypeError("an environment takes its seed in reset(seed=...)")
        rules = make_rules(game, preset, options)
        sample = Game._adopt(_native.game_new(rules, 0))
        seated = _seat_opponents(opponents, sample.seats)
        self.game_name = sample.name
        self.seats = [seat for seat in range(sample.seats) if seat not in seated]
        self.rows = len(self.seats) if rows is None else whole("num_envs", rows)
        self.matches, spare = divmod(self.rows, len(self.seats) or 1)
        if spare:
            raise ValueError(f"each match has {len(self.seats)} agents, so num_envs must be a "
                             f"multiple of that, which {rows} is not")
        if not isinstance(rewards, Rewards):
            raise TypeError(f"rewards must be a terrarium.Rewards, not {rewards!r}")

        size = _native.window_size(window)
        self._board = (sample.height, sample.width)
        self.shape = (size, size) if size else self._board
        row_shapes = {"observations": self.shape, "action_masks": (len(MOVES),)}
        self._layout = [((self.rows, *row_shapes.get(name, ())), np.dtype(kind))
                        for name, kind in zip(Arrays._fields, _ARRAY_TYPES, strict=True)]
        names = (ctypes.c_char_p * SEATS_MAX)(*map(seated.get, range(SEATS_MAX)))
        self._handle = _native.batch_new(_native.BatchSettings(
            rules, names, self.matches if self.seats else 1, size, whole("max_steps", max_steps),
            **asdict(rewards))) or fail()

    def empty_arrays(self) -> Arrays:
        return Arrays._make(np.empty(shape, kind) for shape, kind in self._layout)

    def reset(self, seeds: Sequence[int], out: Arrays | None = None) -> Arrays:
        """Takes a seed for each match. A negative one leaves its match as it is."""
        return self._fill(_native.batch_reset, (ctypes.c_int64 * self.matches)(*seeds), out)

    def step(self, actions: ArrayLike, out: Arrays | None = None) -> Arrays:
        moves = np.asarray(actions)
        if moves.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {moves.dtype}")
        if moves.shape != (self.rows,):
            raise ValueError(f"actions must have the shape {(self.rows,)}, not {moves.shape}")
        # C checks each byte, but a wider number might be cut down to a valid one on its way there.
        if moves.dtype != np.uint8 and not 0 <= np.bitwise_or.reduce(moves) < len(MOVES):
            raise ValueError(f"an action is from 0 to 3, not {moves[moves >> 2 != 0][0]}")
        return self._fill(_native.batch_step, moves.astype(np.uint8, copy=False).tobytes(), out)

    def _fill(self, function: Any, argument: object, out: Arrays | None) -> Arrays:
        out = self.empty_arrays() if out is None else self._checked(out)
        arrays: Sequence[Any] = out
        starts = [ctypes.c_char.from_buffer(array) for array in arrays]
        pointers = (ctypes.c_void_p * len(starts))(*map(ctypes.addressof, starts))
        with self._lock:
            if not function(self._open_handle(), argument, pointers):
                fail()
        return out

    def _checked(self, out: Arrays) -> Arrays:
        if not isinstance(out, Arrays):
            raise TypeError(f"out must be a terrarium.Arrays, not {type(out).__name__}")
        for name, array, (shape, kind) in zip(out._fields, out, self._layout, strict=True):
            if not (isinstance(array, np.ndarray) and array.shape == shape and array.dtype == kind
                    and array.flags.carray):
                raise ValueError(f"out.{name} must be a writable, contiguous array of "
                                 f"{kind} with the shape {shape}")
        return out

    def _open_handle(self) -> int:
        if self._handle is None:
            raise RuntimeError("the environment is closed")
        return self._handle

    def _match_of(self, row: int) -> int:
        return whole("an environment's index", row, self.rows - 1) // len(self.seats)

    def game(self, row: int) -> Game:
        with self._lock:
            return Game._adopt(_native.batch_game(self._open_handle(), self._match_of(row)))

    def picture(self, row: int) -> str:
        return self.game(row).picture(self.seats[row % len(self.seats)])

    def save_replay(self, path: str | os.PathLike[str], row: int, previous: bool) -> None:
        size = ctypes.c_size_t()
        with self._lock:
            replay = _native.batch_replay(self._open_handle(), self._match_of(row), previous,
                                          size) or fail()
        try:
            Path(path).write_bytes(ctypes.string_at(replay, size.value))
        finally:
            _native.free(replay)

    def spaces(self, whole_board: bool = False) -> tuple[Any, Any]:
        """New spaces for one agent's observations and actions. Only this needs Gymnasium."""
        from gymnasium.spaces import Box, Discrete
        shape = self._board if whole_board else self.shape
        return Box(0, len(SYMBOLS[self.game_name]) - 1, shape, np.uint8), Discrete(len(MOVES))

    def close(self, free: Any = _native.batch_free) -> None:  # The module may be gone by now.
        with self._lock:
            free(self._handle)
            self._handle = None

    def __reduce__(self) -> NoReturn:
        raise TypeError("an environment cannot be copied or pickled; make one where it is needed")

    def __del__(self) -> None:
        if self._handle:
            self.close()


class SingleMatchEnv:
    """What the environments of one match have in common."""

    _batch: Batch
    render_mode: str | None

    def render(self) -> str | None:
        return self._batch.picture(0) if self.render_mode else None

    def game(self) -> Game:
        """A copy of the match as it stands."""
        return self._batch.game(0)

    def save_replay(self, path: str | os.PathLike[str], previous: bool = False) -> None:
        """Writes the present episode, or the one before, for `terrarium replay`."""
        self._batch.save_replay(path, 0, previous)

    def close(self) -> None:
        self._batch.close()


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode is None or 'ansi', not {mode!r}")
    return mode
