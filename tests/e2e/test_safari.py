"""Safari in the real programs: the menus, steering, coming and going, bots, saves and replays."""

import re

import pytest

from harness import EXAMPLE_BOT, wait_until
from screens import answer, lobby, open_entry
from terminal import Terminal

CALM = ["--set=predator_move_energy=0", "--set=move_energy=0"]  # Nobody starves.


def test_the_start_menu_plays_it_to_the_result(world):
    terminal = Terminal(world, "terrarium")
    open_entry(terminal, "Play Safari")
    terminal.wait_for("▸ Against three bots")
    terminal.press("Enter")
    terminal.wait_for(re.compile(r"(?s)Safari +5:00 left.*cpu-normal.*on watch"))

    terminal = Terminal(world, "terrarium", "play", "safari", "--mode=solo", "--set=seconds=1")
    terminal.wait_for(re.compile(r"(?s)The safari is over.*ana +\d+ meal.*watch went from"))


def test_people_steer_and_come_and_go_while_it_runs(world):
    server = world.server()
    ana = lobby(world, server)
    ana.press("m")
    open_entry(ana, "Safari")
    ana.wait_for(re.compile(r"4:5\d left"))
    ben = Terminal(world, "terrarium", "join", server.address, "--room", "safari", user="ben")
    ana.wait_for("2 ben")
    for key, head in [("Left", "2◂"), ("Down", "2▾")]:
        wait_until(lambda: ben.press(key) or head in ben.screen(), ben.screen)
    ben.press("u", "y")
    ana.wait_until_gone("2 ben")
    ben.wait_for("follow the next")


def test_a_save_goes_on_with_the_same_score(world):
    terminal = Terminal(world, "terrarium", "play", "life", "--mode=safari", *CALM)
    terminal.wait_for(re.compile(r"1 ana +[1-9]"))
    terminal.press("p")
    score = re.search(r"1 ana +\d+", terminal.wait_for("Paused"))[0]
    terminal.press("v")
    answer(terminal, "under the name", "herd")
    terminal.wait_for("Saved")
    again = Terminal(world, "terrarium")
    open_entry(again, "Saves")
    again.wait_for("herd")
    again.press("Enter", "Enter")
    assert score in again.wait_for(re.compile("(?s)Safari.*Get ready"))


def test_a_program_plays_in_the_simulator_and_its_replay_verifies_and_shows(world):
    run = world.run("terrarium-sim", "life", "--preset=safari", "--set=seconds=12", "--json",
                    "--bot", f"exec:{EXAMPLE_BOT}", "--bot=random", "--move-time=20000",
                    "--record=hunt.replay")
    [state] = run.states
    assert state["game"] == "life" and len(state["hunters"]) == 2
    assert state["result"] == {"outcome": "won", "winner": 0, "reason": "time is up"}
    world.run("terrarium-sim", "verify", "hunt.replay")
    terminal = Terminal(world, "terrarium", "replay", "hunt.replay")
    terminal.wait_for("on watch")
    terminal.press("End")
    terminal.wait_for(f"{state['players'][0]['score']} meals")


def test_a_program_joins_a_running_safari_over_the_network(world):
    server = world.server("--game=life", "--set=players=4", "--set=seconds=0", "--set=delay=40",
                          "--set=animals=200", *CALM)
    first = world.bot(server, "--trace")
    wait_until(lambda: first.states and first.states[-1]["turn"] > 3, first.describe)
    world.bot(server, "--exec", EXAMPLE_BOT, "--name=late")
    wait_until(lambda: any(player["name"] == "late" and player["score"] > 0
                           for player in first.states[-1]["players"]), first.describe)
    assert [hunter["playing"] for hunter in first.states[-1]["hunters"]] == [1, 1, 0, 0]


def test_a_client_of_the_release_is_warned_and_can_still_watch(world, released):
    server = world.server("--game=life", "--set=players=2", *CALM)
    world.bot(server)
    terminal = Terminal(world, released / "terrarium", "watch", server.address)
    terminal.wait_for("newer than your Terrarium")
    terminal.wait_for(re.compile(r"era [1-9]"))


@pytest.mark.parametrize("refuge", ["on", "off"])
def test_the_reach_is_shown_in_the_jungle_unless_that_is_a_refuge(world, refuge):
    terminal = Terminal(world, "terrarium", "play", "safari", "--mode=solo", *CALM,
                        "--set=jungle_ratio=1", f"--set=refuge={refuge}")
    terminal.wait_for(re.compile(r"(?s)1[▴▸▾◂].*wild"))
    grey_ground = "48;5;238m"
    if refuge == "on":
        assert grey_ground not in terminal.screen(colours=True)
    else:
        wait_until(lambda: grey_ground in terminal.screen(colours=True), "the square")
