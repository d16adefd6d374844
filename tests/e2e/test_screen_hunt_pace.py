"""What spares a player of Hunt dull keys: walking, held keys, the bell and the window's title."""

import re

from harness import wait_until
from screens import (FAR_APART, hunt_board, map_option, pane, play_hunt, two_players,
                     wait_for_shell, write_settings)
from terminal import Terminal

# The prey are walled in, so they stay where they are, and nothing can eat them.
PENNED = "S" + "." * 7 + "#w\n" + "." * 9 + "#\n" + "." * 9 + "#\nC" + "." * 7 + "#a\n"


def play(world, board, *settings):
    return play_hunt(world, "--seed", 1, *(f"--set={each}" for each in settings), board=board)


def turn_of(screen):
    return int(re.search(r"turn (\d+)", screen)[1])


def test_one_key_walks_a_predator_round_rocks_until_its_food_is_near(world):
    board = "S#..........\n.#..........\n...........w\n"
    terminal = play(world, board, "starve=99", "prey_breed=99")
    terminal.wait_for("g walks it to its food")
    terminal.press("g")
    screen = terminal.wait_for(lambda screen: "Your move" in screen and turn_of(screen) > 5)
    creatures, (x, y) = hunt_board(screen)
    [worm] = [cell for cell, kind in creatures.items() if kind == "worm"]
    assert abs(worm[0] - x) + abs(worm[1] - y) <= 3


def test_steering_one_predator_lets_another_walk_on_and_any_other_key_stops_it(world):
    terminal = play(world, FAR_APART)
    terminal.press("g", "Right", "Right")
    screen = terminal.wait_for(re.compile(r"(?s)turn 3.*Your move: scorpion"))
    assert "S~" in screen
    terminal.press("x")
    terminal.wait_until_gone("S~")
    terminal.press("Right", "Right")
    terminal.wait_for(re.compile(r"(?s)turn 4.*Your move: snake"))


def test_walking_leaves_a_match_ranked(world):
    terminal = Terminal(world, "terrarium", "play", "hunt")
    terminal.wait_for(re.compile(r"(?s)ranked.*Your move"))
    terminal.press(*"gggg")
    assert "ranked" in terminal.wait_for(lambda screen: turn_of(screen) > 1).split("\n")[0]


def test_a_side_with_nothing_to_eat_steps_on_its_own_until_it_is_taken_back(world):
    server = world.server("--set", map_option(world, FAR_APART.replace("a", ".")))
    ana, ben = two_players(world, server)
    ana.press("Right")
    ana.wait_for(re.compile(r"(?s)turn 2.*Your move"))
    ben.wait_for("Esc steer the idle side")
    ben.press("Escape")
    ben.wait_until_gone("Esc steer")
    ana.press("Right")
    ana.wait_for(re.compile(r"(?s)turn 3.*Your move"))
    ana.press("Right")
    ben.wait_for(re.compile(r"(?s)Your move.*Nothing is left that it eats"))


def test_a_held_key_steps_once_and_quick_presses_all_count(world):
    terminal = play(world, PENNED)
    terminal.press(*["Right"] * 15)
    screen = terminal.wait_for(re.compile(r"(?s)Your move: scorpion.*A held key moves only once"))
    assert turn_of(screen) == 1
    terminal.press(*"llll")
    creatures, _ = hunt_board(terminal.wait_for(re.compile(r"(?s)turn 3.*Your move: scorpion")))
    assert (creatures[3, 0], creatures[2, 3]) == ("snake", "scorpion")


def join_with_title(world, server, user):
    terminal = Terminal(world, user=user)
    terminal.tmux("select-pane", "-T", "my shell")
    terminal.run("terrarium", "join", server.address)
    return terminal


def test_the_bell_and_the_title_call_a_player_who_waited_and_the_title_is_given_back(world):
    server = world.server("--set", map_option(world, FAR_APART))
    ana = Terminal(world, "terrarium", "join", server.address)
    ana.wait_for("Waiting for 1 more player")
    ben = join_with_title(world, server, "ben")
    ben.wait_for("Waiting for ana")
    assert (pane(ben, "window_bell_flag"), pane(ben, "pane_title")) == ("0", "my shell")
    ana.wait_for("Your move")
    ana.press("Right")
    wait_until(lambda: pane(ben, "pane_title") == "Your move - Terrarium", "the title")
    assert pane(ben, "window_bell_flag") == "1"
    ben.press("C-c")
    wait_for_shell(ben)
    assert pane(ben, "pane_title") == "my shell"


def test_a_setting_silences_the_bell_and_the_title(world):
    write_settings(world, "alerts = off\n")
    server = world.server("--set", map_option(world, FAR_APART))
    ana = join_with_title(world, server, "ana")
    ana.wait_for("Waiting for 1 more player")
    Terminal(world, "terrarium", "join", server.address, user="ben")
    ana.wait_for("Your move")
    assert (pane(ana, "window_bell_flag"), pane(ana, "pane_title")) == ("0", "my shell")


def test_a_player_alone_hears_no_bell(world):
    terminal = play(world, FAR_APART)
    terminal.press("Right", "Up")
    terminal.wait_for("turn 2")
    assert pane(terminal, "window_bell_flag") == "0"
