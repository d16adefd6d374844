"""The page's files and its socket: what they serve, and that they are the same server."""

import base64
import re

import pytest
from wsproto import events

from harness import ROOT, wait_until
from records import DIFF, SNAPSHOT, frames_in
from web_wire import Http, Socket
from wire import LIMIT, MALFORMED, NUMBERS, OVER, SHUTDOWN, Wire, frame

PAGE = ROOT / "client/web"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript",
         ".svg": "image/svg+xml"}


def test_it_is_off_by_default(world):
    server = world.server()
    client = Http(world, server)
    client.socket.sendall(client.head())
    assert b"MessagePack" in client.file.read()
    assert "web page" not in server.stdout


@pytest.mark.parametrize("tls", [False, True])
def test_every_file_is_served_as_it_is_under_a_strict_policy(world, tls):
    server = world.server(web="on")
    server.wait_for_output(f"web page:  http://{server.address}/\n")
    client = Http(world, server, tls=tls)
    for path in (path for path in PAGE.rglob("*") if path.suffix in TYPES):
        assert client.get(f"/{path.relative_to(PAGE)}").body == path.read_bytes()
        assert client.headers["Content-Type"] == f"{TYPES[path.suffix]}; charset=utf-8"
    assert client.get("/?from=chat").body == (PAGE / "index.html").read_bytes()
    policy = client.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "frame-ancestors 'none'" in policy and not re.search(r"unsafe|\*", policy)

    assert client.get(If_None_Match=client.headers["ETag"]).status == 304
    assert client.get(If_None_Match='"older"', method="HEAD").status == 200
    for path in ["/nothing.js", "/../CMakeLists.txt", "//", "/board", "/index.html%00"]:
        assert client.get(path).status == 404
    assert client.get(Connection="close").status == 200 and client.file.read() == b""


def test_the_protocols_are_told_apart_however_the_bytes_arrive(world):
    server = world.server("--web", metrics_port=0)

    def send_first_byte_alone(client, data):
        before = server.metrics()["terrarium_received_bytes_total"]
        client.socket.sendall(data[:1])
        wait_until(lambda: server.metrics()["terrarium_received_bytes_total"] > before, "a read")
        client.socket.sendall(data[1:])

    hello = frame(NUMBERS["hello"], 1, "x" * 66)
    assert hello.startswith(b"G")
    terminal = Wire(world, server)
    send_first_byte_alone(terminal, hello)
    terminal.expect("greeting")
    browser = Http(world, server)
    send_first_byte_alone(browser, browser.head() * 2)
    assert browser.response().status == browser.response().status == 200


@pytest.mark.parametrize("tls", [False, True])
def test_a_browser_and_a_terminal_see_the_same_room(world, tls):
    server = world.server("--web")
    ana = Wire(world, server).login("ana").join("den", game="hunt", seed=5, seats=2)
    ben = Socket(world, server, tls=tls).login("ben").join(room="den", watch=True)
    assert base64.b64decode(ben.greeting["server_id"]) == ana.greeting.server_id
    assert ben.snapshot["operations"] == ana.snapshot.operations
    diff = ana.move_any()
    assert ben.expect("diff") == {"type": "diff", "step": diff.step, "operations": diff.operations}
    ben.send("chat", text='<b>"Zoë"</b>\\ \x1b\0')
    assert ana.expect("said").text == ben.expect("said")["text"] == '<b>"Zoë"</b>\\ ??'
    server.stop()
    assert ben.expect("goodbye")["cause"] == SHUTDOWN
    assert ben.read() is None and ben.close_code == 1000


def test_requests_sent_together_are_answered_in_order_and_a_seat_is_kept(world):
    server = world.server("--web")
    ana = Socket(world, server)
    ana.socket.sendall(ana.framed("hello", version=1) + ana.framed("login", name="ana")
                       + ana.framed("list_replays") + ana.framed("dance", steps=3)
                       + ana.framed("join", room="den", seats=2, later_field=[1], side=None))
    answers = [ana.read() for _ in range(5)]
    assert [answer["type"] for answer in answers] == [
        "greeting", "welcome", "replays", "refused", "entered"]
    ana.send_events(events.Ping(b"there?"), events.TextMessage('{"type":', message_finished=False),
                    events.TextMessage('"ping"}'))
    ana.expect("pong")
    assert ana.pongs == [b"there?"]
    ana.send_events(events.CloseConnection(1001))
    assert ana.read() is None and ana.close_code == 1001
    again = Socket(world, server)
    again.send("hello", version=1)
    assert again.ask("welcome", "login", name="ana", token=answers[1]["token"])["room"] == "den"


def test_a_diff_is_converted_once_for_a_crowd(world):
    server = world.server("--web", metrics_port=0)
    ana = Wire(world, server).login("ana").join("den", game="hunt", seed=5, seats=2)
    crowd = [Socket(world, server).login(f"fan{i}").join(room="den", watch=True) for i in range(12)]

    def show_a_move():
        step = ana.move_any().step
        for fan in crowd:
            fan.expect("diff", lambda diff: diff["step"] == step)
        return server.metrics()["terrarium_json_encoded_total"]

    ana.expect_room(lambda room: room.watchers == len(crowd))
    before = show_a_move()
    assert [show_a_move() - before for _ in range(3)] == [1, 2, 3]


def test_a_replay_of_many_pieces_comes_as_the_messages_in_its_file(world):
    server = world.server("--web")
    ana = Socket(world, server).login("ana").join(
        room="w", game="life", has_seed=True, seed=str(2**63 - 1),
        settings={"width": 256, "height": 256, "animals": 10000})
    ana.send("pause", yes=True)
    ana.ask("diff", "command", name="step", value=8)
    ana.send("end_match", yes=True)
    ana.expect("room", lambda room: room["phase"] == OVER)
    number = ana.ask("replays", "list_replays")["items"][0]["id"]
    pieces = [ana.ask("replay_piece", "get_replay", id=number)]
    while pieces[-1]["next"] < pieces[-1]["total"]:
        pieces.append(ana.ask("replay_piece", "get_replay", id=number, offset=pieces[-1]["next"]))
    start, *shown, end = [message for piece in pieces for message in piece["messages"]]
    assert len(pieces) > 1 and start["seed"] == str(2**63 - 1) and end["type"] == "replay_end"

    ben, file = Wire(world, server).login("ben"), b""
    while len(file) < pieces[-1]["total"]:
        file += ben.ask("replay_piece", "get_replay", number, len(file)).data
    assert [[message["step"], message["operations"]] for message in shown] == [
        value[1:3] for value in frames_in(file) if value[0] in (SNAPSHOT, DIFF)]
    assert "offset 0" in ana.ask("refused", "get_replay", id=number, offset=7)["text"]


def test_a_bad_message_gets_a_goodbye_that_names_the_cause(world):
    server = world.server("--web", frame_bytes=4096)
    for sent, cause in [
        ('{"type": "chat", "text": "unfinished', "not JSON"),
        ('{"type": "ping", "type": "pong"}', "repeats a key"),
        ('[{"type": "ping"}]', "must be an object"),
        ('{"type": "move", "direction": 4}', "from 0 to 3"),
        ('{"type": "move", "direction": "up"}', "direction must be an integer"),
        ('{"type": "login", "secret": "a b"}', "base64"),
        ('{"type": "ping", "x": ' + "[" * 17 + "]" * 17 + "}", "16 deep"),
        ('{"type": "ping", "x": [' + "0," * 1024 + "0]}", "1024 values"),
        ('{"type": "ping", "x": "' + "a" * 4096 + '"}', "at most 4096 bytes"),
        ([events.BytesMessage(b"{}")], "not binary"),
        ([events.Ping()] * 500, "200 a second"),
    ]:
        ana = Socket(world, server).login("ana")
        ana.send_events(events.TextMessage('{"type": "ping"}'),
                        *([events.TextMessage(sent)] if isinstance(sent, str) else sent))
        ana.expect("pong")
        goodbye = ana.expect("goodbye")
        assert goodbye["cause"] == MALFORMED and cause in goodbye["text"]
        assert ana.read() is None and ana.close_code


def test_a_socket_has_the_same_rate_limit(world):
    ana = Socket(world, world.server("--web", messages_per_second=5)).login("ana")
    ana.socket.sendall(b"".join(ana.framed("ping") for _ in range(200)))
    assert ana.expect("refused")["cause"] == LIMIT
