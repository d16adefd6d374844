"""Snake's party options in the simulator, in replays, and with the programs of a release."""

import re

import pytest

from harness import EXAMPLE_BOT, PATIENCE
from records import verify
from screens import lobby, open_entry
from terminal import Terminal

SPINNER = """
import json, sys
CLOCKWISE = ["up", "right", "down", "left", "up"]
for line in sys.stdin:
    state = json.loads(line)
    print(CLOCKWISE[CLOCKWISE.index(state["snakes"][state["you"]]["heading"]) + 1], flush=True)
"""
EVERYTHING = ["--set=hunger=20", "--set=shrink=4", "--set=respawn=on", "--set=seconds=4",
              "--set=speed=200"]


def test_in_royale_a_bot_that_only_spins_loses_to_the_example(world):
    spinner = world.write("spinner.py", SPINNER)
    states = world.run("terrarium-sim", "snake", "--preset", "royale", "--games", 10, "--json",
                       "--bot", f"exec:python3 {spinner}",
                       "--bot", f"exec:{EXAMPLE_BOT}",
                       "--move-time", PATIENCE * 1000, "--start-time", PATIENCE * 1000).states
    assert sum(state["result"]["winner"] == 1 and state["snakes"][0]["starved"]
               for state in states) >= 8


@pytest.mark.parametrize("game, preset, width", [
    ("hunt", "lean", 9), ("snake", " Royale", 30), ("life", "oasis", 50)])
def test_set_amends_a_preset_wherever_it_stands(world, game, preset, width):
    def first_state(*arguments):
        return world.run("terrarium-sim", game, *arguments, "--turns", 0, "--json").states

    amendment = ["--set", f"width={width}"]
    state = first_state("--preset", preset, *amendment)
    assert state == first_state(*amendment, "--preset", preset) != first_state(*amendment)
    assert state[0]["width"] == width


def test_an_unknown_preset_is_refused_with_the_nearest(world):
    assert "the nearest is 'royale'" in world.run(
        "terrarium-sim", "snake", "--preset", "royal", status=2).stderr
    assert "Hunt: there is no preset 'frenzy'" in world.run(
        "terrarium-bot", "--room", "den", "--game", "hunt", "--preset", "frenzy", status=2).stderr


def test_a_bot_opens_a_room_from_a_preset(world):
    [state] = world.bot(world.server(), "--room", "den", "--set", "seconds=1", "--preset", "frenzy",
                        "--bots", "easy", "--json").wait().states
    assert state["game"] == "snake" and state["info"]["respawn"]
    assert (state["turn"], state["result"]["reason"]) == (25, "the time is up")


def test_a_party_replay_verifies_plays_and_can_be_taken_over(world):
    world.run("terrarium-sim", "snake", *EVERYTHING, "--record", "party.replay")
    verify(world, (world.folder / "party.replay").read_bytes())
    terminal = Terminal(world, "terrarium", "replay", "party.replay")
    terminal.wait_for("// unsafe")
    terminal.press("End")
    terminal.wait_for("The time is up")
    branch = world.server("--branch", "party.replay", "--step", 30)
    bots = [world.bot(branch, "--json", user=user) for user in ("ana", "ben")]
    [state] = bots[0].wait().states
    assert (state["turn"], state["info"]["hunger"], state["info"]["speed"]) == (200, 20, 200)


def test_a_released_bot_and_terminal_play_through_starving_and_coming_back(world, released):
    server = world.server("--game=snake", "--set=fruit=0", *EVERYTHING)
    terminal = Terminal(world, released / "terrarium", "join", server.address)
    terminal.wait_for("Waiting for 1 more player")
    states = world.bot(server, "--trace", programs=released, user="ben").wait().states
    alive = "".join("+" if state["snakes"][1]["alive"] else "-" for state in states)
    assert "+-" in alive and "-+" in alive
    terminal.wait_for("The time is up")


def test_the_lobby_opens_a_royale_room(world):
    terminal = lobby(world, world.server())
    terminal.press("n")
    terminal.wait_for("Frenzy")
    open_entry(terminal, "Royale")
    terminal.wait_for(re.compile(r"(?s)hunger +100.*shrink +25"))
    terminal.press("Enter")
    assert "health" in terminal.wait_for("Waiting for 3 more players")
