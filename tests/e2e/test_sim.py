"""terrarium-sim with its own strategies: states, summaries, CSV, replays and usage."""

import os
import pty
import re
import signal
import subprocess

import pytest

from harness import BIN, FIXTURES, PATIENCE, wait_until
from simulator import SMALL, rows, sim


def test_greedy_wins_about_95_percent_of_hunts_in_about_21_turns(world):
    summary = sim(world, "hunt", "--games", 600).stdout
    assert summary.startswith("Hunt: 600 games, seeds 1 to 600\n")
    percent, turns = re.search(r"won +\d+ +([\d.]+)%  in ([\d.]+) turns", summary).groups()
    assert 93 <= float(percent) <= 97 and 20 <= float(turns) <= 22


@pytest.mark.parametrize("game", ["hunt", "snake", "life"])
def test_a_seed_gives_the_same_trace_twice_and_json_its_last_state(world, game):
    arguments = (game, "--seed", 4, "--games", 2, "--turns", 5)
    trace = sim(world, *arguments, "--trace")
    assert sim(world, *arguments, "--trace").stdout == trace.stdout

    ends = [state for state in trace.states if state["status"] == "over"]
    assert sim(world, *arguments, "--json").states == ends
    assert sim(world, game, "--seed", 5, "--turns", 5, "--json").states == ends[1:] != ends[:1]
    assert [end["result"]["outcome"] for end in ends] == ["stopped", "stopped"]


def test_a_trace_of_hunt_has_a_state_for_each_step(world):
    states = sim(world, "hunt", "--turns", 2, "--trace").states
    assert [(state["turn"], state["prompt"]["seat"]) for state in states[:-1]] == [
        (1, 0), (1, 0), (1, 1), (1, 1), (2, 1), (2, 1), (2, 0), (2, 0)]
    first = states[0]
    assert (first["game"], first["status"], first["result"]) == ("hunt", "playing", None)
    assert first["entities"][0].keys() >= {"id", "kind", "x", "y", "seat", "age", "hunger"}
    assert first["players"] == [
        {"seat": 0, "name": "greedy", "score": 0, "connected": True, "bot": True},
        {"seat": 1, "name": "greedy-2", "score": 0, "connected": True, "bot": True}]


def test_a_trace_of_snake_has_every_tick_and_a_snake_for_each_bot(world):
    states = sim(world, "snake", "--turns", 7, "--trace", "--bot", "random", "--bot", "GREEDY",
                 "--bot", "random").states
    assert [state["turn"] for state in states] == list(range(8))
    assert [player["name"] for player in states[0]["players"]] == ["random", "greedy", "random-2"]
    assert [len(snake["body"]) for snake in states[0]["snakes"] if snake["alive"]] == [3, 3, 3]


def test_the_csv_agrees_with_the_states_on_any_number_of_threads(world):
    arguments = ("snake", *SMALL, "--games", 12, "--bot", "random", "--json")
    states = sim(world, *arguments, "--threads", 1, "--csv", "one.csv").states
    assert sim(world, *arguments, "--threads", 5, "--csv", "five.csv").states == states
    assert rows(world, "one.csv") == rows(world, "five.csv")
    assert [(row["seed"], row["outcome"], row["turns"], row["score_1"])
            for row in rows(world, "one.csv")] == [
        (str(seed), state["result"]["outcome"], str(state["turn"]),
         str(state["players"][1]["score"])) for seed, state in enumerate(states, 1)]


def test_ctrl_c_keeps_the_games_finished_and_a_terminal_shows_progress(world):
    screen, terminal = pty.openpty()
    with subprocess.Popen([BIN / "terrarium-sim", "hunt", "--games=9999999", "--csv=games.csv"],
                          cwd=world.folder, env=world.env(), stdout=subprocess.PIPE,
                          stderr=terminal, text=True) as run:
        world.closers += [run.kill, lambda: os.close(screen)]
        os.close(terminal)
        shown = b""
        while b"/9999999 games" not in shown:
            shown += os.read(screen, 1000)
        wait_until(lambda: len(rows(world, "games.csv")) > 1, "some rows")
        run.send_signal(signal.SIGINT)
        summary = run.communicate(timeout=PATIENCE)[0]
    assert run.returncode == 1
    seeds = [int(row["seed"]) for row in rows(world, "games.csv")]
    assert seeds == list(range(1, len(seeds) + 1))
    assert summary.startswith(f"Hunt: {len(seeds)} games")


@pytest.mark.parametrize("game", ["hunt", "snake", "life"])
def test_each_of_several_games_gets_a_replay_that_verifies(world, game):
    sim(world, game, "--seed", 8, "--games", 2, "--turns", 30, "--record", "a.replay")
    assert sorted(path.name for path in world.folder.glob("*.replay")) == [
        "a-8.replay", "a-9.replay"]
    assert "verified" in sim(world, "verify", "a-9.replay").stdout


def test_verify_names_the_first_turn_that_differs_and_fails_on_a_cut_file(world):
    sim(world, "hunt", "--turns", 5, "--record", "a.replay")
    replay = (world.folder / "a.replay").read_bytes()

    # An intent is [101, seat, 0, direction], and each turn of this match has four.
    direction_at = list(re.finditer(b"\x05\x94\x65[\x00\x01]\x00", replay))[8].end()
    changed = bytearray(replay)
    changed[direction_at] ^= 2
    world.write("changed.replay", bytes(changed))
    assert "turn 3 differs" in sim(world, "verify", "changed.replay", status=1).stderr

    world.write("cut.replay", replay[:direction_at])
    assert "cut short after turn 3" in sim(world, "verify", "cut.replay", status=1).stderr
    world.write("notes.txt", "hello")
    assert "not a Terrarium replay" in sim(world, "verify", "notes.txt", status=1).stderr


@pytest.mark.parametrize("game", ["hunt", "snake", "life"])
def test_matches_recorded_by_earlier_versions_still_verify(world, game):
    replays = list((FIXTURES / "replays").glob(f"{game}-*.replay"))
    assert replays
    for replay in replays:
        sim(world, "verify", replay)


@pytest.mark.parametrize("arguments, message", [
    ("", "name a game"),
    ("chess", "choose from hunt, snake, life"),
    ("hunt width=9", "--set KEY=VALUE"),
    ("hunt --games 0", "--games"),
    ("hunt --seed 9223372036854775807 --games 2", "last game's seed"),
    ("hunt --set widht=9", "width"),
    ("hunt --trace --json", "either --trace or --json"),
    ("hunt --bot clever", "or run a program with 'exec:COMMAND'"),
    ("hunt --bot exec:", "needs a command"),
    ("hunt --set players=2 --bot greedy --bot greedy --bot greedy",
     "3 bots are too many for 2 seats"),
    ("hunt" + " --bot greedy" * 5, "Hunt has at most 4 seats"),
    ("snake --set players=3 --bot greedy --bot greedy", "2 bots are too few for 3 seats"),
    ("life --bot greedy", "takes no bots"),
    ("snake --tournament --bot greedy", "at least two bots"),
    ("snake --tournament --bot greedy --bot random --losses gredy", "the nearest is greedy"),
    ("verify", "one replay file"),
])
def test_wrong_usage_says_what_would_be_right(world, arguments, message):
    run = sim(world, *arguments.split(), status=2)
    assert message in run.stderr and run.stdout == ""


@pytest.mark.parametrize("flag", ["--csv", "--record"])
def test_a_file_that_cannot_be_written_is_a_failure(world, flag):
    assert "nowhere/file" in sim(world, "hunt", flag, "nowhere/file", status=1).stderr
