"""Bots in other languages, well and badly behaved, and tournaments between them."""

import os
import re
import select
import shutil
import signal

import pytest

from harness import EXAMPLE_BOT, PATIENCE, ROOT, json_lines
from simulator import SMALL, rows, sim

ALONE = ("snake", "--set", "players=1", "--set", "bricks=0", "--set", "specials=off")
PYTHON_BOT = f"exec:{EXAMPLE_BOT}"


def each_line(action):
    return f"exec:while read -r state; do {action}; done"


def headings(run):
    return {state["snakes"][0]["heading"] for state in run.states if state["turn"] >= 3}


def test_a_program_gets_each_decision_and_keeps_its_stderr(world):
    run = sim(world, *ALONE, "--turns", 9, "--trace", "--bot",
              "me=" + each_line('printf "%s\\n" "$state" >&2; printf " UP \\r\\n\\n"'))
    assert all(line.startswith("[me] ") for line in run.stderr.splitlines())
    asked = json_lines(run.stderr.replace("[me] ", ""))
    assert [(state["turn"], state["you"]) for state in asked] == [(0, 0), (3, 0), (6, 0)]
    assert asked[1]["legal"] == ["up", "right", "left"]
    assert headings(run) == {"up"}


def test_a_state_larger_than_a_pipe_arrives_whole(world):
    bot = "exec:python3 -c 'import json; print(json.loads(input())[\"legal\"][0])'"
    run = sim(world, *ALONE, "--set=width=200", "--set=height=200", "--set=bricks=2000",
              "--turns=1", "--json", "--bot", bot)
    assert len(run.stdout) > 65536 and run.stderr == ""


def test_a_broken_program_forfeits_with_its_cause(world):
    causes = {
        "no-such-bot": "cannot start: the command was not found",
        "exit 3": "crashed with exit status 3",
        "sleep 99 & exit 4": "crashed with exit status 4",
        "kill -s KILL $$": "signal 9",
        "read -r state; echo up": "exited before the match was over",
        "exec >&-; sleep 99": "closed its output",
        "sleep 99": "did not read its input",
        "while sleep 0.2; do echo up; done": "did not read its input",
        "sed s/.*/up/": "forgot to flush",
        "read -r state; echo up; cat >/dev/null": "it hangs",
        "read -r state; printf up; sleep 99": "needs a line break",
        "yes up": "flooded",
        "cat /dev/zero": "flooded",
        "while read -r state; do printf 'north\\033[2J\\n'; done": "answered 'north?[2J'",
    }
    runs = {command: world.start("terrarium-sim", "snake", "--json", "--move-time=500",
                                 "--start-time=2500", "--bot", f"exec:{command}", "--bot=greedy")
            for command in causes}
    for command, run in runs.items():
        result = run.wait().states[0]["result"]
        assert causes[command] in run.stderr and causes[command] in result["reason"], command
        assert (result["outcome"], result["winner"]) == ("won", 1), command


def test_a_late_answer_never_counts_for_the_next_move(world):
    # Its second answer waits until the trace shows that the match has gone on without it.
    bot = ("exec:read -r state; echo up; read -r state;"
           "until grep -q '\"turn\":5' 0-terrarium-sim/stdout; do sleep 0.02; done; echo left;"
           "while read -r state; do echo up; done")
    run = sim(world, *ALONE, "--turns", 18, "--trace", "--move-time", 400, "--csv", "a.csv",
              "--bot", bot)
    assert "turn 3" in run.stderr and "no answer within 400 ms" in run.stderr
    assert headings(run) == {"up"} and run.states[-1]["result"]["outcome"] == "stopped"
    assert int(rows(world, "a.csv")[0]["timeouts_0"]) >= 1


def test_a_program_that_keeps_timing_out_forfeits(world):
    run = sim(world, *ALONE, "--json", "--move-time", 5, "--bot",
              "exec:read -r state; echo up; sleep 99")
    assert "timed out 10 times" in run.states[0]["result"]["reason"]


def test_a_program_that_times_out_a_little_in_every_game_is_withdrawn(world):
    run = sim(world, *ALONE, "--turns", 18, "--games", 20, "--move-time", 1, "--csv", "a.csv",
              "--bot", "exec:read -r state; echo up; exec cat 3>&1 >/dev/null")
    assert "timed out 30 times in 6 games, so it is withdrawn" in run.stderr
    assert [int(row["timeouts_0"]) for row in rows(world, "a.csv")] == [5] * 6 + [0] * 14


def test_a_second_direction_in_a_write_of_its_own_is_not_the_next_answer(world):
    world.write("twice.py", """if True:
        import os, sys, time
        input()
        os.write(1, b"up\\nleft\\n")
        for state in sys.stdin:
            os.write(1, b"up\\n")
            time.sleep(0.001)
            os.write(1, b"left\\n")""")
    run = sim(world, *ALONE, "--set", "fruit=1", "--turns", 120, "--trace",
              "--bot", "exec:python3 twice.py")
    assert headings(run) == {"up"}


@pytest.mark.parametrize("printed", ["thinking\\nup", "up\\nleft"])
def test_extra_lines_are_reported_once_and_never_played(world, printed):
    run = sim(world, *ALONE, "--turns", 12, "--trace", "--bot",
              each_line(f"printf '{printed}\\n'"))
    assert headings(run) == {"up"} and run.stderr.count("extra line") == 1


def test_an_illegal_move_is_replaced_by_the_first_legal_one(world):
    world.write("map.txt", "S....\n.....\n....w\n")
    run = sim(world, "hunt", "--set", "map=map.txt", "--turns", 1, "--json", "--bot",
              each_line("echo up"))
    assert "illegal move, up; the legal ones were right down" in run.stderr
    snake = next(each for each in run.states[0]["entities"] if each["kind"] == "snake")
    assert (snake["x"], snake["y"]) == (1, 0)


@pytest.mark.parametrize("ending", [None, signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_simulator(world, ending):
    # Every descendant inherits this pipe, so it ends only when the last of them has.
    reader, writer = os.pipe()
    bot = "exec:trap '' INT TERM HUP; sleep 99 & echo started >&2; read -r state; "
    run = world.start("terrarium-sim", *ALONE, "--turns=1", "--start-time=99000", "--bot",
                      bot + ("wait" if ending else "echo up; wait"), pass_fds=[writer])
    os.close(writer)
    run.wait_for_output("started")
    if ending:
        run.send_signal(ending)
    run.wait({None: 0, signal.SIGINT: 1, signal.SIGKILL: -signal.SIGKILL}[ending])
    assert select.select([reader], [], [], PATIENCE)[0]
    os.close(reader)


def test_the_python_example_wins_a_hunt_and_beats_random_at_snake(world):
    hunt = sim(world, "hunt", "--json", "--bot", PYTHON_BOT)
    assert hunt.states[0]["result"]["outcome"] == "won"
    snake = sim(world, "snake", "--games", 2, "--json", "--bot", PYTHON_BOT, "--bot", "random")
    assert [state["result"]["winner"] for state in snake.states] == [0, 0]
    assert hunt.stderr == snake.stderr == ""


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", ["hunt", "snake"])
def test_the_javascript_example_plays_like_the_python_one(world, game):
    python, javascript = (
        sim(world, game, "--turns", 300, "--json", "--bot", f"me={bot}", "--bot", "greedy").states
        for bot in (PYTHON_BOT, f"exec:'{shutil.which('node')}' '{ROOT}/examples/bot.js'"))
    assert python == javascript


def test_the_first_bot_in_the_manual_plays_both_games(world):
    manual = (ROOT / "docs" / "bots.md").read_text()
    world.write("mybot.py", re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    for game in ("hunt", "snake"):
        run = sim(world, game, "--turns", 9, "--bot", "exec:python3 mybot.py", "--bot", "greedy")
        assert "mybot" in run.stdout and run.stderr == ""


def test_a_tournament_plays_every_pair_in_both_seats_on_the_same_seeds(world):
    run = sim(world, "snake", *SMALL, "--tournament", "--games", 3, "--turns", 600,
              "--bot", "random", "--bot", "greedy", "--bot", "@twin=random", "--csv", "ranks.csv",
              "--losses", "Random", "--json")
    pairs = [tuple(player["name"] for player in state["players"]) for state in run.states]
    assert len(pairs) == 18 and len(set(pairs)) == 6 and pairs[:6] == pairs[12:]

    winners = [None if (seat := state["result"]["winner"]) is None else pair[seat]
               for pair, state in zip(pairs, run.states)]
    table = {row["bot"]: row for row in rows(world, "ranks.csv")}
    assert list(table) == ["greedy", "random", "'@twin"]
    assert [row["rank"] for row in table.values()] == ["1", "2", "2"]
    assert int(table["random"]["won"]) == winners.count("random")

    losses = {f"{a}-vs-{b}-{1 + i // 6}.replay" for i, (a, b) in enumerate(pairs)
              if "random" in (a, b) and winners[i] not in (None, "random")}
    assert {path.name for path in (world.folder / "losses").iterdir()} == losses
    sim(world, "verify", f"losses/{min(losses)}")


def test_a_tournament_of_hunt_scores_each_bot_with_wilson_intervals(world):
    run = sim(world, "hunt", "--tournament", "--turns", 60, "--bot", "random", "--bot", "greedy",
              "--set", "map=first", "--bot", "exec:false", "--csv", "ranks.csv")
    best, _, worst = rows(world, "ranks.csv")
    alone = sim(world, "hunt", "--games", 10, "--turns", 60, "--set", "map=first", "--json").states
    wins = sum(state["result"]["outcome"] == "won" for state in alone)
    assert (best["bot"], int(best["won"])) == ("greedy", wins)
    assert (worst["win_percent"], worst["low"], worst["high"]) == ("0.00", "0.00", "27.75")
    assert re.search(r"3 false +0\.0 +0\.0-27\.8 +0 +10 ", run.stdout)


def test_broken_bots_cost_only_their_own_games_on_any_number_of_threads(world):
    for student in ("ana", "ben"):
        (world.folder / student).mkdir()
    world.write("ana/bot.sh", "exit 1")
    world.write("ben/bot.sh", "sleep 99")
    world.write("class.txt", "\ufeff# Class\r\nexec:sh ana/bot.sh\r\n\r\nexec:sh ben/bot.sh\r\n")
    arguments = ("snake", *SMALL, "--tournament", "--games", 5, "--turns", 300, "--bot", "greedy",
                 "--bot", "random")
    sim(world, *arguments, "--csv", "clean.csv")
    runs = [world.start("terrarium-sim", *arguments, "--bots", "class.txt", "--start-time", 700,
                        "--move-time", 700, "--threads", threads, "--csv", f"{threads}.csv")
            for threads in (2, 6)]
    assert runs[0].wait().stdout == runs[1].wait().stdout
    assert runs[0].stderr.count("is withdrawn") == 2

    table = {row["bot"]: row for row in rows(world, "2.csv")}
    assert table["ana"]["forfeits"] == table["ben"]["forfeits"] == "30"
    assert table["ben"]["timeouts"] == table["ana"]["faults"] == "3"
    for clean in rows(world, "clean.csv"):
        assert int(table[clean["bot"]]["won"]) == int(clean["won"]) + 20


@pytest.mark.parametrize("commands, names", [
    (["python3 ana.py", "node class/ben.js", "./cy"], ["ana", "ben", "cy"]),
    (["python3 class/ana/bot.py", "node class/ben/bot.js"], ["ana", "ben"]),
    (["./bot --depth 3", "./bot --depth 4"], ["bot-3", "bot-4"]),
    (["python3 -u bot.py", "python3 -u bot.py"], ["bot", "bot-2"]),
    (["cd ana && ./run", "cd ben && ./run"], ["ana", "ben"]),
])
def test_programs_are_named_by_what_tells_them_apart(world, commands, names):
    run = sim(world, "snake", "--turns", 0, "--json", *(f"--bot=exec:{each}" for each in commands))
    assert [player["name"] for player in run.states[0]["players"]] == names


def test_the_example_keeps_off_a_wall_and_takes_a_final_state(world):
    run = world.run("terrarium-sim", "snake", "--preset", "battlesnake", "--bot", PYTHON_BOT,
                    "--bot", "random", "--games", 6, "--seed", 1, "--final-state", "--json")
    assert "Traceback" not in run.stderr
    assert sum(state["result"]["winner"] is not None and
               state["players"][state["result"]["winner"]]["name"] != "random"
               for state in run.states) == 6
