"""A raw protocol client, for saying things that the real clients never would."""

import socket
import time
from collections import namedtuple

import msgpack

from certificates import trusting_context
from harness import PATIENCE

REQUESTS = dict(enumerate(
    "hello login join move leave sit stand add_bot chat pause vote command hint list_rooms "
    "list_games check save load delete_save list_saves list_replays get_replay "
    "list_rankings undo list_levels vote_level".split(), 1)) | {48: "ping", 49: "pong"}
NUMBERS = {name: number for number, name in REQUESTS.items()}

REPLIES = {number: namedtuple(*layout.partition(" ")[::2]) for number, layout in enumerate([
    "ping", "pong",
    "greeting version server_id needs_password heartbeat_ms",
    "welcome name token guest room",
    "goodbye cause text",
    "refused cause text request",
    "notice text warning",
    "entered room schema",
    "seated seats",
    "room match phase players watchers ranked interval_ms move_clock_ms wait_ms counting_down "
    "paused_by exempt_seats cut_off",
    "snapshot step operations width height seat_count info_count history_columns",
    "diff step operations",
    "left",
    "said name text seat",
    "hinted step direction",
    "rooms page total items",
    "game index game_count name title summary pace options presets maps strategies tables",
    "checked ticket problem",
    "saved name",
    "saves page total items",
    "replays page total items",
    "replay_piece id offset total data",
    "rankings game table page total items",
    "levels game option items",
], 48)}
Player = namedtuple("Player", "name connected bot stand_in open voted wins rating rating_change")

UP, RIGHT, DOWN, LEFT = range(4)
WAITING, PLAYING, PAUSED, OVER = range(4)
OR_CREATE, EXISTING, NEW, QUICK = range(4)
(OTHER, MALFORMED, PASSWORD, NAME, EXISTS, LIMIT, STALE, SHUTDOWN, SILENT, KICKED,
 REPLACED) = range(11)

# For each of Hunt's predators, the kinds that it eats.
DIETS = [(2, 4), (2, 3)]


class Piece(namedtuple("Piece", "kind seat x y")):
    def stepped(self, way):
        return self._replace(x=self.x + (way == RIGHT) - (way == LEFT),
                             y=self.y + (way == DOWN) - (way == UP))


def frame(*values):
    body = msgpack.packb(values)
    return msgpack.packb(len(body)) + body


def secret_of(name):
    return name.lower().encode().ljust(16, b".")[:64]


def decode(value):
    """Like any client, this skips fields that it does not know and zeroes missing ones."""
    kind = REPLIES[value[0]]
    return kind(*(value[1:] + [0] * len(kind._fields))[:len(kind._fields)])


class Wire:
    """Connects, and keeps the latest room, seats, step and prompt as messages are read."""

    def __init__(self, world, server, tls=False, receive_buffer=None, source=None):
        self.socket = socket.socket()
        self.socket.settimeout(PATIENCE)
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if source:
            self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", server.port))
        if tls:
            self.socket = trusting_context().wrap_socket(self.socket)
        world.closers.append(self.close)
        self.unpacker = msgpack.Unpacker(max_buffer_size=1 << 26)
        self.room = self.welcome = self.result = None
        self.seats = self.step = self.prompted = self.legal = self.bytes_received = 0
        self.pieces = {}
        self.answers_pings = True

    def close(self):
        self.socket.close()

    def send(self, name, *fields):
        self.socket.sendall(frame(NUMBERS[name], *fields))

    def read(self):
        """The next message, or None at the end of the connection."""
        while True:
            for value in self.unpacker:
                if isinstance(value, list):
                    return self._track(decode(value))
            try:
                data = self.socket.recv(1 << 16)
            except ConnectionError:
                return None
            if not data:
                return None
            self.bytes_received += len(data)
            self.unpacker.feed(data)

    def _track(self, message):
        kind = type(message).__name__
        if kind == "ping" and self.answers_pings:
            self.send("pong")
        elif kind == "room":
            message = self.room = message._replace(players=[Player(*p) for p in message.players])
        elif kind == "seated":
            self.seats = message.seats
        elif kind in ("snapshot", "diff"):
            self.step = message.step
            if kind == "snapshot":
                self.result, self.pieces = None, {}
            for operation in message.operations:
                self._apply(operation)
        return message

    def _apply(self, operation):
        if isinstance(operation, int) and operation < 0:
            self.prompted, self.legal = divmod(-1 - operation, 16)
        elif isinstance(operation, int):
            self.pieces[operation // 4] = self.pieces[operation // 4].stepped(operation % 4)
        elif operation[0] == 1:
            self.pieces[operation[1]] = Piece(*operation[2:6])
        elif operation[0] == 2:
            del self.pieces[operation[1]]
        elif operation[0] == 12:
            self.result = operation[1:]

    def expect(self, kind, where=lambda message: True):
        """Reads on to the next `kind` that `where` accepts. A refusal on the way is a failure."""
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, f"other messages came, but no such {kind}"
            message = self.read()
            assert message is not None, f"the connection closed before {kind}"
            if type(message).__name__ == kind and where(message):
                return message
            assert type(message).__name__ not in ("refused", "goodbye"), f"{message}, not {kind}"

    def expect_room(self, where):
        """Like expect, but the room may be in that state already."""
        return self.room if self.room and where(self.room) else self.expect("room", where)

    def expect_phase(self, phase):
        return self.expect_room(lambda room: room.phase == phase)

    def ask(self, answer, name, *fields):
        self.send(name, *fields)
        return self.expect(answer)

    def sync(self):
        """Returns once the server has handled everything sent so far."""
        self.ask("pong", "ping")

    def try_login(self, name, secret=None, token=b"", password="", exact=False, bot=False):
        self.greeting = self.ask("greeting", "hello", 1)
        secret = secret_of(name) if secret is None else secret
        self.send("login", name, secret, token, password, exact, bot)
        return self

    def login(self, name, **how):
        self.welcome = self.try_login(name, **how).expect("welcome")
        return self

    def try_join(self, room="", watch=False, side="", mode=OR_CREATE, password="", game="",
                 seed=None, seats=0, bots="", **settings):
        pairs = [[key, str(value)] for key, value in settings.items()]
        self.send("join", room, watch, side, mode, password, game, pairs, seed is not None,
                  seed or 0, seats, bots)
        return self

    def join(self, *arguments, **how):
        self.entered = self.try_join(*arguments, **how).expect("entered")
        self.snapshot = self.expect("snapshot")
        return self

    @property
    def prompted_seat(self):
        return self.pieces[self.prompted].seat if self.prompted else None

    def move_any(self):
        """Steps towards the nearest meal, and waits for the diff. Predators that step without aim
        can breed and live for ever, so a match of theirs might never end."""
        predator = self.pieces[self.prompted]
        meals = [piece for piece in self.pieces.values() if piece.kind in DIETS[predator.kind]]

        def distance(way):
            at = predator.stepped(way)
            return min((abs(meal.x - at.x) + abs(meal.y - at.y) for meal in meals), default=0)
        way = min((way for way in range(4) if self.legal >> way & 1), key=distance)
        step = self.step
        self.send("move", self.prompted_seat, way, step)
        return self.expect("diff", lambda diff: diff.step > step)
