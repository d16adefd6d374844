"""An earlier release's client and bot play on today's server, and today's on the release's."""

import re
from collections import namedtuple

import pytest

from harness import BIN, wait_until
from screens import QUICK_WIN, answer, map_option
from terminal import Terminal

Sides = namedtuple("Sides", "server client")


@pytest.fixture(params=["old client", "old server"])
def sides(request, released):
    """The folders from which the server and the clients are run."""
    return Sides(BIN, released) if request.param == "old client" else Sides(released, BIN)


@pytest.fixture(params=["plain", "tls"])
def transport(request):
    return ["--tls"] if request.param == "tls" else []


def serve(world, sides, transport, *arguments, **options):
    """With TLS, the server refuses plain connections, so a client cannot pass without it."""
    return world.server(*arguments, programs=sides.server,
                        trust_loopback="off" if transport else "on", **options)


def boards(states):
    """Hunt's `fed` is left out, since version 1.0 does not have it."""
    def released_fields(entity):
        return {name: value for name, value in entity.items() if name != "fed"}

    return [(state["turn"], list(map(released_fields, state["entities"])), state["result"])
            for state in states if state["status"] != "waiting"]


def test_an_old_bot_and_a_new_one_play_the_hunt_that_the_seed_gave(world, released, sides,
                                                                   transport):
    password = {"TERRARIUM_PASSWORD": "open sesame"}
    server = serve(world, sides, transport, env=password)
    room = ["--room", "den", "--room-password", "knock", "--trace", *transport]
    first = world.bot(server, *room, "--seed", 7, programs=sides.client, env=password)
    wait_until(lambda: first.states, first.describe)
    second = world.bot(server, *room, programs=sides.server, env=password, user="ben")
    simulated = world.run(released / "terrarium-sim", "hunt", "--seed", 7, "--trace").states
    assert boards(first.wait().states) == boards(second.wait().states) == boards(simulated)


def test_a_bot_plays_snake_against_the_servers_bot(world, sides, transport):
    bot = world.bot(serve(world, sides, transport), "--room", "duel", "--game", "snake",
                    "--set", "wrap=off", "--set", "width=8", "--set", "height=8", "--seed", 1,
                    "--set", "bricks=0", "--strategy", "random", "--bots", "random", "--json",
                    *transport, programs=sides.client)
    [state] = bot.wait().states
    assert state["status"] == "over" and state["turn"] > 0 and len(state["snakes"]) == 2


def test_a_bot_watches_the_life_that_the_seed_gave(world, released, sides, transport):
    doomed = ["--seed", 3, "--set", "plant_energy=0", "--set", "delay=10"]
    bot = world.bot(serve(world, sides, transport), "--room", "world", "--game", "life", *doomed,
                    "--watch", "--json", *transport, programs=sides.client)
    simulated = world.run(released / "terrarium-sim", "life", *doomed, "--json")
    assert boards(bot.wait().states) == boards(simulated.states)


def test_an_old_terminal_and_a_new_one_chat_win_and_read_the_records(world, sides, transport):
    server = serve(world, sides, transport, "--set", map_option(world, QUICK_WIN))
    ana = Terminal(world, sides.client / "terrarium", "lobby", server.address, *transport)
    ana.wait_for("▸ main")
    ana.press("Enter")
    ana.wait_for("Waiting for 1 more player")
    ben = Terminal(world, sides.server / "terrarium", "join", server.address, *transport,
                   user="ben")
    ana.wait_for("Your move")
    ana.type("tgrüß dich\n")
    ben.wait_for("ana: grüß dich")
    ana.press("v")
    answer(ana, "under the name", "half way")
    ana.wait_for("Saved")
    ana.press("Right")
    ben.wait_for("Your move")
    ben.press("Right")
    ben.wait_for("You win")
    ana.wait_for("You win")

    reader = Terminal(world, sides.client / "terrarium", "lobby", server.address, *transport)
    reader.wait_for("▸ main")
    reader.press("g")
    reader.wait_for("Hunt fewest turns")
    reader.press("q", "r")
    reader.wait_for("no prey is left")
    reader.press("Enter")
    reader.wait_for("The players win")


@pytest.mark.parametrize("game, sign_of_play", [("snake", r"1: ana"), ("life", r"era [1-9]")])
def test_a_terminal_shows_a_real_time_game(world, sides, game, sign_of_play):
    server = world.server("--game", game, programs=sides.server)
    terminal = Terminal(world, sides.client / "terrarium", "join", server.address)
    terminal.wait_for(re.compile(sign_of_play))
