"""Menus, the lobby, and what people do in a room besides moving."""

import os
import re
import signal

from mock_server import Proxy
from screens import (FAR_APART, QUICK_WIN, children, choose, client_pid, exit_status, hunt_board,
                     lobby, map_option, open_entry, play_hunt, two_players, wait_for_shell,
                     wait_until_ended, write_settings)
from terminal import Terminal
from wire import Wire


def test_a_waiting_box_that_covers_part_of_the_board_leaves_the_rest_whole(world):
    ana = Terminal(world, "terrarium", "join", world.server().address)
    screen = ana.wait_for("add a bot")
    assert screen.count("╭") == screen.count("╮") == 2


def test_hosting_from_the_menu_finds_a_port_shows_the_line_and_ends_with_the_lobby(world):
    taken = world.server().address.split(":")[1]
    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    host.wait_for("only this machine")
    choose(host, "Port")
    host.type(f"{taken}\n")
    assert "--listen" not in host.wait_for(f"Port {taken} is in use")
    host.press("Enter")
    command = re.compile(r"(terrarium://127\.0\.0\.1:\d+/party#\S{20})")
    address = command.search(host.wait_for(command))[1]
    [server] = children(client_pid(host))

    friend = Terminal(world, "terrarium", "watch", address, user="ben")
    friend.wait_for("you are watching")
    host.wait_for("watching: 1")
    host.press("q")
    assert "key SHA256:" in host.wait_for("Lobby")
    host.press("q")
    host.wait_for("Leaving stops the server")
    host.press("y")
    wait_until_ended([server])
    friend.wait_for(re.compile(r"Reconnecting.*shut"))


def test_joining_from_the_menu_asks_for_the_password_and_remembers_the_server(world):
    server = world.server(env={"TERRARIUM_PASSWORD": "open sesame"}, guess_delay_ms=0)
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Join")
    terminal.type("host:port\n")
    terminal.wait_for("The port must be")
    terminal.press("C-u")
    terminal.type(f"{server.address}\n")
    first = terminal.wait_for("Server password")
    terminal.type("wrong")
    assert "wrong" not in terminal.wait_for("*****")
    terminal.press("Enter")
    terminal.wait_for(lambda now: "Server password" in now and "*" not in now and now != first)
    terminal.type("open sesame\n")
    terminal.wait_for("you are ana")
    terminal.press("C-c")
    wait_for_shell(terminal)

    terminal.run("terrarium")
    open_entry(terminal, "Watch")
    terminal.wait_for(f"Address: {server.address}")


def test_the_lobby_is_live_and_paged(world):
    server = world.server()
    terminal = lobby(world, server, size=(80, 40))
    makers = [Wire(world, server).login(f"maker{n}").join(f"room{n:02}") for n in range(20)]
    screen = terminal.wait_for("21 rooms · page 1 of 2")
    assert len(re.findall(r"Hunt +\d of 2 +0 +waiting", screen)) == 16
    terminal.press("Right")
    assert terminal.wait_for("page 2 of 2") and terminal.wait_for(lambda s: s.count("Hunt") == 5)
    for maker in makers[1:]:
        maker.ask("left", "leave")
    terminal.wait_for(re.compile(r"(?s) 2 rooms.*room00"))
    choose(terminal, "room00")
    terminal.press("w")
    terminal.wait_for("you are watching")
    terminal.press("u")
    terminal.wait_for(re.compile(r"scorpions +ana \(you\)"))
    terminal.press("u")
    terminal.wait_for("giving up your seat")
    terminal.press("y")
    terminal.wait_for("you are watching")


def test_the_form_checks_as_it_is_typed_and_makes_a_locked_room(world):
    server = world.server(guess_delay_ms=0)
    terminal = lobby(world, server)
    terminal.press("n", "h", "Right", "Right")
    terminal.wait_for(re.compile(r"(?s)lean.*snakes +1"))
    terminal.type("\tthe den\tsesame\t1")
    terminal.wait_for("width must be a whole number from 2")
    terminal.press("BSpace", "2", "Tab", "2")
    terminal.wait_for("can start with at most 2 creatures")
    choose(terminal, "map")
    terminal.type("none.txt")
    terminal.wait_for("cannot read none.txt")
    terminal.press("C-u")
    (world.home() / "mine.txt").write_text(QUICK_WIN)
    terminal.type("~/mine.txt\n\n")  # The second Enter must not ask for a second room.
    assert "the room's password" in terminal.wait_for(f"terrarium://{server.address}/the%20den#")

    friend = Terminal(world, "terrarium", "join", server.address, "--room", "the den", user="ben")
    friend.wait_for("needs a password")
    friend.type("guess\n")
    friend.wait_for("not this room's password")
    friend.type("sesame\n")
    assert len(hunt_board(friend.wait_for("Waiting for ana"))[0]) == 4


def test_waiting_ends_with_a_quick_match_a_bot_or_playing_alone(world):
    server = world.server()
    terminal = lobby(world, server)
    for keys, partner in [("bh", r"cpu-hard.*\(bot\)"), ("o", r"ana \(you\)")]:
        terminal.press("m", "h")
        terminal.wait_for("Waiting for 1 more player")
        terminal.type(keys)
        terminal.wait_for(re.compile(rf"(?s)Your move.*scorpions +{partner}"))
        terminal.press("q")
        terminal.wait_for("This match is ranked, and leaving loses it")
        terminal.press("y")
        terminal.wait_for("Lobby")


def test_chat_moves_no_piece_and_carries_any_script(world):
    server = world.server("--set", map_option(world, FAR_APART))
    ana, ben = two_players(world, server)
    ana.press("t")
    ana.type("dsq 世界é!")
    ana.press("Left", "Left", "BSpace", "Down")
    ana.wait_for("Say: dsq 世é!")
    ana.tmux("set-buffer", "two\nddd", ";", "paste-buffer", "-p")
    ana.press("Enter")
    ben.wait_for("ana: dsq 世two dddé!")
    ana.tmux("paste-buffer", "-p")  # Outside a text field, a paste is not a run of keys.
    ana.press("t", "x", "Enter")
    assert hunt_board(ana.wait_for("ana: x"))[1] == (0, 0)


def test_pause_and_a_restart_by_agreement(world):
    server = world.server("--set", map_option(world, FAR_APART))
    ana, ben = two_players(world, server)
    ana.press("Right")
    ben.wait_for("Your move")
    ana.press("p")
    ben.wait_for(re.compile(r"(?s)Paused by ana.*Play goes on in \d+ s"))
    ben.press("p", "r")
    ana.wait_for("ben asks for a restart")
    ana.press("r")
    assert hunt_board(ana.wait_for("Your move"))[1] == (0, 0)


def test_agreeing_to_restart_a_ranked_match_is_warned_of(world):
    players = two_players(world, world.server())
    for player in players:
        player.wait_for("ranked")
        player.press("r")
        player.wait_for("restarting loses it")


def test_the_same_command_gets_the_seat_back_after_a_kill(world):
    server = world.server("--set", map_option(world, FAR_APART))
    first = Terminal(world, "terrarium", "join", server.address)
    first.wait_for("Waiting for 1 more player")
    second = Terminal(world, "terrarium", "join", server.address)  # The same user, with no --name.
    second.wait_for("ana-2 (you)")
    first.wait_for("Your move")
    first.press("Right")
    second.wait_for("Your move")

    os.kill(client_pid(second), signal.SIGKILL)
    first.wait_for("ana-2 (away)")
    again = Terminal(world, "terrarium", "join", server.address)
    again.wait_for("Your move: scorpion")
    again.press("Right")
    first.wait_for("turn 2")


def test_a_dropped_client_says_so_and_resumes(world):
    server = world.server("--set", map_option(world, FAR_APART))
    proxy = Proxy(world, server)
    ben = Wire(world, server).login("ben").join(side="scorpions")
    terminal = Terminal(world, "terrarium", "join", proxy.address)
    terminal.wait_for("Your move")
    server.send_signal(signal.SIGSTOP)
    proxy.cut()
    assert "[S]" in terminal.wait_for("Reconnecting")
    server.send_signal(signal.SIGCONT)
    terminal.wait_for(re.compile(r"(?s)main · turn 1.*Your move"))
    terminal.press("Right")
    ben.expect("diff")


def test_saving_asks_before_overwriting_and_leaving_offers_it(world):
    terminal = play_hunt(world)
    terminal.type("vkeep\n")
    terminal.wait_for("Saved as 'keep'")
    terminal.press("Right")
    terminal.wait_for("Your move: scorpion")
    terminal.press("q")
    terminal.wait_for("Save this match before you leave?")
    terminal.press("y", "Enter")
    terminal.wait_for("You already have a save named 'keep'")
    terminal.press("y")
    assert exit_status(terminal) == 0


def test_a_saved_ranked_match_still_warns_and_only_a_cut_off_one_is_recovered(world):
    terminal = Terminal(world)

    def play_a_step():
        terminal.run("terrarium", "play", "hunt")
        prompt = re.compile(r"Your move: snake \d")  # The first snake may start boxed in.
        screen = terminal.wait_for(prompt)
        board = "".join(line.split("│")[1] for line in screen.split("\n") if "│" in line)
        arrows = {"↑": "Up", "↓": "Down", "←": "Left", "→": "Right"}
        terminal.press(next(key for arrow, key in arrows.items() if arrow in board))
        terminal.wait_until_gone(prompt.search(screen)[0])

    play_a_step()
    terminal.press("q")
    terminal.wait_for("saved or not")
    terminal.type("cvkeep\n")
    terminal.wait_for("Saved as 'keep'")
    terminal.press("q")
    terminal.wait_for("leaving loses it")
    terminal.press("y")
    wait_for_shell(terminal)
    assert "open Saves" not in terminal.screen()

    play_a_step()
    [server] = children(client_pid(terminal))
    terminal.press("C-c")
    terminal.wait_for("open Saves in the start menu")
    wait_until_ended([server])
    wait_for_shell(terminal)
    terminal.run("terrarium")
    open_entry(terminal, "Saves")
    screen = terminal.wait_for("recovered hunt")
    assert "2 saves" in screen and "keep" in screen


def test_the_result_keeps_the_names_of_those_who_played(world):
    server = world.server("--set", map_option(world, QUICK_WIN))
    ana, ben = two_players(world, server)
    ana.press("Right")
    ben.wait_for("Your move")
    ben.press("Right")
    ben.wait_for("You win!")
    ben.press("q")
    ana.wait_for(re.compile(r"│ +ben \(left\) "))
    Wire(world, server).login("cleo").join()
    screen = ana.wait_for("cleo")
    assert re.search(r"│ +ben \(left\) ", screen)


def test_a_guest_in_restricted_mode_reaches_no_file(world):
    server = world.server()
    for refused in [["play", "hunt"], ["join", "--set", "map=/etc/hostname"]]:
        assert "--restricted" in world.run("terrarium", "--restricted", *refused, status=2).stderr
    terminal = lobby(world, server, "--restricted", user="visitor")
    terminal.press("C-z", "n", "h")
    choose(terminal, "map")
    terminal.type(str(world.write("secret.txt", QUICK_WIN)) + "\n")
    terminal.wait_for("a guest can use only the built-in maps")
    terminal.press("C-u", "Right", "Enter")
    terminal.wait_for("Waiting for 1 more player")
    terminal.press("q")
    terminal.wait_for("Lobby")
    terminal.press("q")
    assert exit_status(terminal) == 0
    assert not list(world.home("visitor").rglob("terrarium"))


def test_settings_are_written_at_once_and_used_in_a_match(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    terminal.type("\nZoë\n")
    terminal.press("Down", "Right", "Right", "Right")  # Past dark and light.
    terminal.wait_for("colour-blind")
    choose(terminal, "Right")
    terminal.press("Enter", "t")
    terminal.wait_for("'Chat' had that key, and now has Right")
    terminal.press("C-c")
    wait_for_shell(terminal)
    text = (world.home() / ".config/terrarium/settings.ini").read_text()
    for line in ["name = Zoë", "theme = colour-blind", "right = t l", "chat = Right"]:
        assert f"\n{line}\n" in text

    terminal.run("terrarium", "play", "hunt", "--set", map_option(world, QUICK_WIN))
    terminal.wait_for("Zoë (you)")
    terminal.press("t", "t")
    terminal.wait_for("You win!")


def test_flags_create_a_room(world):
    server = world.server()
    command = ["join", server.address, "--room", "den", "--game", "hunt", "--room-password", "pw",
               "--set", map_option(world, QUICK_WIN), "--side", "scorpions", "--name", "Bo"]
    terminal = Terminal(world, "terrarium", *command)
    terminal.wait_for(re.compile(r"scorpions +Bo \(you\)"))
    assert Wire(world, server).login("ben").join("den", password="pw").snapshot.width == 3


def test_a_bad_settings_file_is_named_with_its_line(world):
    settings = write_settings(world, "[player]\ntheme = pink\n")
    assert f"{settings}, line 2" in world.run("terrarium", status=1).stderr
