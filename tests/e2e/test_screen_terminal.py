"""The client in terminals of every kind, and the ways out of it."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from harness import wait_until
from mock_server import SCHEMA, MockServer, reply
from screens import (children, client_pid, exit_status, hunt_board, open_entry, pane, play_hunt,
                     wait_for_shell, wait_until_ended)
from terminal import Terminal
from wire import OVER, PLAYING, WAITING

EVERY_CREATURE = "S.b.a.w.C...\n" + ("." * 12 + "\n") * 11
DRAWN_SCHEMA = ["hunt", 0, [], ["worm", "snake"], [["hunger", 3, 3], ["age", 4, 3]], "", [],
                [["starve"], ["prey_breed"]], ["ate"]]


def condition(terminal):
    """All that a program could leave wrong. The shell's own settings apply at its prompt."""
    modes = subprocess.run(["stty", "-g", "-F", pane(terminal, "pane_tty")], check=True,
                           capture_output=True).stdout
    flags = Path(f"/proc/{pane(terminal, 'pane_pid')}/fdinfo/1").read_text().split()[3]
    return modes, flags, pane(terminal, "alternate_on}#{cursor_flag}#{mouse_any_flag}#{keypad_flag")


def assert_restored(terminal, before):
    wait_for_shell(terminal)
    wait_until(lambda: condition(terminal) == before, lambda: f"{condition(terminal)} == {before}")


@pytest.mark.parametrize("env, colours, corner", [
    ({}, "256", "╭"),
    ({"TERM": "xterm"}, "8", "╭"),
    ({"TERM": "never-heard-of-it"}, "256", "╭"),
    ({"NO_COLOR": "1"}, None, "╭"),
    ({"TERM": "vt100", "LANG": "C"}, None, "+"),
], ids=["256 colours", "8 colours", "unknown TERM", "NO_COLOR", "vt100 in ASCII"])
def test_every_creature_is_distinct_on_any_terminal(world, env, colours, corner):
    terminal = play_hunt(world, board=EVERY_CREATURE, **env)
    screen = terminal.wait_for("q leave")
    creatures, prompted = hunt_board(screen)
    assert list(creatures.values()) == ["snake", "bug", "ant", "worm", "scorpion"]
    assert prompted == (0, 0) and corner in screen
    assert screen.isascii() == (corner == "+") and screen.count("?") == 1

    codes = terminal.screen(colours=True)
    assert ("[38;5;" in codes) == (colours == "256")
    assert bool(re.search(r"[\[;]3[1-8][;m]", codes)) == bool(colours)

    terminal.type("\033[B\033OB")  # Both spellings of Down.
    terminal.wait_for("turn 2")


def test_a_window_can_shrink_to_nothing_and_grow_again_in_mid_game(world):
    terminal = play_hunt(world, board=EVERY_CREATURE)
    before = terminal.wait_for("q leave")
    terminal.resize(5, 2)
    terminal.wait_for("Needs\n56×18")
    terminal.resize(1, 1)
    terminal.resize(55, 24)
    terminal.wait_for(re.compile(r"too small: it is 55×24 and needs\s+56×18"))
    terminal.resize(56, 18)
    terminal.wait_for("Your move")
    terminal.resize(120, 40)
    terminal.wait_for("─" * 49)
    terminal.resize(80, 24)
    terminal.wait_for(lambda screen: screen == before)


def test_ctrl_c_on_every_screen_gives_the_shell_back(world):
    server = world.server()
    terminal = Terminal(world)
    before = condition(terminal)
    for entry, sign in [("Play Hunt", "How do you"), ("Host", "Who may"), ("Join", "Address"),
                        ("Settings", "Theme"), ("Help", "Getting about")]:
        terminal.run("terrarium")
        open_entry(terminal, entry)
        terminal.wait_for(sign)
        terminal.press("C-c")
        assert_restored(terminal, before)
    for command, keys, sign in [("lobby", "nh", "a new room"), ("join", "t", "Say:")]:
        terminal.run("terrarium", command, server.address)
        terminal.wait_for("main")
        terminal.type(keys)
        terminal.wait_for(sign)
        terminal.press("C-c")
        assert_restored(terminal, before)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGABRT], ids=lambda each: each.name)
def test_a_signal_restores_the_terminal_and_ends_the_private_server(world, number):
    terminal = Terminal(world)
    before = condition(terminal)
    terminal.type("ulimit -c 0; terrarium play life --seed 1\n")  # Life takes the mouse too.
    terminal.wait_for("q leave")
    wait_until(lambda: pane(terminal, "mouse_any_flag") == "1", "the mouse")
    client = client_pid(terminal)
    servers = children(client)
    os.kill(client, number)
    assert_restored(terminal, before)
    wait_until_ended(servers)


@pytest.mark.parametrize("hangup", ["", "trap '' HUP; "], ids=["with SIGHUP", "without"])
def test_the_client_and_its_server_end_with_the_terminal(world, hangup):
    terminal = Terminal(world)
    terminal.type(f"{hangup}terrarium play hunt\n")
    terminal.wait_for("Your move")
    client = client_pid(terminal)
    [server] = children(client)
    terminal.close()
    wait_until_ended([client, server])


def test_ctrl_z_suspends_and_fg_carries_on(world):
    terminal = play_hunt(world)
    terminal.press("C-z")
    terminal.wait_for("Stopped")
    assert pane(terminal, "alternate_on") == "0"
    terminal.resize(100, 30)
    terminal.run("fg")
    terminal.wait_for(lambda screen: "q leave" in screen.split("\n")[29])
    terminal.press("Down")
    terminal.wait_for("Your move: scorpion")


def test_an_idle_client_sleeps_and_a_move_sends_only_what_changed(world):
    terminal = play_hunt(world, board=EVERY_CREATURE)
    terminal.wait_for("q leave")
    output = world.folder / "output"
    terminal.tmux("pipe-pane", f"cat > {output}")
    terminal.type("\033[1;5D\033[99q")  # Keys unknown to it are neither Esc nor letters.
    terminal.press("Down")
    terminal.wait_for("Your move: scorpion")
    sent = wait_until(lambda: output.exists() and b"scorpion" in output.read_bytes()
                      and output.read_bytes(), "the output")
    assert not re.search(rb"\033\[[23]?J", sent) and "╭".encode() not in sent

    # Each wake-up ends in a switch; a heartbeat may account for a few.
    status = Path(f"/proc/{client_pid(terminal)}/status")
    switches = re.compile(r"^voluntary_ctxt_switches:\s+(\d+)", re.M)
    start = int(switches.search(status.read_text())[1])
    for _ in range(20):
        terminal.screen()
    assert int(switches.search(status.read_text())[1]) - start <= 3


def test_with_no_terminal_it_points_to_the_bot(world):
    assert "terrarium-bot" in world.run("terrarium", "play", "hunt", status=1).stderr


@pytest.mark.parametrize("arguments, message", [
    (["play"], "play needs a GAME"),
    (["play", "chess"], "there is no game 'chess'"),
    (["hunt"], "try 'terrarium play hunt'"),
    (["jion"], "the nearest is 'join'"),
    (["play", "hunt", "--set", "width"], "KEY=VALUE"),
    (["play", "hunt", "--mode", "duel"], "choose from alone, bot, two"),
    (["play", "life", "--bot", "easy"], "Life has no bots"),
    (["join", "--name", "a\033[2J"], "a name"),
])
def test_wrong_usage_is_named(world, arguments, message):
    stderr = world.run("terrarium", *arguments, status=2).stderr
    assert message in stderr and "\033" not in stderr


@pytest.mark.parametrize("option, message", [
    ("widht=9", "the nearest is 'width'"), ("map=bad.txt", "line 2, column 2")])
def test_an_option_that_the_game_refuses_is_wrong_usage_too(world, option, message):
    world.write("bad.txt", "S.w\nC?a\n")
    terminal = Terminal(world, "terrarium", "play", "hunt", "--set", option, size=(160, 24))
    terminal.wait_for(message)
    assert exit_status(terminal) == 2


def visit_mock(world):
    server = MockServer(world)
    terminal = Terminal(world, "terrarium", "join", server.address)
    peer = server.accept().greet()
    peer.send("welcome", "ana", b"token", False, "")
    peer.expect("list_games")
    peer.send("game", 0, 1, "hunt")
    peer.expect("join")
    return terminal, peer


def test_a_server_can_neither_write_to_the_terminal_nor_confuse_the_painter(world):
    terminal, peer = visit_mock(world)
    huge, evil = 2 ** 53, "\033[2J\033]2;owned\a"
    operations = [[0, huge], [1, 1, 1, 7, 0, 0, -huge, huge], [1, 2, 5, -1, 1, 0], [9, 0, -huge],
                  [10, 0, -5, 2 ** 31 - 1, 0, 0], -1 - (16 + 15)]
    peer.socket.sendall(
        reply("entered", f"room{evil}", DRAWN_SCHEMA) + reply("seated", 255)
        + reply("room", 1, PLAYING, [[f"eve{evil}", True]])
        + reply("snapshot", 0, operations, 2, 1, 8, 1)
        + reply("said", "eve", f"hello{evil}", 7))
    assert "[S]" in terminal.wait_for("eve: hello?[2J?]2;owned?")
    assert pane(terminal, "pane_title") != "owned"

    peer.socket.sendall(reply("entered", "main", ["chess"]) + reply("room", 1, PLAYING)
                        + reply("snapshot", 0, [], 8, 8))
    terminal.wait_for("cannot show the")
    peer.send("goodbye", 9, f"go away{evil}")
    terminal.wait_for("go away?[2J")
    assert exit_status(terminal) == 1


@pytest.mark.parametrize("schema, name, size", [(SCHEMA, "ben", (30, 4)),
                                                (DRAWN_SCHEMA, "benedict-the-bold", (12, 12))])
def test_the_result_shows_each_tally_and_change_in_rating_whole(world, schema, name, size):
    terminal, peer = visit_mock(world)
    players = [["ana", True, False, False, False, False, 12, 1662, 162],
               [name, True, False, False, False, False, 1, 1338, -162]]
    peer.socket.sendall(
        reply("entered", "main", schema) + reply("seated", 2) + reply("room", 1, OVER, players)
        + reply("snapshot", 0, [[12, 1, 0, "ben gave up"]], *size, 2))
    screen = terminal.wait_for("Ben gave up.")
    assert "12 wins  rating 1662 (+162)" in screen and "1 win   rating 1338 (-162)" in screen


def test_a_room_waits_for_people_and_not_for_the_servers_bots(world):
    terminal, peer = visit_mock(world)
    ana, bot = ["ana", True, False, False, False, True], ["cpu-easy", True, True, False, True]
    peer.socket.sendall(
        reply("entered", "main", SCHEMA) + reply("seated", 1)
        + reply("room", 1, OVER, [ana, ["ben", True], bot])
        + reply("snapshot", 0, [[12, 1, 0, "ben gave up"]], 30, 4, 3))
    terminal.wait_for("Waiting for ben to agree")
    peer.send("room", 1, WAITING, [ana, ["", False, False, False, True], bot])
    terminal.wait_for("Waiting for 1 more player ")
