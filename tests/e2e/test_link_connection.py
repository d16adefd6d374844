"""A client's link against a mock server: drops, silence and nonsense. The bot is the client."""

import random
import signal

import pytest

from certificates import certificate
from mock_server import TOKEN, reply
from wire import KICKED, OR_CREATE, OTHER, OVER, PLAYING, SHUTDOWN, SILENT, WAITING, Wire, frame

JOIN = 3


def test_with_nothing_listening_it_says_how_to_start_a_server(world, mock):
    mock.listener.close()
    bot = world.bot(mock).wait(1)
    assert f"no server is listening on {mock.address}" in bot.stderr
    assert "terrarium-server" in bot.stderr


def test_a_host_name_is_looked_up(world, mock):
    world.start("terrarium-bot", f"LocalHost:{mock.port}")
    assert mock.accept().greet().login.name == "greedy"


def test_after_a_drop_it_comes_back_as_the_same_player_to_the_same_seat(world, mock):
    bot = world.bot(mock, "--room", "den", "--room-password", "sesame", "--seed", 4)
    first = mock.accept().welcome(name="greedy-2").show_room(seats=0b10, phase=WAITING).sync()
    first.close()
    mock.accept().close()
    again = mock.accept().welcome()
    assert again.login == first.login._replace(name="greedy-2", token=TOKEN)
    assert again.join == ("den", False, "scorpions", OR_CREATE, "sesame", "", [], True, 4, 1,
                          "", "")
    bot.wait_for_output("reconnected")
    assert bot.stderr.count("reconnecting") == 1


def test_a_player_who_lost_the_seat_comes_back_to_watch(world, mock):
    world.bot(mock)
    first = mock.accept().welcome().show_room(seats=0b01, phase=WAITING)
    first.send("seated", 0)
    first.sync().close()
    assert mock.accept().welcome().join.watch


def test_a_join_that_was_never_answered_is_sent_again(world, mock):
    world.bot(mock, "--room", "den", "--game", "snake", "--set", "players=3")
    first = mock.accept().welcome()
    first.close()
    assert mock.accept().welcome().join == first.join
    assert first.join.settings == [["players", "3"]]


def test_a_waiting_room_that_went_with_its_server_is_made_again(world):
    server = world.server()
    world.bot(server, "--room", "den", "--game", "snake", "--set", "players=3", "--trace")
    world.processes[-1].wait_for_output("waiting")
    server.kill()
    ana = Wire(world, world.server(port=server.port)).login("ana")
    ana.send("list_rooms", 0)
    assert ana.expect("rooms", lambda rooms: rooms.total == 2).items[1][:4] == [
        "den", "snake", WAITING, 3]


def test_it_says_so_if_the_room_is_gone(world, mock):
    bot = world.bot(mock, "--watch", "--room", "den")
    mock.accept().welcome().show_room().sync().close()
    peer = mock.accept().welcome()
    peer.send("refused", OTHER, "there is no room den", JOIN)
    peer.close()
    assert "could not get back into the room: there is no room den" in bot.wait(1).stderr


def test_a_different_server_on_the_same_port_gets_neither_the_secret_nor_the_token(world, mock):
    world.bot(mock)
    first = mock.accept().welcome().show_room(seats=1, phase=WAITING).sync()
    first.close()
    login = mock.accept(certificate(world, "another")).greet().login
    assert login.token == b"" and login.secret != first.login.secret


def test_a_silent_server_is_pinged_and_then_given_up_on(world, mock):
    bot = world.bot(mock, "--watch")
    peer = mock.accept().welcome(heartbeat_ms=100)
    peer.expect("ping")
    peer.expect("ping")
    assert peer.read() is None
    mock.accept().welcome()
    bot.wait_for_output("it stopped answering; reconnecting")


def test_a_server_that_answers_its_pings_is_kept(world, mock):
    world.bot(mock, "--watch")
    peer = mock.accept().welcome(heartbeat_ms=200)
    for _ in range(4):
        peer.expect("ping")
        peer.send("pong")
    assert not mock.has_caller()


def test_a_goodbye_for_silence_is_retried(world, mock):
    world.bot(mock, "--watch")
    mock.accept().welcome().send("goodbye", SILENT, "you were silent")
    assert mock.accept().greet().login.token == TOKEN


@pytest.mark.parametrize("cause", [SHUTDOWN, KICKED, 99])
def test_any_other_goodbye_is_final_and_its_text_cannot_act_on_the_terminal(world, mock, cause):
    bot = world.bot(mock, "--watch")
    mock.accept().welcome().send("goodbye", cause, "so \x1b[2J long")
    assert bot.wait(1).stderr == "terrarium-bot: so ?[2J long\n"
    assert not mock.has_caller()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_makes_it_leave_properly(world, mock, number):
    bot = world.bot(mock)
    peer = mock.accept().welcome().show_room(seats=1, phase=WAITING).sync()
    bot.send_signal(number)
    peer.expect("leave")
    assert peer.read() is None
    peer.close()
    bot.wait()


def test_a_signal_ends_it_in_the_middle_of_a_handshake(world, mock):
    bot = world.bot(mock)
    mock.accept().expect("hello")
    bot.send_signal(signal.SIGINT)
    bot.wait()


def test_unknown_messages_and_fields_are_skipped_and_frames_may_be_split(world, mock):
    bot = world.bot(mock, "--watch", "--json")
    peer = mock.accept().welcome().show_room()
    ending = (frame(90, {"from": "the future"}) + frame(100, 1, ["snake"]) + frame(4, 0, 0, 0)
              + reply("diff", 1, [[0, 7], [99, "new"], [12, 1, -1, "done"]], "extra")
              + reply("room", 1, OVER))
    for byte in ending:
        peer.socket.sendall(bytes([byte]))
    peer.expect("leave")
    peer.close()
    [state] = bot.wait().states
    assert (state["game"], state["turn"], state["result"]["reason"]) == ("hunt", 7, "done")


def test_something_that_is_no_terrarium_server_is_named_as_such(world, mock):
    bot = world.bot(mock)
    mock.accept_bytes().sendall(b"HTTP/1.1 400 Bad Request\r\n" * 4)
    assert "does not answer in TLS, so it may not be a Terrarium server" in bot.wait(1).stderr
    bot = world.bot(mock)
    mock.accept().socket.sendall(b"HTTP/1.1 400 Bad Request\r\n" * 4)
    assert f"{mock.address} is not behaving like a Terrarium server" in bot.wait(1).stderr


@pytest.mark.parametrize("nonsense, complaint", [
    (b"\xce\xff\xff\xff\xff", "not behaving"),
    (b"\x05\xdd\xff\xff\xff\xff", "not behaving"),
    (b"\x41" + b"\x91" * 64 + b"\x00", "not behaving"),
    (reply("diff", 5, []), "step 5 came out of order"),
    (reply("diff", 1, [[1, 1, 0, -1, 4, 0]]), "does not fit the board"),
    (reply("snapshot", 1, [], 10 ** 9, 4), "width must be"),
    (reply("room", 1, PLAYING, [["ana"]] * 9), "at most 8"),
    (reply("diff", 1, [[1, 1, 7, 0, 0, 0], -1 - (16 + 15)]), "a board that Hunt cannot have"),
    (reply("entered", "main", ["chess"]), "there is no game 'chess'"),
], ids=["huge frame", "huge array", "deep", "step", "cell", "size", "players", "rules", "game"])
def test_nonsense_ends_it_with_a_message(world, mock, nonsense, complaint):
    bot = world.bot(mock, "--trace")
    peer = mock.accept().welcome().show_room(seats=0xff)
    peer.socket.sendall(nonsense)
    while peer.read():
        pass
    peer.close()
    assert complaint in bot.wait(1).stderr


def test_well_formed_messages_in_any_order_cannot_crash_it(world, mock):
    chance = random.Random(1)
    messages = [reply("entered", "den", ["snake", 1, [], [], [], "snakes"]), reply("left"),
                reply("entered", "den", ["life", 2]), reply("seated", 0b10000010),
                reply("room", 2, OVER), reply("room", 1, PLAYING), reply("welcome", "x"),
                reply("snapshot", 0, [[12, 1, 7, "won"]], 1, 1, 8), reply("snapshot", 0, [], 1, 1),
                reply("snapshot", 0, [[6, 1, 0, 1]], 9, 9, 8), reply("notice", "hello"),
                reply("refused", 5, "slow down", 4), reply("greeting", 1, b"", False, 100)]
    for _ in range(12):
        bot = world.bot(mock, "--trace", "--games", 9)
        peer = mock.accept().welcome()
        peer.socket.sendall(b"".join(chance.choices(messages, k=12)) + reply("goodbye", KICKED))
        while peer.read():
            pass
        peer.close()
        bot.wait(1)


def test_a_server_that_pings_but_never_reads_cannot_fill_its_memory(world, mock):
    bot = world.bot(mock, "--watch")
    peer = mock.accept().welcome()
    with pytest.raises(ConnectionError):
        for _ in range(1000):
            peer.socket.sendall(reply("ping") * 20000)
    assert "reads nothing" in bot.wait(1).stderr
