#!/usr/bin/env python3
"""Plays one match of Hunt over the raw protocol, with nothing but msgpack. See docs/protocol.md.

Usage: wire_client.py [HOST:PORT] [NAME]
"""

import socket
import sys
from dataclasses import dataclass, field
from typing import Any, Iterator

import msgpack

HELLO, LOGIN, JOIN, MOVE, PING, PONG = 1, 2, 3, 4, 48, 49
GOODBYE, ENTERED, SEATED, ROOM, SNAPSHOT, DIFF = 52, 55, 56, 57, 58, 59
TURN, ADD, REMOVE, PLACE, RESULT = 0, 1, 2, 3, 12
PLAYING, OVER = 1, 3
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
DIET = {"snake": ("bug", "worm"), "scorpion": ("bug", "ant")}


@dataclass
class Creature:
    kind: str
    seat: int
    x: int
    y: int


@dataclass
class Board:
    kinds: list[str]
    creatures: dict[int, Creature] = field(default_factory=dict)
    turn: int = 0
    prompted: int = 0
    legal: int = 0
    reason: str = ""

    def apply(self, operation: Any) -> None:
        if isinstance(operation, list):
            self.change(*operation)
        elif operation >= 0:
            creature, (dx, dy) = self.creatures[operation // 4], STEPS[operation % 4]
            creature.x, creature.y = creature.x + dx, creature.y + dy
        else:
            self.prompted, self.legal = divmod(-1 - operation, 16)

    def change(self, code: int, *values: Any) -> None:
        if code == TURN:
            self.turn = values[0]
        elif code == ADD:
            self.creatures[values[0]] = Creature(self.kinds[values[1]], *values[2:5])
        elif code == REMOVE:
            del self.creatures[values[0]]
        elif code == PLACE:
            self.creatures[values[0]].x, self.creatures[values[0]].y = values[1:3]
        elif code == RESULT:
            self.reason = values[2]

    def choose(self) -> int:
        """The legal step that ends nearest to something the prompted predator eats."""
        me = self.creatures[self.prompted]
        prey = [other for other in self.creatures.values() if other.kind in DIET[me.kind]]

        def distance(way: int) -> int:
            x, y = me.x + STEPS[way][0], me.y + STEPS[way][1]
            return min((abs(other.x - x) + abs(other.y - y) for other in prey), default=0)
        return min((way for way in range(4) if self.legal >> way & 1), key=distance)


def send(connection: socket.socket, *message: object) -> None:
    body = msgpack.packb(message)
    connection.sendall(msgpack.packb(len(body)) + body)


def receive(connection: socket.socket) -> Iterator[list[Any]]:
    """A frame's length is MessagePack too, so one unpacker reads both, and we skip the lengths."""
    unpacker = msgpack.Unpacker()
    while data := connection.recv(65536):
        unpacker.feed(data)
        yield from (value for value in unpacker if isinstance(value, list))


def play(connection: socket.socket, name: str) -> str:
    send(connection, HELLO, 1)
    send(connection, LOGIN, name)
    send(connection, JOIN)
    board = Board([])
    seats = phase = step = 0
    answered = -1
    for kind, *fields in receive(connection):
        if kind == PING:
            send(connection, PONG)
        elif kind == GOODBYE:
            sys.exit(fields[1])
        elif kind == ENTERED:
            board = Board(kinds=fields[1][3])
        elif kind == SEATED:
            seats = fields[0]
        elif kind == ROOM:
            phase = fields[1]
            answered = answered if phase == PLAYING else -1  # A pause refuses a move in flight.
        elif kind in (SNAPSHOT, DIFF):
            board = Board(board.kinds) if kind == SNAPSHOT else board
            step = fields[0]
            for operation in fields[1]:
                board.apply(operation)

        if phase == OVER and board.reason:
            return f"turn {board.turn}: {board.reason}"
        seat = board.creatures[board.prompted].seat if board.prompted else -1
        if phase == PLAYING and seat >= 0 and seats >> seat & 1 and answered != step:
            send(connection, MOVE, seat, board.choose(), step)
            answered = step
    sys.exit("the server closed the connection")


if __name__ == "__main__":
    host, port = (sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7412").rsplit(":", 1)
    with socket.create_connection((host, int(port))) as server:
        print(play(server, sys.argv[2] if len(sys.argv) > 2 else "python"))
