"""The server as a program, and what it makes of good and bad frames."""

import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from harness import PATIENCE, ROOT
from wire import MALFORMED, NAME, PLAYING, SHUTDOWN, Wire, frame


def test_start_up_says_how_to_join_and_how_to_let_others_in(world):
    server = world.server()
    server.wait_for_output(f"terrarium join {server.address}")
    server.wait_for_output("--listen 0.0.0.0")


def test_a_port_in_use_is_explained(world):
    first = world.server()
    second = world.run("terrarium-server", "--listen", first.address, status=1)
    assert "address already in use" in second.stderr and "--listen" in second.stderr
    assert second.stdout == ""


@pytest.mark.parametrize("arguments, message", [
    (["--listen", "host:99999"], "from 0 to 65535"),
    (["--game", "chess"], "choose from hunt, snake, life"),
    (["--set", "widht=9"], "the nearest is 'width'"),
    (["--seed", "-1"], "whole number"),
    (["--lisen", "x"], "the nearest is --listen"),
    (["127.0.0.1"], "--listen"),
])
def test_wrong_usage_names_the_cause(world, arguments, message):
    assert message in world.run("terrarium-server", *arguments, status=2).stderr


def test_a_bad_map_names_its_line_and_column(world):
    path = world.write("bad.txt", "; a puzzle\nS..b\n.x.C\n")
    result = world.run("terrarium-server", "--set", f"map={path}", status=2)
    assert "line 3, column 2" in result.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_tells_the_clients(world, number):
    server = world.server()
    ana = Wire(world, server).login("ana").join()
    server.send_signal(number)
    assert ana.expect("goodbye").cause == SHUTDOWN
    assert ana.read() is None
    server.wait()


def test_an_attached_server_ends_with_its_input(world):
    server = world.start("terrarium-server", "--listen", "127.0.0.1:0", "--private",
                         stdin=subprocess.PIPE)
    server.wait_for_output("listening on")
    server.popen.stdin.close()
    server.wait()


def test_the_example_client_plays_a_match_with_a_bot(world):
    server = world.server("--seed", 1)
    bot = world.bot(server, "--json")
    played = subprocess.run([sys.executable, ROOT / "examples" / "wire_client.py", server.address],
                            capture_output=True, text=True, timeout=PATIENCE, check=True)
    last = bot.wait().states[-1]
    assert played.stdout == f"turn {last['turn']}: {last['result']['reason']}\n"


def peak_address_space_kb(server):
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.split("VmPeak:")[1].split()[0])


def test_a_bad_frame_costs_only_its_sender_and_allocates_little(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(seats=2)
    before = peak_address_space_kb(server)
    for data, message in [
        (b"\xce\x7f\xff\xff\xff", "too large"),
        (b"\x05\xdd\x7f\xff\xff\xff", "whole MessagePack value"),
        (b"\x29" + b"\x91" * 40 + b"\x01", "nested"),
        (b"\x04\x92\x01\x01\x01", "left over"),
        (b"GET / HTTP/1.1\r\n\r\n", "array"),
        (b"\xc1\xc1", "must start with its length"),
        (frame("hello"), "type number"),
        (frame(1, "one"), "bad hello message: version"),
        (frame(4, 0, 0, 0), "hello"),
        (frame(1, 1) + frame(1, 1), "hello"),
        (frame(1, 1) + frame(2, "ben") + frame(4, 0, 9, 0), "direction must be an integer"),
    ]:
        sender = Wire(world, server)
        sender.socket.sendall(data)
        goodbye = sender.expect("goodbye")
        assert goodbye.cause == MALFORMED and message in goodbye.text, data
        assert sender.read() is None
    assert peak_address_space_kb(server) - before < 1024 * 1024
    ana.move_any()


def test_requests_may_arrive_a_byte_at_a_time_or_all_at_once(world):
    server = world.server()
    slow, hasty = Wire(world, server), Wire(world, server)
    for byte in frame(1, 1) + frame(2, "ana") + frame(3):
        slow.socket.send(bytes([byte]))
    assert slow.expect("seated").seats == 0b01
    hasty.socket.sendall(frame(1, 1) + frame(2, "ben") + frame(3))
    assert hasty.expect("seated").seats == 0b10
    slow.expect_phase(PLAYING)


def test_a_later_client_is_understood(world):
    client = Wire(world, world.server())
    assert client.ask("greeting", "hello", 7, "something new").version == 1
    client.ask("welcome", "login", "ana", b"", b"", "", False, False, True, False,
               {"more": [1, 2]})
    client.socket.sendall(frame(40, "a request from the future"))
    assert client.expect("refused").request == 40
    client.join()


def test_a_client_that_only_stops_sending_still_gets_its_answers(world):
    client = Wire(world, world.server())
    client.send("hello", 1)
    client.socket.shutdown(socket.SHUT_WR)
    client.expect("greeting")


def test_bad_names_are_refused_and_never_reach_the_log(world):
    server = world.server(log_level="debug")
    for name, message in [
        ("a\x1b[2Jb", "U+001B"), ("a\u202eb", "U+202E"), (b"\xff\xfe", "UTF-8"), ("  ", "empty"),
        ("\u200d", "empty"), ("x" * 25, "24 columns"), ("CPU-expert", "server's bots"),
    ]:
        goodbye = Wire(world, server).try_login(name, secret=b"").expect("goodbye")
        assert goodbye.cause == NAME and message in goodbye.text, name
    assert "\x1b" not in server.stderr and "\u202e" not in server.stderr


def test_names_are_trimmed_normalised_and_numbered(world):
    server = world.server()
    names = [Wire(world, server).login(name, secret=b"").welcome.name
             for name in (" Zoe\u0308 ", "ZOË", "小明")]
    assert names == ["Zoë", "ZOË-2", "小明"]
