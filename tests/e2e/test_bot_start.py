"""How bots start and stop: a program's start-up time, the levels, and signals."""

import signal

import pytest

from harness import wait_until
from simulator import FIRST_LEGAL, rows, sim
from terminal import Terminal
from wire import PAUSED, PLAYING, Wire

# It stays silent for ten times its time for a move after "loading", and then answers only once.
LOADER = """
read -r line; echo loading; sleep 0.5
echo "$line" | sh first.sh seen
exec cat 3>&1 >/dev/null
"""


def loader(world):
    world.write("first.sh", FIRST_LEGAL)
    return f"sh {world.write('loader.sh', LOADER)}"


def test_a_program_that_prints_before_its_first_answer_keeps_its_start_up_time(world):
    run = sim(world, "snake", "--turns=1", "--move-time=50", "--start-time=60000", "--csv=a.csv",
              "--bot", f"exec:{loader(world)}", "--bot=easy")
    assert "printed an extra line, 'loading'" in run.stderr and "answered" not in run.stderr
    assert [(row["outcome"], row["timeouts_0"]) for row in rows(world, "a.csv")] == [
        ("stopped", "0")]


def test_it_keeps_that_time_on_a_server_too(world):
    bot = world.bot(world.server(), "--room=den", "--bots=greedy", "--seed=5", "--set=starve=2",
                    "--exec", loader(world), "--move-time=50", "--start-time=60000").wait()
    assert "printed an extra line, 'loading'" in bot.stderr and "answered" not in bot.stderr


def test_a_level_names_the_bots_own_strategy_and_the_servers(world):
    game = ["hunt", "--seed", 5, "--set", "starve=2", "--json"]
    online = world.bot(world.server(), "--room=den", "--strategy=Hard", "--bots=easy", "--game",
                       *game).wait().states[0]
    offline = sim(world, *game, "--bot=expert", "--bot=random").states[0]
    assert online["players"][0]["name"] == "hard" and online["players"][1]["name"] == "cpu-easy"
    assert online | {"players": None} == offline | {"players": None}


def waiting_for_ana(world, **options):
    server = world.server()
    ana = Wire(world, server).login("ana").join(side="snakes")
    bot = world.bot(server, "--trace", **options)
    ana.expect_phase(PLAYING)
    wait_until(lambda: bot.states, "a state")
    return server, ana, bot


def test_a_hang_up_makes_the_bot_leave_its_seat(world):
    _, ana, bot = waiting_for_ana(world)
    bot.send_signal(signal.SIGHUP)
    bot.wait()
    ana.expect_room(lambda room: room.players[1].stand_in)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_the_bot_inherits_ignored_stays_ignored(world, number):
    _, ana, bot = waiting_for_ana(world, preexec_fn=lambda: signal.signal(number, signal.SIG_IGN))
    bot.send_signal(number)
    for paused in (True, False):
        ana.send("pause", paused)
        wait_until(lambda: (bot.states[-1]["status"] == "paused") == paused, bot.describe)
    assert bot.running


def test_a_map_that_the_game_refuses_is_named(world):
    world.write("empty.txt", "S..\n...\n")
    online = world.bot(world.server(), "--room=den", "--set=map=empty.txt").wait(2)
    for run in (online, sim(world, "hunt", "--set=map=empty.txt", status=2)):
        assert run.stderr.count("empty.txt: ") == 1 and "no prey" in run.stderr


def test_a_program_that_loads_for_too_long_is_told_so(world):
    run = sim(world, "snake", "--turns=1", "--move-time=10", "--start-time=2500", "--bot=easy",
              "--bot=exec:read -r line; echo loading; sleep 99")
    assert "'loading', which is not up, down, left or right, and its start-up time" in run.stderr


def gated(world, then="exec sh first.sh seen"):
    """A program that goes on loading until the test writes the file `go`."""
    world.write("first.sh", FIRST_LEGAL)
    return f"until test -e go; do sleep 0.05; done; {then}"


@pytest.mark.parametrize("then", ["exec sh first.sh seen", "exit 3"])
def test_snake_is_paused_until_a_program_with_a_start_time_answers_or_breaks(world, then):
    server = world.server()
    ana = Wire(world, server).login("ana").join(room="den", game="snake")
    bot = world.bot(server, "--room=den", "--start-time=600000", "--exec", gated(world, then))
    ana.expect_room(lambda room: room.phase == PAUSED and room.paused_by == 1)
    wait_until(lambda: "until the program has started" in bot.stderr, bot.describe)
    world.write("go", "")
    ana.expect_phase(PLAYING)


def test_without_a_start_time_snake_does_not_wait(world):
    bot = world.bot(world.server(), "--room=den", "--game=snake", "--set=players=1", "--trace",
                    "--set=wrap=off", "--set=width=8", "--set=height=8", "--move-time=600000",
                    "--exec", gated(world)).wait()
    assert "paused" not in {state["status"] for state in bot.states}


def test_the_terminal_client_always_waits_for_a_program_to_start(world):
    terminal = Terminal(world, "terrarium", "play", "snake", "--bot", f"exec:{gated(world)}")
    terminal.wait_for("Paused")


def one_move(world, printed, *arguments):
    return sim(world, "snake", "--turns=1", "--csv=a.csv", "--bot=easy", *arguments,
               f"--bot=exec:read -r line; printf '{printed}'; sleep 99")


def test_a_progress_bar_does_not_spoil_the_answer(world):
    run = one_move(world, r"\r1/2\r2/2\rup\r\n", "--start-time=60000")
    assert "printed an extra line, '1/2'" in run.stderr and "answered" not in run.stderr


def test_an_answer_on_the_end_of_another_line_is_explained(world):
    run = one_move(world, r"Loading... up\n", "--move-time=10", "--start-time=2500")
    assert "'Loading... up'" in run.stderr and "needs a line of its own" in run.stderr


def test_the_simulators_flag_for_a_bot_leads_to_the_right_one(world):
    assert "--strategy chooses" in world.run("terrarium-bot", "--bot=hard", status=2).stderr
