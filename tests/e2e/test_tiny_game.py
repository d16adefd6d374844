"""The programs with a game that does every awkward thing allowed: see unit/tiny/tiny_game.h."""

import pytest

from harness import BIN, Server
from simulator import rows

TINY = BIN.parent / "tests"
STAND_STILL = "while read -r state; do echo down; done"


def sim(world, *arguments, **options):
    return world.run(TINY / "tiny-sim", *arguments, **options)


@pytest.fixture
def server(world):
    return world.start(TINY / "tiny-server", "--listen=127.0.0.1:0", "--data", world.data,
                       "--option=bot_delay_ms=0", kind=Server).wait_until_listening()


def bot(world, server, *arguments, **options):
    return world.start(TINY / "tiny-bot", server.address, "--room=den", "--json", *arguments,
                       **options)


def test_the_simulator_asks_for_a_program_if_the_game_has_no_strategies(world):
    assert "no strategies, so give it a program" in sim(world, "tiny", status=2).stderr


@pytest.mark.parametrize("game, player", [("tiny", f"exec:{STAND_STILL}"), ("tiny_bots", "still")])
def test_the_simulator_plays_every_prompt_and_records_a_sound_replay(world, game, player):
    run = sim(world, game, "--bot", player, "--csv=a.csv", "--record=a.replay")
    row, = rows(world, "a.csv")
    assert (row["outcome"], row["moves_0"], row["moves_1"], run.stderr) == ("draw", "6", "6", "")
    assert "verified" in sim(world, "verify", "a.replay").stdout


def test_the_simulator_reports_a_refused_move_and_plays_on(world):
    run = sim(world, "tiny_bots", "--bot=refused", "--bot=still", "--csv=a.csv")
    assert "refused moved up, which the rules refused: that way is barred" in run.stderr
    assert [(row["outcome"], row["faults_0"]) for row in rows(world, "a.csv")] == [("draw", "6")]
    stuck = sim(world, "tiny_bots", "--set=stubborn=on", "--json")
    assert stuck.states[0]["result"]["reason"] == "the rules refuse every move"


def test_the_simulator_plays_on_when_one_of_three_rivals_is_broken(world):
    working = f"--bot=exec:{STAND_STILL}"
    run = sim(world, "tiny_rivals", "--bot=exec:exit 3", working, working, "--csv=a.csv")
    row, = rows(world, "a.csv")
    assert "crashed with exit status 3" in run.stderr
    assert (row["outcome"], row["moves_0"], row["moves_1"]) == ("draw", "1", "6")


def test_network_bots_answer_every_prompt_and_get_past_a_refused_move(world, server):
    ana = bot(world, server, "--game=tiny_bots", "--exec", STAND_STILL)
    ben = bot(world, server, "--game=tiny_bots", "--strategy=refused", user="ben")
    assert ana.wait().states[0]["result"]["outcome"] == "draw" and ana.stderr == ""
    assert "that way is barred" in ben.wait().stderr


def test_a_network_bot_leaves_if_the_rules_refuse_every_move(world, server):
    run = bot(world, server, "--game=tiny_bots", "--set=stubborn=on", "--bots=still").wait(1)
    assert "refuses every legal move" in run.stderr
