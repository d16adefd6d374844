"""Finding out why a bot lost: the final state, its stderr, its recorded answers and its time."""

import time

import pytest

from harness import json_lines, wait_until
from mock_server import Proxy
from screens import paused_replay
from simulator import sim
from terminal import Terminal

WALLED = ("--preset", "battlesnake", "--set", "players=1")
LOGGER = 'while read -r state; do printf "%s\\n" "$state" >> seen; echo up; done; echo >> ended'
NOTES = ("n=0; while read -r state; do n=$((n + 1)); printf 'note %d\\n\\033[2Jmore' $n >&2; "
         "[ $n = 3 ] && exit 7; echo left; done")


def results_seen(world):
    return [state for state in json_lines((world.folder / "seen").read_text()) if state["result"]]


@pytest.mark.parametrize("flags, count", [([], 0), (["--final-state"], 1)])
def test_the_last_state_is_sent_only_with_the_flag(world, flags, count):
    run = sim(world, "snake", *WALLED, "--json", "--bot", f"exec:{LOGGER}", *flags)
    assert results_seen(world) == [run.states[0] | {"you": 0, "legal": []}] * count
    assert run.stderr == ""


def test_a_program_has_time_to_save_and_then_gets_sigterm_and_sigkill(world):
    world.write("slow.sh", """
        trap 'sleep 0.3; echo term >> saved' TERM
        while read -r state; do echo up; done
        sleep 0.4; echo eof >> saved
        while :; do sleep 1; done""")
    sim(world, "snake", *WALLED, "--final-state", "--start-time", 2000,
        "--bot", "exec:sh slow.sh; true")
    assert (world.folder / "saved").read_text() == "eof\nterm\n"


@pytest.mark.parametrize("command, copies", [
    (LOGGER, 1),
    (LOGGER.replace("echo up", "case $state in *outcome*) break;; esac; echo up"), 3),
], ids=["answers it", "exits"])
def test_on_a_server_each_result_is_sent_whatever_the_program_does_with_it(world, command, copies):
    bot = world.bot(world.server(), "--room", "den", *WALLED, "--set", "bot_time=10000", "--json",
                    "--exec", command, "--final-state", "--games", 3).wait()
    assert [state["result"] for state in results_seen(world)] == [
        state["result"] for state in bot.states]
    assert len(bot.states) == 3 and bot.stderr == ""
    assert (world.folder / "ended").read_text() == "\n" * copies


def test_each_line_of_stderr_is_labelled_and_made_safe(world):
    chatty = "exec:while read -r s; do printf 'a\\tb\\r\\n\\033c' >&2; echo up; done"
    run = sim(world, "snake", "--turns", 1, "--bot", f"ana={chatty}", "--bot", f"ben={chatty}")
    assert run.stderr == "[ana] a b\n[ana] ?c\n[ben] a b\n[ben] ?c\n"
    bot = world.bot(world.server(), "--room", "den", *WALLED, "--name", "cy", "--json",
                    "--exec", "read -r state; echo oops >&2; exit 1").wait(1)
    assert bot.stderr.startswith("[cy] oops\n")


def test_a_flood_on_stderr_holds_nothing_up_and_spoils_no_replay(world):
    flood = "while read -r s; do head -c 300000 /dev/zero | tr '\\0' x >&2; echo up; done"
    run = sim(world, "snake", "--turns", 6, "--record", "a", "--move-time", 10000,
              "--bot", f"me=exec:{flood}", "--bot", "greedy")
    assert run.stderr.replace("[me] ", "").replace("\n", "") == "x" * 600000
    assert (world.folder / "a").stat().st_size < 20000
    sim(world, "verify", "a")


def test_the_viewer_shows_each_answer_at_its_step(world):
    sim(world, "snake", "--record", "a", "--bot", f"ana=exec:{NOTES}", "--bot", "greedy")
    terminal = paused_replay(world, "a")
    assert "note 1" in terminal.wait_for("ana left in ")
    terminal.press("Right")
    assert "note 1" not in terminal.wait_for("note 2")
    terminal.press("End")
    assert "note 3" in terminal.wait_for("on turn 6 · crashed with exit status 7")
    terminal.press("Home", "b")
    assert "?[2Jmore" in terminal.wait_for("↑↓ scroll")
    terminal.press("b")
    terminal.wait_until_gone("ana left")


def test_a_release_plays_a_replay_with_answers(world, released):
    sim(world, "hunt", "--turns", 3, "--record", "a",
        "--bot", "exec:while read -r s; do echo hm >&2; echo up; done")
    Terminal(world, released / "terrarium", "replay", "a").wait_for("ended")


def test_a_slow_program_is_told_that_its_answers_are_dropped_and_how_long_it_has(world):
    slow = "while read -r state; do sleep 0.2; echo up; done"
    alone = ("--game", "snake", "--set=players=1", "--set=bricks=0", "--exec", slow, "--json")
    server = world.server()
    hurried = world.bot(server, "--room", "a", *alone, "--set=seconds=3")
    awaited = world.bot(server, "--room", "b", *alone, "--set=seconds=1", "--set=bot_time=10000")
    hunter = world.bot(server, "--room", "c", "--preset", "safari", "--set=delay=50",
                       "--set=seconds=3", "--exec", slow)
    assert "came too late and was dropped" in hurried.wait().stderr
    assert "and has 120 ms; a room made with --set bot_time=MS waits" in hurried.stderr
    assert "answers were dropped" in hurried.stderr.splitlines()[-1]
    assert awaited.wait().stderr == "" and awaited.states[0]["snakes"][0]["heading"] == "up"
    assert "and has 50 ms" in hunter.wait().stderr


def test_an_answer_that_the_network_makes_late_is_reported_too(world):
    class SlowUplink(bytearray):
        def __iadd__(self, data):
            time.sleep(0.3)
            return self

    proxy = Proxy(world, world.server())
    proxy.from_client = SlowUplink()
    bot = world.bot(proxy, "--room", "den", "--game", "snake", "--set=players=1", "--set=bricks=0",
                    "--set=bot_time=200", "--exec", "while read -r state; do echo up; done")
    wait_until(lambda: "and has 200 ms less the network's delay" in bot.stderr, bot.describe)
