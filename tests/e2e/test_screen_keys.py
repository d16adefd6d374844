"""The real client under escape sequences, Caps Lock and other keyboard layouts."""

import re

import pytest

from screens import (FAR_APART, QUICK_WIN, exit_status, map_option, open_entry, play_hunt,
                     two_players)
from terminal import Terminal


def chatting(world):
    ana, ben = two_players(world, world.server(), "--set", map_option(world, FAR_APART),
                           "--room", "main")
    ana.press("t")
    ana.wait_for("Say:")
    return ana, ben


def test_keypad_keys_are_their_digits_in_either_mode(world):
    ana, ben = chatting(world)
    ana.press("KP1", "KP2", "KP+", "KP0", "KP/")
    ana.type("\033Oq\033Or\033Ok\033Op\033Oo\033OM")
    ben.wait_for("ana: 12+0/12+0/")


def test_other_sequences_neither_close_the_chat_line_nor_type_in_it(world):
    ana, ben = chatting(world)
    ana.type("one")
    ana.press("F1", "F5", "S-F3", "F12", "IC", "M-q", "M-r", "M-Enter", "C-Up")
    ana.type("\033[I\033[O\033[[A\033[23$\033[?2004;1$y\033[113;5u\033[M qr\033[<35;1;1M"
             "\033]52;c;cXVpdA==\a\033P>|quit\033\\\033ы")
    ana.type("\033[200~ two\n\033[31mthree\033[201~\r")
    ben.wait_for("ana: one two three")


def test_a_sequence_that_is_split_after_its_start_is_still_its_key(world):
    terminal = play_hunt(world)
    for byte in ["\033[", "1", ";5", "B"]:
        terminal.type(byte)
    terminal.wait_for("Your move: scorpion")


@pytest.mark.parametrize("tail", ["[D", "Oq", "[1;2S"])
def test_a_tail_that_comes_after_esc_has_acted_is_dropped(world, tail):
    terminal = play_hunt(world)
    terminal.press("?")
    terminal.wait_for("next page")
    terminal.press("Escape")
    terminal.wait_for("Your move: snake")
    terminal.type(tail + "s")  # As letters, each tail would move the snake or leave.
    assert "turn 1" in terminal.wait_for("Your move: scorpion")
    terminal.press("Up")
    terminal.wait_for("turn 2")


@pytest.mark.parametrize("down, pause", [("S", "P"), ("ы", "з"), ("І", "З"), ("σ", "Π"),
                                         ("ד", "פ"), ("س", "ح")])
def test_letter_keys_work_with_caps_lock_and_other_layouts(world, down, pause):
    terminal = play_hunt(world)
    terminal.type(down)
    terminal.wait_for("Your move: scorpion")
    terminal.type(pause)
    terminal.wait_for(re.compile("paused", re.I))


@pytest.mark.parametrize("export", "Eу")
def test_so_do_a_painters_keys(world, export):
    terminal = Terminal(world, "terrarium", "play", "life", "--seed", "1")
    terminal.wait_for("Enter pick")
    terminal.type(export)
    terminal.wait_for(".csv")


def test_so_do_a_dialogs_keys(world):
    terminal = play_hunt(world)
    terminal.type("К")
    terminal.wait_for("Restart")
    terminal.type("т")  # The N key.
    terminal.wait_until_gone("Restart")


def test_a_letter_of_an_unknown_layout_is_explained(world):
    terminal = play_hunt(world)
    terminal.type("क")
    terminal.wait_for("Switch to a Latin keyboard layout: the key 'क' does nothing here.")
    terminal.press("Down")
    assert "Latin" not in terminal.wait_for("Your move: scorpion")
    terminal.type("é")
    assert "Latin" not in terminal.wait_for("The key 'é' does nothing here.")


def test_a_key_that_is_bound_under_caps_lock_is_saved_as_the_key(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    open_entry(terminal, "Chat")
    terminal.wait_for("Press the new key")
    terminal.type("Ч")
    terminal.wait_for(re.compile(r"Chat +x\b"))


def test_a_letter_of_an_unknown_layout_can_be_bound_but_an_invisible_one_cannot(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    open_entry(terminal, "Chat")
    terminal.type("\u00a0")
    terminal.wait_for("An invisible character cannot be a key.")
    terminal.type("\rक")
    terminal.wait_for(re.compile("Chat +क"))
    terminal.let_settle()
    assert "does nothing" not in terminal.screen()


def test_settings_say_which_control_lost_a_key_even_if_it_has_another(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Settings")
    open_entry(terminal, "Chat")
    terminal.type("P")
    terminal.wait_for("'Pause or resume' had that key, and now has Space.")


def test_settings_name_every_control_in_full(world):
    terminal = Terminal(world, "terrarium", size=(80, 40))
    open_entry(terminal, "Settings")
    assert "…" not in terminal.wait_for("Reset the keys").partition("\n")[2]


@pytest.mark.parametrize("command, sign", [("lobby", "Lobby"), ("edit", "A new map"),
                                           ("join", "Server password")])
def test_esc_never_quits_the_program(world, command, sign):
    password = {"TERRARIUM_PASSWORD": "secret"} if command == "join" else {}
    operand = "new.txt" if command == "edit" else world.server(env=password).address
    terminal = Terminal(world, "terrarium", command, operand)
    terminal.wait_for(sign)
    terminal.press("Escape")
    screen = terminal.wait_for("There is nothing to go back to. Ctrl-C quits.")
    assert sign in screen and "Esc cancel" not in screen
    terminal.press("C-c")
    assert exit_status(terminal) == 0


def test_esc_does_not_leave_a_finished_match(world):
    terminal = play_hunt(world, board=QUICK_WIN)
    terminal.press("Right", "Right")
    terminal.wait_for("You win!")
    terminal.type("\033\033?")  # Esc, and then Alt and a key, which ends the wait.
    terminal.press("r")
    terminal.wait_for("Your move")
