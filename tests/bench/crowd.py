"""A crowd of spectators who speak frames or, as browsers do, JSON over a WebSocket.

Usage: crowd.py PORT COUNT ROOM terminal|browser

They take their bytes and do not decode them, so that both kinds leave the server the same share of
the machine. Like the other drivers it says `measuring`, and it reports when it gets SIGTERM.
"""

import json
import select
import signal
import socket
import sys

import msgpack

HELLO, LOGIN, JOIN = 1, 2, 3
FINAL_TEXT, MASKED = 0x81, 0x80


def terminal_opening(name: str, room: str) -> bytes:
    bodies = [msgpack.packb(message) for message in
              [[HELLO, 1], [LOGIN, name], [JOIN, room, True]]]
    return b"".join(msgpack.packb(len(body)) + body for body in bodies)


def browser_opening(name: str, room: str) -> bytes:
    head = ("GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
            "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n")
    texts = [json.dumps(message).encode() for message in [
        {"type": "hello", "version": 1}, {"type": "login", "name": name},
        {"type": "join", "room": room, "watch": True}]]
    # A mask of zeroes leaves the text as it is.
    return head.encode() + b"".join(bytes([FINAL_TEXT, MASKED | len(text), 0, 0, 0, 0]) + text
                                    for text in texts)


def main(port: int, count: int, room: str, kind: str) -> None:
    opening = browser_opening if kind == "browser" else terminal_opening
    sockets: dict[int, socket.socket] = {}
    waiting = select.epoll()
    for number in range(count):
        spectator = socket.create_connection(("127.0.0.1", port))
        spectator.sendall(opening(f"fan{number}", room))
        heard = b""
        while room.encode() not in heard:  # The room's name first comes in `entered`.
            if not (data := spectator.recv(1 << 16)):
                sys.exit(f"a spectator was turned away: {heard!r}")
            heard += data
        sockets[spectator.fileno()] = spectator
        waiting.register(spectator, select.EPOLLIN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("measuring", file=sys.stderr, flush=True)
    dropped = 0
    try:
        while True:
            for descriptor, _ in waiting.poll():
                if not sockets[descriptor].recv(1 << 20):
                    waiting.unregister(descriptor)
                    dropped += 1
    except KeyboardInterrupt:
        print(json.dumps({"errors": dropped}), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4])
