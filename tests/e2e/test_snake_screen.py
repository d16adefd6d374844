"""Snake on real terminals, with real keys.

Left alone, a snake here circles its own row, so no test needs a key to arrive on time.
"""

import re

from harness import wait_until
from screens import map_option, open_entry
from terminal import Terminal

QUIET = ("--set=fruit=0", "--set=specials=off", "--set=bricks=0")
LANES = "############\n.1..........\n############\n..........2.\n############\n"
LEGEND = r"brick .* fruit .* life .* fast .* slow .* unstoppable .* jet"


def join(world, *settings, **terminal):
    """A player alone in a room, and a bot that sees the truth."""
    server = world.server("--game", "snake", "--set=players=1", *settings)
    truth = world.bot(server, "--watch", "--trace", user="referee")
    wait_until(lambda: truth.states, "the referee")
    player = Terminal(world, "terrarium", "join", server.address, **terminal)
    wait_until(lambda: truth.states[-1]["turn"] > 9, "the snake to uncoil")
    player.wait_for("steer")
    return player, truth


def snake_of(state):
    return state["snakes"][0]


def test_two_at_one_keyboard_each_steer_their_own_snake(world):
    terminal = Terminal(world, "terrarium", "play", "snake", "--mode", "two", *QUIET,
                        "--set", map_option(world, LANES))
    terminal.wait_for("Get ready")
    terminal.press("w")
    screen = terminal.wait_for("Player 2 wins")
    assert "snake 1 hit a brick" in screen and "snake 2 survived" in screen

    terminal.press("r")
    terminal.wait_for("Get ready")
    terminal.press("Down")
    screen = terminal.wait_for("Player 1 wins")
    assert "snake 2 hit a brick" in screen and screen.count("1 win") == 3


def test_two_quick_keys_make_a_u_turn(world):
    player, truth = join(world, *QUIET, "--set", map_option(world, "........\n.1......\n........"))
    player.press("Up", "Left")
    player.wait_for("◂1")
    turned = wait_until(lambda: next((snake_of(state) for state in truth.states
                                      if snake_of(state)["heading"] == "left"), None), "the turn")
    x = turned["body"][1][0]
    assert turned["alive"] and turned["body"] == [[(x - 1) % 8, 0], [x, 0], [x, 1]]


def test_default_board_fits_80_by_24_with_scores_and_legend(world):
    terminal = Terminal(world, "terrarium", "play", "snake")
    open_entry(terminal, "Against the computer")
    terminal.wait_for("Get ready")
    terminal.press("p")
    lines = terminal.wait_for(re.compile(rf"(?s)paused.*{LEGEND}.*resume")).split("\n")
    assert re.match(r" ╭1: ana \d+ .*2: .*greedy.* \d+ ╮", lines[1])
    assert all(len(line) == 79 and line[1] == line[-1] == "│" for line in lines[2:22])


def test_everything_is_distinct_on_a_vt100_in_ascii(world):
    terminal = Terminal(world, "terrarium", "play", "snake", "--mode", "two", "--seed=1",
                        TERM="vt100", LANG="C")
    screen = terminal.wait_for(re.compile(rf"(?s)(?=.*(1>|<1))(?=.*(2>|<2)).*{LEGEND}"))
    assert screen.isascii() and "########" in screen and screen.count("()") == 3 + 1
    signs = re.findall(r"(\S\S) (?:brick|fruit|life|fast|slow|unstoppable|jet)", screen)
    assert len(set(signs)) == 7
    terminal.wait_for(lambda screen: "[][]" in screen and "{}{}" in screen)


def test_large_board_scrolls_after_the_head(world):
    player, _ = join(world, *QUIET, "--set=width=200", "--set=height=100")
    screen = player.wait_for(re.compile("██▓▓1▸|◂1▓▓██"))
    assert re.search(r"^◂.*▸$", screen, re.M)
    player.press("Down")
    player.wait_for("1▾")
    player.resize(40, 14)
    player.wait_for(lambda screen: "1▾" in screen and len(screen.split("\n")[2]) == 40)


def test_secret_sequence_changes_the_colour_for_everyone(world):
    player, truth = join(world, *QUIET, LANG="C")
    player.press("p")
    player.wait_for("paused")
    player.press("Up", "Up", "Down", "Down", "Left", "Right", "Left", "Right", "b", "a", "p")
    wait_until(lambda: snake_of(truth.states[-1])["colour"] == 1, "the new colour")
    assert "empty seat" not in player.wait_for("~~")
