"""Snake on real terminals, with real keys.

Left alone, a snake here circles its own row, so no test needs a key to arrive on time.
"""

import re

from harness import wait_until
from screens import QUIET, map_option, open_entry
from terminal import Terminal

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
    assert re.search(r"1st .* Player 2 survived.*\n.*2nd .* Player 1 hit a brick", screen)

    terminal.press("r")
    terminal.wait_for("Get ready")
    terminal.press("Down")
    screen = terminal.wait_for("Player 1 wins")
    assert "Player 2 hit a brick" in screen and screen.count("1 win") == 3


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
    assert re.match(r" ╭1: ana \d+ .*2: .*cpu-normal.* \d+ ╮", lines[1])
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
    player.press("Up", "Up", "Down", "Down", "Left", "Right", "Left", "Right", "b", "a")
    wait_until(lambda: snake_of(truth.states[-1])["colour"] == 1, "the new colour")
    screen = player.wait_for("~~")
    assert "paused" in screen and "empty seat" not in screen


def test_eight_names_fit_80_by_24_beside_the_countdown(world):
    terminal = Terminal(world, "terrarium", "play", "snake", "--bot=normal", "--set=players=8")
    screen = terminal.wait_for(re.compile(r"(?s)(?=.*Get ready).*8: normal-7 0"))
    names = re.findall(r"(\d): (\S+) 0", screen)
    assert names == [("1", "ana"), ("2", "normal"),
                     *((str(seat), f"normal-{seat - 1}") for seat in range(3, 9))]
    lines = screen.split("\n")
    row = next(row for row, line in enumerate(lines) if "▼ you ▼" in line)
    column = lines[row].index("you")
    assert re.search("1[▴▸▾]|◂1", lines[row + 1][column - 2:column + 4])


def test_the_bots_finish_without_you_and_the_result_names_everyone_in_order(world):
    dead_end = "1.#...........\n###...........\n" + "..............\n" * 6 + "...2......3...\n"
    terminal = Terminal(world, "terrarium", "play", "snake", "--bot=easy", "--set=players=3",
                        "--set=specials=off", "--set=wrap=off", "--seed=1",
                        "--set", map_option(world, dead_end))
    screen = terminal.wait_for("play again")
    assert re.search(r"cpu-easy.* 1st .*survived.*\n.*cpu-easy.* 2nd .*\n.*ana +3rd .*hit a brick",
                     screen)


def test_royale_shows_health_and_the_safe_area_in_ascii_without_colour(world):
    player, _ = join(world, *QUIET, "--set=hunger=9999", "--set=shrink=5", LANG="C", NO_COLOR="1")
    screen = player.wait_for(re.compile(r"(?s)health #+-*.*hp\d+.*\|//.*// unsafe"))
    assert screen.isascii()


def test_frenzy_is_in_the_menu_and_counts_down_to_a_return(world):
    terminal = Terminal(world, "terrarium", "play", "snake")
    open_entry(terminal, "Frenzy")
    terminal.wait_for("2:00 left")
    player, _ = join(world, *QUIET, "--set=respawn=on", "--set=wrap=off", "--set=width=8")
    player.wait_for("back in")
    player.wait_for("you")
