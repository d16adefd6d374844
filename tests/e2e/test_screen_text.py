"""Text of any script on the real client's screen, and terminals that are light or draw wide."""

import re
import shutil

import pytest

from harness import wait_until
from screens import FAR_APART, hunt_board, map_option, open_entry, pane, play_hunt, write_settings
from terminal import Terminal

SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
SAMPLES = ["राम", "தமிழ்", "น้ำ", "می\u200cخواهم", "\u1780\u200b\u1781",
           "x\u0301\u0302\u0303\u0304\u0305", "❤\ufe0f", "1\ufe0f\u20e3", "👍🏽", "🇺🇦",
           "👨\u200d👩\u200d👧\u200d👦", "\U0001FAE9", SCOTLAND]
DARK_GREEN, LIGHT_GREEN = ";5;77m", ";5;28m"


def recorded(world, terminal):
    """Returns a wait for a text among the bytes that the client writes. tmux's own screen keeps
    only the start of a long cluster."""
    output = world.folder / f"{terminal.socket.name}.out"
    output.touch()
    terminal.tmux("pipe-pane", f"cat > {output}")

    def wait_for(text):
        return wait_until(lambda: text.encode() in output.read_bytes() and output.read_bytes(),
                          lambda: f"{text!r} in the output of:\n{terminal.screen()}")
    return wait_for


def test_names_rooms_and_chat_arrive_and_are_drawn_whole(world):
    server = world.server()
    room = ["--room", f"घर{SCOTLAND}"]
    ana = Terminal(world, "terrarium", "join", server.address, *room, "--name", f"राम{SCOTLAND}",
                   size=(120, 30))
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, user="ben", size=(120, 30))
    ben_is_sent = recorded(world, ben)
    ben.run("terrarium", "join", server.address, *room)
    ben_is_sent(f"राम{SCOTLAND}")
    ben_is_sent(f"घर{SCOTLAND}")
    ana.wait_for("Your move")
    ana.type(f"t{' '.join(sample * 2 for sample in SAMPLES)}\r")
    for sample in SAMPLES:
        ben_is_sent(sample * 2)
    ana.type("tover\u202eride\u200f\u0085.\r")
    assert "\u202e".encode() not in ben_is_sent("over?ride?.")
    ben.wait_for("राम")


def test_a_released_client_can_join_a_room_whose_name_it_cannot_show(world, released):
    server = world.server()
    ana = Terminal(world, "terrarium", "join", server.address, "--room", f"go{SCOTLAND}",
                   "--name", f"ana{SCOTLAND}")
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, released / "terrarium", "lobby", server.address, user="ben")
    open_entry(ben, "go🏴??????")
    ben.wait_for("Waiting for ana🏴??????")
    ana.wait_for("Your move")


def test_a_field_keeps_its_cursor_and_its_frame_whatever_the_terminal_makes_of_an_emoji(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    open_entry(terminal, "Name")
    empty = terminal.wait_for("What should others")
    start = int(pane(terminal, "cursor_x"))
    terminal.type("राम👨\u200d👩\u200d👧z")
    terminal.wait_for("राम👨\u200d👩\u200d👧z")
    wait_until(lambda: int(pane(terminal, "cursor_x")) == start + 3 + 2 + 1, "the cursor")
    terminal.press("BSpace", "BSpace")
    terminal.wait_for(re.compile("▸ राम +│"))
    terminal.press("BSpace", "BSpace")
    terminal.wait_for(lambda screen: screen == empty)


def test_a_dialog_hides_such_text_and_gives_it_back(world):
    write_settings(world, f"name = {'रा' * 10}\n")
    terminal = Terminal(world, "terrarium", size=(60, 14))
    open_entry(terminal, "Settings")
    before = terminal.wait_for("रा" * 10)
    terminal.press("Enter")
    terminal.wait_for("What should others")
    terminal.press("C-u")
    terminal.wait_until_gone("रा")
    terminal.press("Escape")
    terminal.wait_for(lambda screen: screen == before)


@pytest.mark.parametrize("colours, settings, green", [
    ("0;15", "", LIGHT_GREEN),
    ("0;default;7", "name = ana", LIGHT_GREEN),
    ("0;231", "", LIGHT_GREEN),
    ("0;254", "", LIGHT_GREEN),
    ("15;17", "", DARK_GREEN),
    ("15;235", "", DARK_GREEN),
    ("15;0", "", DARK_GREEN),
    ("default;default", "", DARK_GREEN),
    ("0;15", "theme = dark", DARK_GREEN),
    ("15;0", "theme = light", LIGHT_GREEN),
])
def test_the_theme_suits_the_background_unless_one_was_chosen(world, colours, settings, green):
    write_settings(world, settings)
    assert green in play_hunt(world, COLORFGBG=colours).screen(colours=True)


def test_a_terminal_that_says_it_is_light_gets_the_light_theme(world):
    terminal = Terminal(world)
    terminal.tmux("set", "window-style", "bg=#fdf6e3")
    terminal.run("terrarium", "play", "hunt")
    terminal.wait_for("Your move")
    wait_until(lambda: LIGHT_GREEN in terminal.screen(colours=True), "the light theme")


def test_with_eight_colours_the_light_theme_has_no_yellow(world):
    yellow = re.compile(r"[\[;]33[;m]")
    assert yellow.search(play_hunt(world, TERM="xterm").screen(colours=True))
    light = play_hunt(world, TERM="xterm", COLORFGBG="0;15")
    assert not yellow.search(light.screen(colours=True))


def test_the_settings_screen_chooses_ascii_without_fixing_the_theme(world):
    path = write_settings(world, "")
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    open_entry(terminal, "Draw in ASCII")
    terminal.wait_for(lambda screen: "Saved" in screen and screen.isascii())
    assert "ascii = on" in path.read_text() and "theme" not in path.read_text()


@pytest.mark.parametrize("game", ["hunt", "snake", "life"])
def test_every_game_can_be_drawn_in_ascii(world, game):
    write_settings(world, "ascii = on")
    terminal = Terminal(world, "terrarium", "play", game, "--seed", "1", size=(140, 45))
    assert terminal.wait_for("q leave").isascii()


def test_ascii_leaves_a_players_own_letters_alone(world):
    write_settings(world, "ascii = on\nname = Zoë Аня 蛇")
    assert "╭" not in play_hunt(world, size=(120, 30)).wait_for("Zoë Аня 蛇")


def test_in_ascii_a_name_of_another_script_is_given_room_to_be_whole(world):
    write_settings(world, "ascii = on\nname = Анастасия")
    server = world.server()
    ana = Terminal(world, "terrarium", "join", server.address)
    ana.wait_for("Waiting for 1 more player")
    ana.type("thello\r")
    ana.wait_for(re.compile("Анастасия: +hello"))


@pytest.mark.skipif(not shutil.which("screen"), reason="GNU screen is not installed")
def test_a_terminal_that_draws_symbols_wide_gets_ascii(world):
    sockets = world.folder / "screens"
    sockets.mkdir(mode=0o700)
    rc = world.write("screenrc", "cjkwidth on\nautodetach off\nstartup_message off\n")
    terminal = Terminal(world, "screen", "-U", "-c", rc, "terrarium", "play", "hunt", "--set",
                        map_option(world, FAR_APART), SCREENDIR=sockets)
    screen = terminal.wait_for(lambda screen: "q leave" in screen and "Your move" in screen
                               and screen.isascii())
    assert hunt_board(screen)[0] == {(0, 0): "snake", (11, 0): "worm", (0, 3): "scorpion",
                                     (11, 3): "ant"}
