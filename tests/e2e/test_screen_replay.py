"""The replay viewer in a real terminal."""

import os
import re

from harness import FIXTURES, wait_until
from screens import (answer, assert_terminal_restored, exit_status, hunt_board, mouse, open_entry,
                     paused_replay)
from terminal import Terminal

REPLAYS = FIXTURES / "replays"


def wait_for_state(terminal, state):
    creatures = {(each["x"], each["y"]): each["kind"] for each in state["entities"]}
    prompted, = ((each["x"], each["y"]) for each in state["entities"]
                 if each["id"] == state["prompt"]["id"])
    terminal.wait_for(lambda screen: "╯" in screen and hunt_board(screen) == (creatures, prompted))


def test_stepping_and_seeking_show_the_recorded_states(world):
    states = world.run("terrarium-sim", "hunt", "--seed", 1, "--trace", "--record", "a").states
    terminal = paused_replay(world, "a")
    terminal.press(*["Right"] * 6, ",")
    wait_for_state(terminal, states[5])
    terminal.press("t")
    answer(terminal, "A number from 1", "20")
    wait_for_state(terminal, next(state for state in states if state["turn"] == 20))

    mouse(terminal, "press", 40, 0)
    mouse(terminal, "release", 79, 0)
    terminal.wait_for("The players win")
    terminal.press("o")
    terminal.wait_for("step back first")
    terminal.press("Left")
    wait_for_state(terminal, states[-2])
    terminal.press("C-c")
    assert_terminal_restored(terminal)


def test_it_plays_by_itself_to_the_end(world):
    terminal = paused_replay(world, REPLAYS / "life-default.replay")
    terminal.press(*["Up"] * 10, "Space")
    assert "era 80 of 80" in terminal.wait_for("ended 64×")


def test_shift_with_an_arrow_makes_the_cursor_leap_instead_of_stepping(world):
    world.run("terrarium-sim", "life", "--set", "width=100", "--set", "height=80", "--turns", 20,
              "--record", "a")
    terminal = paused_replay(world, "a")
    terminal.press("z", "z")
    terminal.wait_for(lambda screen: " 1:1 " in screen and "▸" in screen)
    terminal.press(*["S-Right"] * 8)
    terminal.wait_for(lambda screen: "▸" not in screen and "era 0 of 20" in screen)


def test_a_hunt_is_taken_over_on_the_chosen_side(world):
    states = world.run("terrarium-sim", "hunt", "--seed", 1, "--trace", "--record", "a").states
    step = next(i for i, state in enumerate(states) if i > 8 and state["prompt"]["seat"] == 1)
    temporary = world.folder / "temporary"
    temporary.mkdir()
    terminal = paused_replay(world, "a", TMPDIR=temporary)
    terminal.press(*["Right"] * step, "o")
    terminal.wait_for("▸ The scorpions")
    terminal.press("Enter")
    screen = terminal.wait_for(re.compile(r"(?s)Your move.*cpu"))
    assert "ranked" not in screen
    wait_for_state(terminal, states[step])
    wait_until(lambda: not any(temporary.iterdir()), "the removal of the replay's copy")
    terminal.press("q")
    terminal.wait_for("o take over")
    wait_for_state(terminal, states[step])


def test_a_snake_is_taken_over_in_the_chosen_seat(world):
    terminal = paused_replay(world, REPLAYS / "snake-party.replay")
    terminal.press("]", "o")
    open_entry(terminal, "Player 4")
    terminal.wait_for("4: ana")


def test_a_file_cut_short_plays_as_far_as_it_goes_and_can_be_played_on(world):
    whole = (REPLAYS / "life-default.replay").read_bytes()
    terminal = paused_replay(world, world.write("cut", whole[:len(whole) // 2]))
    terminal.press("End")
    screen = terminal.wait_for("The replay is cut short")
    era = int(re.search(r"era (\d+) of \1 .*incomplete", screen)[1])
    assert 0 < era < 80
    terminal.press("o")
    screen = terminal.wait_for("a second")
    assert int(re.search(r"era (\d+) ·", screen)[1]) >= era


def test_a_file_that_is_no_replay_is_refused(world):
    world.write("notes", "hello")
    terminal = Terminal(world, "terrarium", "replay", "notes")
    terminal.wait_for("notes: this is not a Terrarium replay")
    assert exit_status(terminal) == 1
    os.mkfifo(world.folder / "pipe")
    for command in ("replay", "edit"):  # Neither may wait for a writer, deaf to Ctrl-C.
        terminal.type(f"clear; terrarium {command} pipe; echo {command} gave $?\n")
        assert "not a plain file" in terminal.wait_for(f"{command} gave 1")
