"""The daily hunt in the real programs. tests/unit/rooms/test_daily.c has its rules."""

import re
import signal
import time

import pytest

from harness import EXAMPLE_BOT, wait_until
from records import Player, change_database, query, verify
from screens import choose, lobby, open_entry
from terminal import Terminal

pytestmark = pytest.mark.usefixtures("one_day")


def test_the_lobby_gives_one_attempt_and_then_practice(world):
    terminal = lobby(world, world.server())
    terminal.press("n")
    open_entry(terminal, "Daily hunt")
    date = time.strftime("%Y-%m-%d", time.gmtime())
    terminal.wait_for(re.compile(rf"daily {date} . turn 1 +ranked"))
    terminal.press("r", "y")
    terminal.wait_for(re.compile(rf"daily {date} . turn 1 *\n"))
    terminal.wait_for("z undo")


def test_no_second_server_lets_a_player_practise_beside_their_attempt(world):
    first, second = world.server(), world.server()
    Terminal(world, "terrarium", "join", first.address, "--set", "daily=on").wait_for("ranked")
    wait_until(lambda: query(world, "SELECT * FROM daily_attempts"), "the attempt to be stored")
    terminal = Terminal(world, "terrarium", "join", second.address, "--set", "daily=on")
    terminal.wait_for("still open on another")


def test_the_rankings_have_today_s_table_and_yesterday_s_seed(world):
    terminal = lobby(world, world.server())
    terminal.press("g")
    terminal.wait_for("Hunt today")
    terminal.press("Right", "Right", "Right")
    assert "seed" not in terminal.wait_for("One attempt each")
    terminal.press("Right")
    terminal.wait_for(re.compile(r"Its seed was \d+"))


def test_a_program_has_an_attempt_whose_replay_opens_the_next_day_and_is_taken_over(world):
    server = world.server()
    bot = world.bot(server, "--set", "daily=on", "--trace", "--exec", EXAMPLE_BOT)
    wait_until(lambda: re.search(r'"turn": ?2,', bot.stdout), "both sides' moves")
    if bot.running:
        bot.send_signal(signal.SIGINT)  # The seed is random, and a few hunts never end.
    ben = Player(world, server, "ben")
    [replay] = wait_until(ben.replays, "the replay")
    assert "opens at 00:00 UTC" in ben.refusal("get_replay", replay.id, 0).text
    change_database(world, "UPDATE replays SET day = day - 1")
    verify(world, ben.fetch(replay))

    terminal = Terminal(world, "terrarium", "replay", "verified.replay")
    terminal.wait_for("speed")
    terminal.press("Left", "Home", "o")
    choose(terminal, "Every side")
    terminal.press("Enter")
    assert "daily 2" not in terminal.wait_for("Your move")


def test_a_released_client_plays_the_daily_hunt(world, released):
    terminal = Terminal(world, released / "terrarium", "join", world.server().address,
                        "--set", "daily=on")
    assert "ranked" in terminal.wait_for("Your move")
