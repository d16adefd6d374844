"""Bots in the terminal client: their names, and the user's own program."""

import pytest

from harness import BIN, EXAMPLE_BOT
from screens import play_hunt
from terminal import Terminal


@pytest.mark.parametrize("name", ["easy", "Normal", " HARD ", "expert"])
def test_a_bot_is_named_by_its_level_or_its_strategy(world, name):
    play_hunt(world, "--bot", name).wait_for(f"cpu-{name.strip().lower()}")


@pytest.mark.parametrize("server_is_old", [False, True])
def test_a_bot_of_a_chosen_level_is_added_on_any_server(world, released, server_is_old):
    server = world.server(programs=released if server_is_old else BIN)
    terminal = Terminal(world, "terrarium", "join", server.address)
    terminal.wait_for("Waiting for 1 more player")
    terminal.press("b")
    terminal.wait_for("How well should it play?")
    terminal.press("h")
    terminal.wait_for("cpu-expert" if server_is_old else "cpu-hard")


def test_a_program_is_named_with_exec_in_any_letter_case(world):
    terminal = play_hunt(world, "--bot", f" Exec:{EXAMPLE_BOT}")
    terminal.press("Right")
    terminal.wait_for("turn 2")


def test_a_program_gets_the_start_time_that_was_given(world):
    terminal = play_hunt(world, "--bot", "exec:cat >/dev/null", "--start-time", 1234)
    terminal.press("Right")
    terminal.wait_for("1234 ms")


@pytest.mark.parametrize("arguments, problem", [
    (["play", "hunt", "--bot", "hard", "--start-time", 5], "--start-time is for a program"),
    (["play", "hunt", "--bot", "exec:true", "--start-time", "soon"], "--start-time must be"),
    (["join", "--start-time", 5], "--start-time is for 'terrarium play'"),
])
def test_a_start_time_that_cannot_be_used_is_refused(world, arguments, problem):
    assert problem in world.run("terrarium", *arguments, status=2).stderr
