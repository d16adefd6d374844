"""Stand-ins for a server and for the network, so that a test decides what a client meets."""

import functools
import select
import socket
import ssl
import threading
from collections import namedtuple

import msgpack

from certificates import certificate
from harness import PATIENCE
from wire import NUMBERS, PLAYING, REPLIES, frame

REPLY_NUMBERS = {kind.__name__: number for number, kind in REPLIES.items()}
TLS_HANDSHAKE = b"\x16"
TOKEN = b"the seat's token"
SCHEMA = ["hunt", 0, ["snakes", "scorpions"], ["snake"]]

Login = namedtuple("Login", "name secret token password exact bot knows_variants knows_parties")
Join = namedtuple("Join",
                  "room watch side mode password game settings has_seed seed seats bots map_file")


def reply(name, *fields):
    return frame(REPLY_NUMBERS[name], *fields)


class Peer:
    """The server's end of one connection."""

    def __init__(self, connection):
        self.socket = connection
        self.unpacker = msgpack.Unpacker()

    def send(self, name, *fields):
        self.socket.sendall(reply(name, *fields))

    def read(self):
        """The next message, or None at the end of the connection."""
        while True:
            for value in self.unpacker:
                if isinstance(value, list):
                    return value
            try:
                data = self.socket.recv(1 << 16)
            except (ConnectionError, ssl.SSLError):
                return None
            if not data:
                return None
            self.unpacker.feed(data)

    def expect(self, name):
        """The fields of the next message, which must be that one."""
        message = self.read()
        assert message and message[0] == NUMBERS[name], f"{message}, not {name}"
        return message[1:]

    def greet(self, server_id=b"first server", password=False, heartbeat_ms=60000):
        assert self.expect("hello") == [1]
        self.send("greeting", 1, server_id, password, heartbeat_ms)
        self.login = Login(*self.expect("login"))
        return self

    def welcome(self, name=None, token=TOKEN, **greeting):
        self.greet(**greeting)
        self.send("welcome", name or self.login.name, token, not self.login.secret, "")
        self.join = Join(*self.expect("join"))
        return self

    def show_room(self, seats=0, operations=(), phase=PLAYING, schema=SCHEMA):
        self.socket.sendall(
            reply("entered", self.join.room or "main", schema) + reply("seated", seats)
            + reply("room", 1, phase, [["ana", True], ["ben", True]])
            + reply("snapshot", 0, operations, 4, 4, 2))
        return self

    def sync(self):
        """Returns once the client has handled everything sent so far."""
        self.send("ping")
        self.expect("pong")
        return self

    def close(self):
        self.socket.close()


class Listener:
    def __init__(self, world, port=0):
        self.world = world
        self.listener = socket.create_server(("127.0.0.1", port))
        self.listener.settimeout(PATIENCE)
        self.port = self.listener.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        world.closers.append(self.listener.close)


class MockServer(Listener):
    @functools.cached_property
    def certificate(self):
        return certificate(self.world, f"mock-{self.port}")

    def accept_bytes(self):
        """Takes a connection, and leaves even its TLS to the test."""
        connection, _ = self.listener.accept()
        connection.settimeout(PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.world.closers.append(connection.close)
        return connection

    def accept(self, certificate=None):
        """Like a real server it takes TLS if the client opens with it, under its own key unless
        it is given another."""
        connection = self.accept_bytes()
        if certificate or connection.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*(certificate or self.certificate))
            connection = context.wrap_socket(connection, server_side=True)
            self.world.closers.append(connection.close)
        return Peer(connection)

    def has_caller(self):
        return bool(select.select([self.listener], [], [], 0)[0])


class Proxy(Listener):
    """Passes connections on to a server, one at a time, and records every byte both ways."""

    def __init__(self, world, server):
        super().__init__(world)
        self.server = server
        self.from_client, self.from_server = bytearray(), bytearray()
        self.client = None
        thread = threading.Thread(target=self._serve)
        thread.start()
        world.closers += [thread.join, self._stop]

    def cut(self):
        self.client.shutdown(socket.SHUT_RDWR)

    def _stop(self):
        for each in filter(None, [self.listener, self.client]):
            try:
                each.shutdown(socket.SHUT_RDWR)
            except OSError:
                pass  # It has closed already.

    def _serve(self):
        while True:
            try:
                self.client, _ = self.listener.accept()
            except OSError:
                return
            with self.client, socket.create_connection(("127.0.0.1", self.server.port)) as server:
                try:
                    self._relay(server)
                except ConnectionError:
                    pass

    def _relay(self, server):
        ways = {self.client: (server, self.from_client), server: (self.client, self.from_server)}
        for each in ways:
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while True:
            for source in select.select(list(ways), [], [])[0]:
                destination, record = ways[source]
                if not (data := source.recv(1 << 16)):
                    return
                record += data
                destination.sendall(data)
