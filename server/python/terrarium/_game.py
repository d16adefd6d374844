"""One match, for searching."""

import ctypes
import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._codes import MOVES, SYMBOLS, Outcome
from ._native import NO_MOVE, SEATS_MAX, fail, game_clone, game_free, game_step, text, whole

Option = int | float | str | os.PathLike[str]
Move = str | int

_MOVE_CODES: dict[Move | None, int] = {None: NO_MOVE}
for _code, _name in enumerate(MOVES):
    _MOVE_CODES[_code] = _MOVE_CODES[_name] = _code
_MOVE_SETS = [tuple(name for code, name in enumerate(MOVES) if bits >> code & 1)
              for bits in range(1 << len(MOVES))]
_WINDOW_MAX = 1000  # It only bounds an allocation. The library refuses less, and says why.


def make_rules(game: str, preset: str | None, options: Mapping[str, Option]) -> _native.Rules:
    settings = [text(key, f"{key}={os.fspath(value) if isinstance(value, os.PathLike) else value}")
                for key, value in options.items()]
    return _native.Rules(text("a game", game), None if preset is None else text("a preset", preset),
                         (ctypes.c_char_p * (len(settings) + 1))(*settings))


class Game:
    """A match of Hunt or Snake, which always stands where some seat has a move to make, or is over.

    >>> game = Game("snake", seed=1, width=11, height=11)
    >>> game.step({seat: game.ask("greedy", seat) for seat in game.to_move})
    """

    __slots__ = ("_handle", "_status")
    _handle: int
    _status: _native.Status | None  # It is fetched when it is first needed after each step.

    def __init__(self, game: str = "snake", *, seed: int | None = None, preset: str | None = None,
                 **options: Option) -> None:
        """`options` are those of --set. A seed gives the same match as in terrarium-sim."""
        rules = make_rules(game, preset, options)
        self._handle = _native.game_new(rules, _native.seed_or_random(seed)) or fail()
        self._status = None

    @classmethod
    def _adopt(cls, handle: int | None) -> "Game":
        game = object.__new__(cls)
        game._handle = handle or fail()
        game._status = None
        return game

    @classmethod
    def from_state(cls, state: str | bytes | Mapping[str, Any], seed: int | None = None) -> "Game":
        """Takes the state that a bot is given, as its line of JSON or already parsed.

        A state does not tell where food will appear or prey will step, so `seed` decides that.
        """
        if isinstance(state, bytes):
            state = state.decode()
        line = text("a state", state if isinstance(state, str) else json.dumps(state))
        return cls._adopt(_native.game_from_json(line, _native.seed_or_random(seed)))

    def clone(self, seed: int | None = None) -> "Game":
        """An independent copy. It has the same luck to come, unless `seed` gives it other luck."""
        luck = -1 if seed is None else _native.seed_or_random(seed)
        copy = object.__new__(type(self))
        copy._handle = game_clone(self._handle, luck)
        copy._status = self._status
        return copy

    def step(self, moves: Move | Sequence[Move | None] | Mapping[int, Move | None] = ()) -> None:
        """Makes the moves, and plays on until some seat has a new one to make.

        `moves` is a list by seat, a dict from seats, or a single move if only one seat is to move.
        A move is a direction's name or its number. A snake with none goes straight on. An illegal
        move raises ValueError and changes nothing.
        """
        by_seat: Any = moves if type(moves) in (tuple, list) else self._by_seat(moves)
        try:
            codes = bytes(map(_MOVE_CODES.__getitem__, by_seat))
        except KeyError as unknown:
            raise ValueError(f"a move is one of {MOVES} or its number, not {unknown}") from None
        self._status = None
        if not game_step(self._handle, codes, len(codes)):
            fail()

    def _by_seat(self, moves: Any) -> Any:
        if isinstance(moves, (str, int, np.integer)):
            seats = self.to_move
            if len(seats) > 1:
                raise ValueError(f"seats {seats} are to move, so give a list or a dict of moves")
            moves = dict.fromkeys(seats, moves)
        if not isinstance(moves, Mapping):
            return moves
        by_seat: list[Move | None] = []
        for seat, move in moves.items():
            by_seat += [None] * (whole("a seat", seat, SEATS_MAX) + 1 - len(by_seat))
            by_seat[seat] = move
        return by_seat

    def legal(self, seat: int | None = None) -> tuple[str, ...]:
        """The moves that the seat may make now, which are none unless it is to move.

        Here and below, the seat may be left out if only one is to move.
        """
        return _MOVE_SETS[int(self._known().legal[self._seat(seat)])]

    def ask(self, strategy: str, seat: int | None = None) -> str:
        """The move that a built-in strategy or level, such as "greedy" or "hard", would make."""
        move: int = _native.game_ask(self._handle, self._seat(seat), text("a strategy", strategy))
        return MOVES[move] if move >= 0 else fail()

    def observe(self, seat: int | None = None, window: int | None = None) -> NDArray[np.uint8]:
        """What the seat sees, exactly as an environment with that `window` would show it."""
        size = _native.window_size(window)
        shape = (min(size, _WINDOW_MAX),) * 2 if size else (self.height, self.width)
        cells = np.empty(shape, np.uint8)
        if not _native.game_observe(self._handle, self._seat(seat), size, cells.ctypes.data,
                                    cells.size):
            fail()
        return cells

    def state(self, seat: int | None = None) -> dict[str, Any]:
        """The state as a bot in `seat` is given it, or with no seat as a trace shows it."""
        line = _native.game_json(self._handle, -1 if seat is None else self._seat(seat)) or fail()
        try:
            state: dict[str, Any] = json.loads(ctypes.string_at(line))
        finally:
            _native.free(line)
        return state

    @property
    def to_move(self) -> tuple[int, ...]:
        """The seats that have a move to make. In Snake that is usually every living snake."""
        return tuple([seat for seat, moves in enumerate(bytes(self._known().legal)) if moves])

    @property
    def over(self) -> bool:
        return bool(self._known().over)

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """By seat."""
        status = self._known()
        return tuple(map(Outcome, status.outcomes[:status.seats]))

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat."""
        status = self._known()
        return tuple(status.scores[:status.seats])

    @property
    def turn(self) -> int:
        """As in the state: Hunt's turn, or Snake's ticks."""
        return int(self._known().turn)

    @property
    def name(self) -> str:
        return str(self._known().game.decode())

    @property
    def seats(self) -> int:
        return int(self._known().seats)

    @property
    def width(self) -> int:
        return int(self._known().width)

    @property
    def height(self) -> int:
        return int(self._known().height)

    def _known(self) -> _native.Status:
        status = self._status
        if status is None:
            status = _native.Status()
            _native.game_status(self._handle, status)
            self._status = status
        return status

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            seats = self.to_move
            if len(seats) > 1:
                raise ValueError(f"seats {seats} are to move, so say which seat")
            return seats[0] if seats else 0
        if whole("a seat", seat) >= self.seats:
            raise ValueError(f"there is no seat {seat}; this match has seats 0 to {self.seats - 1}")
        return int(seat)

    def picture(self, seat: int = 0) -> str:
        """The board as the seat sees it, in text."""
        symbols = SYMBOLS[self.name]
        return "\n".join(" ".join(symbols[cell] for cell in row) for row in self.observe(seat))

    def __repr__(self) -> str:
        return f"<terrarium.Game {self.name}, turn {self.turn}, to move: {self.to_move}>"

    def __copy__(self) -> "Game":
        return self.clone()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.clone()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Game cannot be pickled; pass its state() to Game.from_state")

    def __del__(self, free: Any = game_free) -> None:  # The module may be gone by now.
        try:
            handle = self._handle
        except AttributeError:  # Making it failed.
            return
        del self._handle
        free(handle)
