"""Raw HTTP and WebSocket clients, for saying things that a browser never would."""

import base64
import http.client
import json
import socket
import ssl
import time

from wsproto import Connection, ConnectionType, events

from certificates import trusting_context
from harness import PATIENCE
from wire import secret_of

# RFC 6455 gives this key, and the answer to it, as its example.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


class Http:
    """One connection. `tls` is true to trust any certificate, or the path of the one to trust."""

    def __init__(self, world, server, tls=False, source="127.0.0.1", host=None):
        self.host = host or f"127.0.0.1:{server.port}"
        self.origin = f"{'https' if tls else 'http'}://{self.host}"
        self.socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls:
            context = trusting_context() if tls is True else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            if tls is not True:
                context.load_verify_locations(tls)
            self.socket = context.wrap_socket(self.socket, server_hostname=self.host.split(":")[0])
        self.file = self.socket.makefile("rb")
        world.closers.append(self.close)

    def close(self):
        self.file.close()
        self.socket.close()

    def head(self, path="/", method="GET", **headers):
        """An underscore in a header's name stands for a hyphen, and None leaves the header out."""
        lines = [f"{name.replace('_', '-')}: {value}\r\n"
                 for name, value in {"Host": self.host, **headers}.items() if value is not None]
        return f"{method} {path} HTTP/1.1\r\n{''.join(lines)}\r\n".encode()

    def socket_head(self, **headers):
        return self.head("/ws", **{"Origin": self.origin, "Connection": "keep-alive, Upgrade",
                                   "Upgrade": "websocket", "Sec_WebSocket_Version": 13,
                                   "Sec_WebSocket_Key": KEY, **headers})

    def response(self, has_body=True):
        self.status = int(self.file.readline().split()[1])
        self.headers = http.client.parse_headers(self.file)
        self.body = self.file.read(int(self.headers["Content-Length"] or 0) * has_body)
        return self

    def request(self, data):
        self.socket.sendall(data)
        return self.response(not data.startswith(b"HEAD"))

    def get(self, path="/", **how):
        return self.request(self.head(path, **how))

    def upgrade(self, **headers):
        return self.request(self.socket_head(**headers))


class Socket(Http):
    """An open WebSocket. Messages are dictionaries."""

    def __init__(self, world, server, headers=None, **how):
        super().__init__(world, server, **how)
        assert self.upgrade(**headers or {}).status == 101, self.body
        assert self.headers["Sec-WebSocket-Accept"] == ACCEPT
        self.framer = Connection(ConnectionType.CLIENT)
        self.close_code, self.pongs = None, []

    def framed(self, kind, **fields):
        return self.framer.send(events.TextMessage(json.dumps({"type": kind, **fields})))

    def send_events(self, *sent):
        self.socket.sendall(b"".join(map(self.framer.send, sent)))

    def send(self, kind, **fields):
        self.socket.sendall(self.framed(kind, **fields))

    def read(self):
        """The next message, or None at the end of the connection."""
        text = ""
        while True:
            for event in self.framer.events():
                if isinstance(event, events.CloseConnection):
                    self.close_code = event.code
                elif isinstance(event, events.Pong):
                    self.pongs.append(event.payload)
                else:
                    text += event.data
                    if event.message_finished:
                        return json.loads(text)
            if not (data := self.file.read1(1 << 16)):
                return None
            self.framer.receive_data(data)

    def expect(self, kind, where=lambda message: True):
        """Reads on to the next `kind` that `where` accepts. A refusal on the way is a failure."""
        deadline = time.monotonic() + PATIENCE
        while True:
            assert time.monotonic() < deadline, f"other messages came, but no such {kind}"
            message = self.read()
            assert message is not None, f"the connection closed before {kind}"
            if message["type"] == kind and where(message):
                return message
            assert message["type"] not in ("refused", "goodbye"), f"{message}, not {kind}"

    def ask(self, answer, kind, **fields):
        self.send(kind, **fields)
        return self.expect(answer)

    def login(self, name, **fields):
        self.greeting = self.ask("greeting", "hello", version=1)
        self.welcome = self.ask("welcome", "login", name=name,
                                secret=base64.b64encode(secret_of(name)).decode(), **fields)
        return self

    def join(self, settings=None, **fields):
        pairs = [{"key": key, "value": str(value)} for key, value in (settings or {}).items()]
        self.entered = self.ask("entered", "join", settings=pairs, **fields)
        self.snapshot = self.expect("snapshot")
        return self
