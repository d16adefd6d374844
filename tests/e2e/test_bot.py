"""terrarium-bot against a real server."""

import json
import re
import signal
import subprocess

import pytest

from harness import BIN, wait_until
from mock_server import Proxy
from wire import OVER, PAUSED, PLAYING, WAITING, Wire


def seated_bot(world, server, *arguments, **options):
    """Returns once it is in the room, so that the next to join gets the next seat."""
    bot = world.bot(server, "--trace", *arguments, **options)
    wait_until(lambda: bot.states, bot.describe)
    return bot


def played(states):
    return [state for state in states if state["status"] != "waiting"]


def play_out(wire):
    """Makes a raw client's moves until the match is over."""
    wire.expect_phase(PLAYING)
    while wire.room.phase != OVER:
        if not wire.result and wire.seats >> wire.prompted_seat & 1:
            wire.move_any()
        else:
            wire.read()


def test_a_seed_gives_the_same_trace_twice_and_the_same_as_the_simulator(world):
    server = world.server()
    traces = []
    for room in ["one", "two"]:
        first = seated_bot(world, server, "--room", room, "--seed", 7)
        second = world.bot(server, "--room", room, "--trace").wait()
        assert played(first.wait().states) == played(second.states)
        traces.append(first.stdout)
    assert traces[0] == traces[1]
    simulated = world.run("terrarium-sim", "hunt", "--seed", 7, "--bot", "greedy", "--trace")
    assert played(first.states) == simulated.states
    assert len(simulated.states) > 20


def test_the_expert_plays_as_it_does_in_the_simulator(world):
    small = ["--seed", 2, "--set", "width=5", "--set", "height=5", "--set", "bugs=1",
             "--set", "ants=1", "--set", "worms=1"]
    bot = world.bot(world.server(), "--room", "den", "--strategy", "Expert", "--bots", "expert",
                    "--json", *small)
    [simulated] = world.run("terrarium-sim", "hunt", "--bot", "expert", "--json", *small).states
    [state] = bot.wait().states
    assert state | {"players": None} == simulated | {"players": None}


def test_bots_vote_for_rematches_and_print_each_result_once(world):
    server = world.server("--seed", 3)
    watcher = seated_bot(world, server, "--watch", "--games", 3)
    first = world.bot(server, "--games", 3, "--json", "--side", "scorpions", "--name", "ana")
    second = world.bot(server, "--games", 3, "--side", "snakes", "--name", "ben", user="ben")
    results = first.wait().states
    assert [state["status"] for state in results] == ["over"] * 3
    assert [player["name"] for player in results[0]["players"]] == ["ben", "ana"]
    assert [state for state in watcher.wait().states if state["result"]] == results
    summaries = second.wait().stdout.splitlines()
    for state, summary in zip(results, summaries, strict=True):
        assert f"on turn {state['turn']}: {state['result']['reason']}" in summary


def test_a_match_that_was_over_before_it_came_is_not_counted(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(seats=2)
    play_out(ana)
    watcher = seated_bot(world, server, "--watch")
    ana.send("vote", True)
    play_out(ana)
    assert [state["status"] for state in watcher.wait().states].count("over") == 2


def test_two_bots_play_snake_to_the_end(world):
    server = world.server("--game", "snake", "--set", "wrap=off", "--set", "width=8",
                          "--set", "height=8")
    bots = [world.bot(server, "--json", "--strategy", "random"),
            world.bot(server, "--json", "--exec", "while read -r line; do echo up; done")]
    [state], [same] = (bot.wait().states for bot in bots)
    assert state == same and state["game"] == "snake" and state["status"] == "over"


def test_with_no_free_seat_it_says_that_it_is_watching(world):
    server = world.server()
    Wire(world, server).login("ana").join(seats=2)
    world.bot(server, "--json").wait_for_output("no seat is free in main, so greedy is watching")


def test_it_plays_on_after_a_pause(world):
    server = world.server("--seed", 1)  # Both snakes can move on this board.
    ana = Wire(world, server).login("ana").join(side="snakes")
    bot = world.bot(server, "--json")
    ana.expect_phase(PLAYING)
    ana.move_any()
    for request in [("move", 0, (ana.legal & -ana.legal).bit_length() - 1, ana.step),
                    ("pause", True)]:
        ana.send(*request)
    ana.expect_phase(PAUSED)
    ana.send("pause", False)
    play_out(ana)
    assert bot.wait().states[0]["status"] == "over"


def test_it_gets_its_seat_back_after_a_drop_and_after_a_kill(world):
    server = world.server()
    proxy = Proxy(world, server)
    ana = Wire(world, server).login("ana").join("den", password="sesame", side="snakes")
    command = ["--room", "den", "--room-password", "sesame", "--guest"]
    bot = seated_bot(world, proxy, *command)
    ana.expect_phase(PLAYING)

    proxy.cut()
    ana.expect_room(lambda room: not room.players[1].connected)
    ana.expect_room(lambda room: room.players[1].connected)
    bot.wait_for_output("reconnected")
    bot.kill()
    ana.expect_room(lambda room: not room.players[1].connected)

    rerun = world.bot(server, "--json", *command)
    ana.expect_room(lambda room: room.players[1].connected)
    play_out(ana)
    assert [player["name"] for player in rerun.wait().states[0]["players"]] == ["ana", "greedy"]


def test_it_fails_with_the_servers_words_when_that_shuts_down(world):
    server = world.server()
    ana = Wire(world, server).login("ana")
    bot = seated_bot(world, server)
    server.send_signal(signal.SIGINT)
    assert ana.expect("goodbye").text in bot.wait(1).stderr
    ana.close()
    server.wait()


def test_ctrl_c_frees_its_seat_at_once(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(watch=True)
    bot = seated_bot(world, server)
    ana.expect_room(lambda room: room.players[0].name == "greedy")
    bot.send_signal(signal.SIGINT)
    bot.wait()
    assert ana.expect_room(lambda room: room.players[0].name == "").phase == WAITING


def test_a_name_that_was_asked_for_is_never_swapped_for_another(world):
    server = world.server()
    Wire(world, server).login("greedy")
    assert "belongs to someone else" in world.bot(server, "--name", "GREEDY").wait(1).stderr
    assert seated_bot(world, server).states[0]["players"][0]["name"] == "greedy-2"


def test_a_refused_join_ends_it_with_the_reason(world):
    server = world.server()
    for arguments, status, reason in [
        (("--room", "den", "--set", "widht=9"), 2, "width"),
        (("--clients", 2, "--set", "widht=9"), 2, "width"),
        (("--side", "ants"), 2, "no side 'ants'; choose from snakes, scorpions"),
        (("--game", "snake"), 1, "is playing hunt"),
        (("--watch", "--room", "den"), 1, "no room"),
    ]:
        bot = world.bot(server, *arguments).wait(status)
        assert reason in bot.stderr and bot.stdout == ""


def test_it_leaves_when_nobody_reads_its_trace(world):
    server = world.server("--game", "life", "--set", "delay=10")
    with subprocess.Popen([BIN / "terrarium-bot", server.address, "--watch", "--trace"],
                          env=world.env(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as bot:
        assert json.loads(bot.stdout.readline())["game"] == "life"
        bot.stdout.close()
        assert b"cannot write the output" in bot.stderr.read()
    assert bot.returncode == 1


def test_a_default_match_takes_at_most_40_bytes_a_move_from_hello_to_goodbye(world):
    server = world.server("--seed", 1)
    proxy = Proxy(world, server)
    ana = Wire(world, proxy).login("ana").join()  # It is plain, so only the protocol is counted.
    bot = seated_bot(world, server)
    play_out(ana)
    moves = len(played(bot.wait().states)) - 1
    assert moves > 40 and len(proxy.from_server) <= 40 * moves


def test_secrets_never_show_on_the_wire_even_on_loopback(world):
    env = {"TERRARIUM_PASSWORD": "the server's password"}
    proxy = Proxy(world, world.server(env=env))
    bot = seated_bot(world, proxy, "--room", "den", "--room-password", "the room's password",
                     env=env)
    [secret] = (world.home() / ".local/share/terrarium/secrets").iterdir()
    [slot] = (world.home() / ".local/state/terrarium/seats").iterdir()
    secrets = [b"the server's password", b"the room's password",
               *(bytes.fromhex(path.read_text().split("\n")[1]) for path in [secret, slot])]
    proxy.cut()
    bot.wait_for_output("reconnected")
    for each in secrets:
        assert len(each) >= 16
        assert each not in proxy.from_client + proxy.from_server
    bot.kill()
    seated_bot(world, proxy, "--watch", env=env)
    assert secrets[0] in proxy.from_client, "a guest who only watches has nothing to prove"


def test_the_pinned_key_is_the_one_that_the_server_printed(world):
    server = world.server()
    [pinned] = re.findall(r"SHA256:\S+", seated_bot(world, server, "--tls").stderr)
    server.wait_for_output(pinned)


@pytest.mark.parametrize("arguments, complaint", [
    ("--strategy clever", "choose from random, greedy, herder, expert"),
    ("--watch --exec true", "--exec and --watch cannot be used together"),
    ("--trace --json", "cannot be used together"),
    ("--pace 2", "--pace needs --clients"),
    ("--seed 2", "name one with --room"),
    ("--games 0", "--games"),
    ("--game chess", "choose from hunt"),
    ("127.0.0.1:99999", "the port"),
    ("one two", "one address"),
])
def test_wrong_usage_is_explained(world, arguments, complaint):
    assert complaint in world.run("terrarium-bot", *arguments.split(), status=2).stderr
