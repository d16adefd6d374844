"""Says where the bytes of a Hunt move go, from what a spectator of many matches is sent."""

import socket
from collections import Counter

import msgpack

from contenders import BUILD, Terrarium, running

MATCHES = 300
HELLO, LOGIN, JOIN, ROOM, SNAPSHOT, DIFF, OVER = 1, 2, 3, 57, 58, 59, 3
MEALS = "meals and births: pieces, hunger and scores"
OPERATIONS = {0: "the turn", 1: MEALS, 2: MEALS, 4: MEALS, 5: MEALS, 10: "events"}
REMATCH = "rematches: result, room and snapshot"


def part_of(operation: int | list[int]) -> str:
    if isinstance(operation, int):
        return "steps" if operation >= 0 else "the prompt and its legal moves"
    return OPERATIONS.get(operation[0], REMATCH)


def tally(connection: socket.socket) -> tuple[Counter[str], int]:
    shares: Counter[str] = Counter()
    moves = counted = 0
    unpacker = msgpack.Unpacker()
    while data := connection.recv(1 << 16):
        unpacker.feed(data)
        for message in unpacker:
            if not isinstance(message, list):
                continue  # A frame's length, which is counted with its message.
            size, counted = unpacker.tell() - counted, unpacker.tell()
            if message[0] == DIFF:
                moves += 1
                for operation in message[2]:
                    shares[part_of(operation)] += len(msgpack.packb(operation))
                    size -= len(msgpack.packb(operation))
                shares["length, type, step number and array headers"] += size
            elif message[0] in (ROOM, SNAPSHOT):
                shares[REMATCH] += size
            if message[0] == ROOM and message[1:3] == [MATCHES, OVER]:
                return shares, moves
    raise ConnectionError("the server closed the connection")


def main() -> None:
    with Terrarium.started() as server:
        with socket.create_connection(("127.0.0.1", int(server.port)), timeout=60) as connection:
            for request in [HELLO, 1], [LOGIN, "counter"], [JOIN, "", True]:
                body = msgpack.packb(request)
                connection.sendall(msgpack.packb(len(body)) + body)
            bot = BUILD / "bin/terrarium-bot", server.address, f"--games={MATCHES}"
            with running(server.home, *bot), running(server.home, *bot):
                shares, moves = tally(connection)
    for part, size in [*shares.most_common(), ("in all", shares.total())]:
        print(f"  {part:44}{size / moves:9.1f}")


if __name__ == "__main__":
    main()
