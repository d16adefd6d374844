"""terrarium-bot --exec: a program plays over the network."""

import os
import signal

import pytest

from harness import json_lines, wait_until
from simulator import FIRST_LEGAL
from wire import PLAYING, Wire

SMALL = ["--seed", 5, "--set", "starve=2"]


def alone(world, command, *arguments):
    """The program's bot, with one of the server's as its partner."""
    return world.bot(world.server(), "--room", "den", "--bots", "greedy", "--exec", command,
                     "--json", *SMALL, *arguments)


def test_a_program_is_asked_once_for_each_prompt_as_in_the_simulator(world):
    world.write("first.sh", FIRST_LEGAL)
    bot = alone(world, "sh first.sh online").wait()
    world.run("terrarium-sim", "hunt", "--bot", "exec:sh first.sh offline", "--bot", "greedy",
              *SMALL)
    online, offline = ([state | {"players": None}
                        for state in json_lines((world.folder / name).read_text())]
                       for name in ["online", "offline"])
    assert online == offline and {state["you"] for state in online} == {0}
    assert bot.stderr == ""


def test_an_illegal_answer_gets_the_default_move_and_a_few_complaints(world):
    world.write("corner.txt", "S....b\n......\nC....b\n")
    bot = alone(world, "echo thinking >&2; while read -r line; do echo UP; done",
                "--set", "map=corner.txt", "--set", "starve=30").wait()
    assert bot.states[0]["status"] == "over" and "thinking" in bot.stderr
    assert 1 <= bot.stderr.count("'up', which is not a legal move; playing the default") <= 3
    offline = world.run("terrarium-sim", "hunt", "--json", *SMALL, "--set", "map=corner.txt",
                        "--set", "starve=30", "--bot", "exec:while read -r line; do echo UP; done",
                        "--bot", "greedy")
    assert bot.states[0] | {"players": None} == offline.states[0] | {"players": None}


def test_a_late_answer_gets_the_default_move(world):
    world.write("first.sh", FIRST_LEGAL)
    bot = alone(world, "head -n 1 | sh first.sh seen; cat > /dev/null", "--move-time", 20).wait()
    assert "no answer within 20 ms; playing the default move" in bot.stderr
    assert bot.states[0]["status"] == "over"


def test_start_time_limits_a_programs_first_answer_on_a_server(world):
    bot = alone(world, "cat 3>&1 >/dev/null", "--move-time=10", "--start-time=150").wait(1)
    assert "within 150 ms" in bot.stderr
    assert "needs --exec" in world.run("terrarium-bot", "--start-time=9", status=2).stderr


@pytest.mark.parametrize("command, cause", [
    ("read -r line; exit 3", "crashed with exit status 3"),
    ("./no-such-bot", "the command was not found"),
    ("yes", "flooded its output"),
])
def test_a_broken_program_gives_up_its_seat(world, command, cause):
    server = world.server()
    ana = Wire(world, server).login("ana").join(side="scorpions")
    bot = world.bot(server, "--exec", command).wait(1)
    assert cause in bot.stderr and "leaving the match" in bot.stderr
    ana.expect_room(lambda room: room.players[0].stand_in)


def test_heartbeats_go_on_while_it_thinks_and_ctrl_c_ends_it(world):
    server = world.server(heartbeat_ms=250)
    ana = Wire(world, server).login("ana").join(side="scorpions")
    bot = world.bot(server, "--move-time", 60000, "--json",
                    "--exec", "read -r line; echo $$ > pid; exec sleep 60")
    ana.expect_phase(PLAYING)
    for _ in range(5):
        ana.expect("ping")
    assert ana.room.players[0].connected and bot.stderr == ""

    pid_file = world.folder / "pid"
    pid = int(wait_until(lambda: pid_file.exists() and pid_file.read_text(), "the program"))
    bot.send_signal(signal.SIGINT)
    bot.wait()
    assert not os.path.exists(f"/proc/{pid}")
