"""Snake on real terminals, through the benchmark's delaying proxy.

tests/unit/rooms/test_netcode.c has the cases that depend on time.
"""

import re
import signal

import pytest

from harness import BIN, Process, Server, wait_until
from screens import QUIET
from terminal import Terminal

STALLED = "The connection has stalled"


class Proxy(Process):
    wait_until_listening = Server.wait_until_listening


def far_away(world, server, round_trip_ms):
    return world.start(BIN.parent / "tests" / "delay_proxy", server.port, round_trip_ms, 0,
                       kind=Proxy).wait_until_listening()


def test_each_delay_is_shown_and_a_long_one_calls_the_ranking_off(world):
    server = world.server("--game", "snake", countdown_ms=1000)
    ben = Terminal(world, "terrarium", "join", far_away(world, server, 300).address, user="ben")
    ben.wait_for(re.compile(r"ben \d{3,} ms"))
    ana = Terminal(world, "terrarium", "join", server.address, size=(140, 40))
    ana.wait_for(re.compile(r"ben \d{3,} ms  ana \d+ ms"))
    ana.wait_for("this match is not ranked: ben's")


def test_a_far_player_steers(world):
    server = world.server("--game", "snake", "--set=players=1", *QUIET)
    truth = world.bot(server, "--watch", "--trace", user="referee")
    ana = Terminal(world, "terrarium", "join", far_away(world, server, 200).address)
    ana.wait_for(re.compile("1▸|◂1"))

    def has_turned():
        ana.press("Down")  # A loaded machine can stall the link, and then a key is dropped.
        return truth.states and truth.states[-1]["snakes"][0]["heading"] == "down"

    wait_until(has_turned, "the turn")


def test_a_stall_is_shown_and_a_stand_in_steers_until_it_ends(world):
    server = world.server("--game", "snake", *QUIET)
    proxy = far_away(world, server, 20)
    ana = Terminal(world, "terrarium", "join", proxy.address)
    ana.wait_for(re.compile(r"ana \d+ ms"))
    ben = Terminal(world, "terrarium", "join", server.address, user="ben")
    ana.wait_for("steer")
    proxy.send_signal(signal.SIGSTOP)
    try:
        assert "A bot steers for you" in ana.wait_for(STALLED)
        ben.wait_for("ana (bot for now)")
    finally:
        proxy.send_signal(signal.SIGCONT)
    ana.wait_until_gone(STALLED)
    ben.wait_until_gone("ana (bot for now)")


@pytest.mark.parametrize("old", ["client", "server"])
def test_snake_is_steered_across_releases(world, released, old):
    server = world.server("--game", "snake", "--set=players=1", *QUIET,
                          programs=released if old == "server" else BIN)
    proxy = far_away(world, server, 80)
    ana = Terminal(world, (released if old == "client" else BIN) / "terrarium", "join",
                   proxy.address)
    ana.wait_for(re.compile("1▸|◂1"))
    ana.press("Down")
    assert " ms" not in ana.wait_for("1▾")
    if old == "server":
        proxy.send_signal(signal.SIGSTOP)
        try:
            assert "A bot" not in ana.wait_for(STALLED)
        finally:
            proxy.send_signal(signal.SIGCONT)
