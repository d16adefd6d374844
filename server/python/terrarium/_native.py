"""terrarium.h as ctypes sees it, and the checks that a value needs before C may be given it."""

import ctypes
import operator
import secrets
from ctypes import (POINTER, Structure, c_bool, c_char_p, c_float, c_int, c_int64, c_size_t,
                    c_uint8, c_void_p)
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex

SEATS_MAX = 8
NO_MOVE = 4
SEED_MAX = 2**63 - 1
INT_MAX = 2**31 - 1


class Rules(Structure):
    _fields_ = [("game", c_char_p), ("preset", c_char_p), ("options", POINTER(c_char_p))]


class Status(Structure):
    _fields_ = [("game", c_char_p), ("turn", c_int64), ("scores", c_int64 * SEATS_MAX),
                ("width", c_int), ("height", c_int), ("seats", c_int), ("over", c_bool),
                ("legal", c_uint8 * SEATS_MAX), ("outcomes", c_uint8 * SEATS_MAX)]


class BatchSettings(Structure):
    _fields_ = [("rules", Rules), ("opponents", c_char_p * SEATS_MAX),
                ("matches", c_int), ("window", c_int), ("max_steps", c_int),
                ("point", c_float), ("step", c_float),
                ("win", c_float), ("loss", c_float), ("draw", c_float)]


# A game's calls are short and keep the GIL, so two threads can never be in one game at once. A
# batch's long calls release it, and each batch has a lock of its own.
_PATH = str(Path(__file__).with_name("libterrarium.so"))
_with_gil = ctypes.PyDLL(_PATH)
_without_gil = ctypes.CDLL(_PATH)


def _declare(library: ctypes.CDLL, name: str, result: Any, *arguments: Any) -> Any:
    function = getattr(library, f"terrarium_{name}")
    function.restype = result
    function.argtypes = arguments
    return function


error = _declare(_with_gil, "error", c_char_p)
free = _declare(_with_gil, "free", None, c_void_p)

game_new = _declare(_with_gil, "game_new", c_void_p, POINTER(Rules), c_int64)
game_from_json = _declare(_with_gil, "game_from_json", c_void_p, c_char_p, c_int64)
game_clone = _declare(_with_gil, "game_clone", c_void_p, c_void_p, c_int64)
game_free = _declare(_with_gil, "game_free", None, c_void_p)
game_status = _declare(_with_gil, "game_status", None, c_void_p, POINTER(Status))
game_step = _declare(_with_gil, "game_step", c_bool, c_void_p, c_char_p, c_int)
game_ask = _declare(_with_gil, "game_ask", c_int, c_void_p, c_int, c_char_p)
game_json = _declare(_with_gil, "game_json", c_void_p, c_void_p, c_int)
game_observe = _declare(_with_gil, "game_observe", c_bool, c_void_p, c_int, c_int, c_void_p,
                        c_size_t)

batch_new = _declare(_with_gil, "batch_new", c_void_p, POINTER(BatchSettings))
batch_free = _declare(_with_gil, "batch_free", None, c_void_p)
batch_reset = _declare(_without_gil, "batch_reset", c_bool, c_void_p, c_void_p, c_void_p)
batch_step = _declare(_without_gil, "batch_step", c_bool, c_void_p, c_char_p, c_void_p)
batch_replay = _declare(_without_gil, "batch_replay", c_void_p, c_void_p, c_int, c_bool,
                        POINTER(c_size_t))
batch_game = _declare(_with_gil, "batch_game", c_void_p, c_void_p, c_int)


def fail() -> NoReturn:
    """Raises the failure of the call that this thread has just made."""
    raise ValueError(error().decode())


def whole(what: str, value: SupportsIndex, most: int = INT_MAX) -> int:
    """Checks that it is from 0 to `most`, since ctypes would silently wrap a larger number."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be a whole number, not {value!r}") from None
    if not 0 <= number <= most:
        raise ValueError(f"{what} cannot be {number}")
    return number


def text(what: str, value: str) -> bytes:
    """Encodes a string. It refuses a NUL, at which C would silently cut the text."""
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a string, not {value!r}")
    if "\0" in value:
        raise ValueError(f"{what} cannot hold a NUL")
    return value.encode(errors="surrogateescape")


def seed_or_random(seed: SupportsIndex | None) -> int:
    return secrets.randbits(63) if seed is None else whole("a seed", seed, SEED_MAX)


def window_size(window: SupportsIndex | None) -> int:
    return 0 if window is None else whole("a window", window)
