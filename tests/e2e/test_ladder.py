"""terrarium-bot --ladder, and the export of rankings."""

import csv
import io
import itertools
import json
import signal

import pytest

from harness import admin, wait_until
from records import change_database
from screens import lobby

LADDER = ("--ladder", "--preset", "battlesnake", "--json")


def climb(world, server, name, *arguments):
    return world.bot(server, *LADDER, "--name", name, *arguments, user=name)


def pairs_in(bots):
    return {frozenset(player["name"] for player in state["players"])
            for bot in bots for state in bot.states}


def table(world, *words):
    return json.loads(admin(world, "rankings", *words, "json"))


def test_four_bots_all_meet_and_only_they_are_in_the_table(world):
    names = ["ana", "ben", "cy", "=1+1"]
    server = world.server()
    bots = [climb(world, server, name, "--strategy", "random") for name in names]
    wanted = set(map(frozenset, itertools.combinations(names, 2)))
    wait_until(lambda: wanted <= pairs_in(bots), lambda: pairs_in(bots))
    for bot in bots:
        bot.send_signal(signal.SIGTERM)
        bot.wait()
    wait_until(lambda: "ladder" not in admin(world, "rooms"), "the last matches")

    rows = table(world, "ladder/battlesnake")
    assert sorted(row["name"] for row in rows) == sorted(names)
    assert [row["rank"] for row in rows] == [1, 2, 3, 4]
    assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
    assert table(world) == table(world, "Ladder") == rows and table(world, "snake", "ratings") == []
    sheet = list(csv.DictReader(io.StringIO(admin(world, "rankings"))))
    assert [(row["name"], int(row["rating"]), row["score"]) for row in sheet] == [
        (row["name"].replace("=", "'="), row["rating"], "") for row in rows]

    terminal = lobby(world, server, user="dee")
    terminal.press("g")
    terminal.wait_for("[Hunt")
    terminal.press("Left")
    assert "[Ladder battlesnake]" in terminal.wait_for("ben (bot)")


def test_bots_outlast_a_stop_and_a_crash_of_the_server(world):
    server = world.server()
    bots = [climb(world, server, name, "--strategy", "random") for name in ["ana", "ben"]]
    for end in (lambda: server.stop(), lambda: server.kill(), lambda: None):
        before = sum(row["played"] for row in table(world))
        wait_until(lambda: sum(row["played"] for row in table(world)) > before + 2,
                   lambda: [bot.describe() for bot in bots])
        end()
        server = server if server.running else world.server(port=server.port)
    assert {row["name"] for row in table(world)} == {"ana", "ben"}


def test_a_bot_whose_time_is_up_plays_its_match_out(world):
    program = world.write("slow.py", """import json, sys, time
for line in sys.stdin:
    state = json.loads(line)
    if state["turn"] == 0:
        print("a match begins", file=sys.stderr, flush=True)
    time.sleep(0.3)
    print(state["legal"][0], flush=True)
""")
    server = world.server()
    climb(world, server, "ben", "--strategy", "greedy")

    def cut_off_in_a_match():  # On a loaded machine, the time can be up before a match begins.
        bot = climb(world, server, "ana", "--exec", f"python3 {program}", "--seconds", 2).wait()
        return "a match begins" in bot.stderr and bot

    ana = wait_until(cut_off_in_a_match, "a match")
    assert len(ana.states) >= ana.stderr.count("a match begins")


def test_a_program_is_restarted_after_each_crash(world):
    server = world.server()
    climb(world, server, "ana", "--strategy", "greedy")
    bot = climb(world, server, "ben", "--games", 3, "--exec", "read -r s; echo up; exit 3").wait()
    assert len(bot.states) == 3
    assert bot.stderr.count("crashed with exit status 3; restarting it") >= 3


def test_a_bot_that_was_killed_in_another_room_finishes_there_and_then_climbs(world):
    server = world.server()
    killed = world.bot(server, "--name", "ana", "--room", "den", "--preset", "battlesnake",
                       "--set=players=1", "--set=bot_time=10000",
                       "--exec", "read -r s; echo asked >&2; sleep 60", user="ana")
    wait_until(lambda: "asked" in killed.stderr, killed.describe)
    killed.kill()
    wait_until(lambda: "ana (away)" in admin(world, "rooms"), lambda: admin(world, "rooms"))
    climb(world, server, "ben", "--strategy", "random")
    bot = climb(world, server, "ana", "--strategy", "random", "--games", 2).wait()
    assert [len(state["players"]) for state in bot.states] == [1, 2]


def test_a_program_that_never_answers_ends_the_run(world):
    server = world.server()
    climb(world, server, "ana", "--strategy", "greedy")
    assert "leaving the match" in climb(world, server, "ben", "--exec", "exit 3").wait(1).stderr


def test_breakdowns_without_an_answer_add_up_over_short_matches(world):
    server = world.server()
    turns_back = "while read -r s; do echo left; read -r s; echo right; done"
    climb(world, server, "ana", "--exec", turns_back)
    broken = climb(world, server, "ben", "--exec", "exit 3").wait(1)
    assert broken.states and broken.stderr.count("crashed with exit status 3") == 4


@pytest.mark.parametrize("arguments, problem", [
    (["--room", "den"], "--ladder and --room cannot be used together"),
    (["--game", "life"], "there is no ladder 'life'; choose from snake, battlesnake, hunt"),
])
def test_a_ladder_that_cannot_be_is_refused(world, arguments, problem):
    assert problem in world.bot(world.server(), "--ladder", *arguments).wait(2).stderr


def test_a_server_without_ladders_says_so(world, released):
    assert "takes no request" in world.bot(world.server(programs=released), *LADDER).wait(2).stderr


def test_every_kind_of_table_is_exported(one_day, world):
    server = world.server()
    # A lost hunt sets no record. The bot loses up to one board in five and plays a board the same
    # way every time, so each attempt changes the secret that the day's seed is made from.
    for attempt in range(20):
        change_database(world, "UPDATE daily_secret SET secret = randomblob(32)")
        world.bot(server, "--name", f"b{attempt}", "--set", "daily=on", "--strategy=herder").wait()
        world.bot(server, "--name", f"b{attempt}", "--room", "den", "--bots", "herder",
                  "--strategy=herder").wait()
        if table(world, "daily") and table(world, "hunt/fewest_turns"):
            break
    day, = table(world, "daily")[:1]
    assert day["turns"] > 0 and table(world, day["table"])[0] == day
    assert table(world, "streaks")[0]["longest_streak"] >= 1
    assert "the nearest is 'ratings'" in admin(world, "rankings", "snake", "rating", status=1)
