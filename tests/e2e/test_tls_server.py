"""The server's side of encryption."""

import base64
import contextlib
import hashlib
import signal
import socket
import ssl
import stat

import pytest

from certificates import certificate, openssl, trusting_context
from harness import PATIENCE
from wire import NUMBERS, Wire, frame


def certificate_of(client):
    return client.socket.getpeercert(binary_form=True)


def printed_fingerprint(server):
    server.wait_for_output("fingerprint")
    return server.stdout.split("fingerprint ")[1].split()[0]


def test_its_own_key_is_private_lasting_and_the_one_printed(world):
    first = world.server()
    own = certificate_of(Wire(world, first, tls=True).login("ana"))
    key = openssl("x509", "-inform", "der", "-noout", "-pubkey", data=own)
    digest = hashlib.sha256(base64.b64decode(b"".join(key.splitlines()[1:-1]))).digest()
    assert printed_fingerprint(first) == "SHA256:" + base64.b64encode(digest).decode().rstrip("=")
    assert stat.S_IMODE((world.data / "identity.pem").stat().st_mode) == 0o600
    first.stop()
    assert certificate_of(Wire(world, world.server(), tls=True)) == own


def test_a_damaged_identity_stops_the_server_and_is_left_alone(world):
    world.data.mkdir()
    path = world.write("data/identity.pem", "not a key\n")
    result = world.run("terrarium-server", "--listen", "127.0.0.1:0", "--data", "data", status=1)
    assert "identity.pem" in result.stderr and path.read_text() == "not a key\n"


def test_a_supplied_certificate_is_used_and_a_wrong_one_explained(world):
    ours, key = certificate(world, "ours")
    _, other_key = certificate(world, "other")
    ana = Wire(world, world.server(certificate=ours, key=key), tls=True).login("ana")
    assert certificate_of(ana) == ssl.PEM_cert_to_DER_cert(ours.read_text())
    assert not (world.data / "identity.pem").exists()
    for options, status, message in [
        ([f"certificate={ours}"], 2, "must be set together"),
        (["certificate=none.crt", f"key={key}"], 1, "certificate none.crt: No such file"),
        ([f"certificate={ours}", f"key={other_key}"], 1, "other.key: key values mismatch"),
    ]:
        result = world.run("terrarium-server", "--listen", "127.0.0.1:0",
                           *(f"--option={option}" for option in options), status=status)
        assert message in result.stderr


def test_a_stranger_must_use_tls_1_3_and_a_broken_stream_costs_only_its_sender(world):
    server = world.server(trust_loopback="off")
    ana = Wire(world, server, tls=True).login("ana").join(seats=2)
    plain = Wire(world, server)
    plain.send("hello", 1)
    assert "only encrypted connections" in plain.read().text

    old = trusting_context()
    old.maximum_version = ssl.TLSVersion.TLSv1_2
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        with pytest.raises(ssl.SSLError):
            old.wrap_socket(connection)

    ben = Wire(world, server, tls=True).login("ben")
    socket.socket.sendall(ben.socket, b"\x17\x03\x03\x00\x20" + bytes(32))
    server.wait_for_output("ben disconnected: the encrypted connection failed")
    ana.move_any()


class StrictTls:
    """A client that can send close_notify in the same write as its data, and insists on one."""

    def __init__(self, world, server):
        self.socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        world.closers.append(self.socket.close)
        context = trusting_context()
        self.incoming, self.outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self.tls = context.wrap_bio(self.incoming, self.outgoing)
        self.complete(self.tls.do_handshake)
        self.send(frame(NUMBERS["hello"], 1))
        self.complete(self.tls.read)

    def complete(self, operation):
        while True:
            try:
                return operation()
            except ssl.SSLWantReadError:
                if self.outgoing.pending:
                    self.socket.sendall(self.outgoing.read())
                data = self.socket.recv(1 << 16)
                assert data, "the connection ended without close_notify"
                self.incoming.write(data)

    def send(self, data, end=False):
        self.tls.write(data)
        if end:
            with contextlib.suppress(ssl.SSLWantReadError):
                self.tls.unwrap()
        self.socket.sendall(self.outgoing.read())

    def read_to_close_notify(self):
        received = b""
        with contextlib.suppress(ssl.SSLZeroReturnError):
            while data := self.complete(self.tls.read):
                received += data
        return received


def test_the_server_ends_with_close_notify_however_it_ends(world):
    server = world.server()
    rude, polite, last = (StrictTls(world, server) for _ in range(3))
    rude.send(frame(NUMBERS["leave"]))
    assert b"must start with one hello" in rude.read_to_close_notify()

    # The login and the list each make the server wait, and it must still answer what follows them.
    polite.send(frame(NUMBERS["login"], "ana") + frame(NUMBERS["list_replays"], 0)
                + frame(NUMBERS["chat"], "bye"), end=True)
    assert b"join a room first" in polite.read_to_close_notify()
    server.wait_for_output("ana disconnected: the connection was closed")

    server.stop()
    last.read_to_close_notify()


def test_a_client_ends_with_close_notify(world):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(world, "mock"))
    context.options &= ~ssl.OP_IGNORE_UNEXPECTED_EOF
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        bot = world.start("terrarium-bot", f"127.0.0.1:{listener.getsockname()[1]}", "--tls")
        plain, _ = listener.accept()
    plain.settimeout(PATIENCE)
    with context.wrap_socket(plain, server_side=True, suppress_ragged_eofs=False) as connection:
        assert connection.recv(100)
        bot.send_signal(signal.SIGTERM)
        while connection.recv(100):  # An end without close_notify would raise SSLEOFError.
            pass
    bot.exit_status()
