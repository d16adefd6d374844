"""The examples that use the package play real matches."""

import re
import sys

from harness import ROOT

PYTHON = {"PYTHONPATH": ":".join(sys.path)}
SEARCHER = f"exec:{sys.executable} {ROOT}/examples/search_bot.py"
LEARNER = ROOT / "examples" / "learner.py"
UNHURRIED = ["--move-time", 20_000, "--start-time", 20_000]


def test_the_searching_bot_beats_random_in_both_games(world):
    for rules in (["snake", "--preset", "battlesnake"], ["hunt", "--preset", "rivals"]):
        run = world.run("terrarium-sim", *rules, "--bot", SEARCHER, "--bot", "random", "--json",
                        *UNHURRIED, env=PYTHON)
        assert run.states[0]["result"]["winner"] == 0 and run.stderr == ""


def test_the_learner_learns_to_beat_random_and_then_plays_on_a_server(world):
    def wins(steps):
        run = world.run(sys.executable, LEARNER, "train", "weights", "--steps", steps, env=PYTHON)
        return int(re.match(r"won (\d+) of 200", run.stdout)[1])

    assert wins(0) < 150 and wins(1000) > 180
    bot = world.bot(world.server(), "--game", "snake", "--room", "den", "--bots", "random",
                    "--seed", 1, "--set", "seconds=2", "--set", "speed=200", "--json", *UNHURRIED,
                    "--exec", f"{sys.executable} {LEARNER} play weights", env=PYTHON).wait()
    assert bot.states[0]["status"] == "over"
    assert "Traceback" not in bot.stderr and "not a legal move" not in bot.stderr
