"""Saves, replays and rankings in a real terminal, on this machine and on a server."""

import re

from screens import (QUICK_WIN, answer, exit_status, hunt_board, lobby, map_option, open_entry,
                     play_hunt)


def test_a_local_match_is_saved_left_loaded_played_on_and_deleted(world):
    terminal = play_hunt(world)
    terminal.press("Right")
    board = hunt_board(terminal.wait_for("[C]"))
    terminal.press("q", "y")
    answer(terminal, "under the name", "half way")
    assert exit_status(terminal) == 0

    terminal.run("terrarium")
    open_entry(terminal, "Saves")
    terminal.wait_for(re.compile(r"half way +Hunt +1 +\d{4}-\d\d-\d\d \d\d:\d\d"))
    terminal.press("Enter", "Enter")
    assert hunt_board(terminal.wait_for("Your move")) == board
    terminal.press("Right")
    assert hunt_board(terminal.wait_for("turn 2"))[0][1, 3] == "scorpion"
    terminal.press("q", "n")
    terminal.wait_for("x delete")
    terminal.press("x")
    terminal.wait_for("Delete the save 'half way'")
    terminal.press("y")
    terminal.wait_for("No saves yet under the name ana")
    terminal.press("Escape")
    terminal.wait_for("Play Hunt")


def test_a_local_replay_is_watched_and_exported_without_overwriting(world):
    terminal = play_hunt(world, board=QUICK_WIN)
    terminal.press("Right", "Right")
    terminal.wait_for("You win")
    terminal.press("q")
    assert exit_status(terminal) == 0

    taken = world.write("taken", "precious")
    terminal.run("terrarium")
    open_entry(terminal, "Replays")
    terminal.wait_for("no prey is left")
    terminal.press("e")
    answer(terminal, "Write the replay", "taken")
    terminal.wait_for("already exists")
    answer(terminal, "Write the replay", ".replay")
    terminal.wait_for("Wrote taken.replay")
    assert taken.read_text() == "precious"
    world.run("terrarium-sim", "verify", "taken.replay")
    terminal.press("Enter")
    terminal.wait_for("The players win")
    terminal.press("q", "o")
    answer(terminal, "The replay file", "taken.replay")
    terminal.wait_for("The players win")


def test_a_servers_replays_come_in_pages_and_its_rankings_mark_bots(world):
    server = world.server()
    bots = [world.bot(server, "--name", name, "--games", 17) for name in ("rob", "hal")]
    for bot in bots:
        bot.wait()
    terminal = lobby(world, server)
    terminal.press("r")
    terminal.wait_for("17 replays · page 1 of 2")
    terminal.press("End", "Down")
    terminal.wait_for(lambda screen: "page 2 of 2" in screen and screen.count("Hunt") == 1)
    terminal.press("q", "g")
    terminal.wait_for(re.compile(r"(?s)\[Hunt fewest turns\].* rob \(bot\) +\d+ +17 "))
    terminal.press("Right")
    terminal.wait_for(re.compile(r"(?s)Longest.* hal \(bot\) +\d+ +\d+ +17 "))
    terminal.press("Right")
    terminal.wait_for(re.compile(r"(?s)\[Hunt rivals\].*Nobody is here yet"))
    terminal.press("Right", "Right", "Right")
    terminal.wait_for(re.compile(r"(?s)\[Snake ratings\].*Nobody is here yet"))


def test_a_restricted_guest_watches_replays_but_reaches_no_file(world):
    server = world.server("--set", map_option(world, QUICK_WIN))
    for bot in [world.bot(server, "--name", name) for name in ("rob", "hal")]:
        bot.wait()
    terminal = lobby(world, server, "--restricted", user="guest")
    terminal.press("s")
    terminal.wait_for("A guest has no saves")
    terminal.press("q", "r")
    assert "export" not in terminal.wait_for("Enter watch")
    terminal.press("e", "o", "Enter")
    terminal.wait_for("↑↓ speed")
    terminal.press("Home", "o")
    terminal.wait_for("A guest cannot start a game")
    assert not any(world.home("guest").iterdir())
