"""What an earlier release's programs stored opens whole in today's."""

import os
import re
import signal

import pytest

from harness import BIN, admin, wait_until
from records import FEWEST_TURNS, GAMES, Player, operations, verify, wait_until_stored
from screens import (FAR_APART, answer, choose, client_pid, hunt_board, map_option, open_entry,
                     wait_for_shell, write_settings)
from terminal import Terminal
from wire import NAME, Wire


def test_saves_replays_rankings_names_and_bans_are_all_kept(world, released):
    def contents(ana):
        saves = ana.saves()
        replays = [(replay, ana.fetch(replay)) for replay in ana.replays()]
        bans = admin(world, "bans")
        return saves, replays, ana.table("hunt", FEWEST_TURNS), bans, ana.greeting.server_id

    server = world.server(programs=released)
    ana = Player(world, server)
    sequels = {}
    for game in GAMES:
        ana.start_endless(game).advance(6)
        ana.save(game)
        if game != "snake":  # A snake moves on while it is being saved.
            sequels[game] = operations(ana.advance(4))
        ana.leave()
    world.bot(server, "--room", "bots", "--bots", "greedy", "--games", 5, programs=released).wait()
    world.run(released / "terrarium-server", "--data", world.data, "admin", "ban", "mallory")
    wait_until(lambda: len(ana.replays()) == len(GAMES) + 5, "every replay")
    ana.close()
    server.stop()
    server = world.server(programs=released)
    before = contents(Player(world, server))
    assert all(before)
    server.stop()

    server = world.server()
    ana = Player(world, server)
    assert contents(ana) == before
    stranger = Wire(world, server).try_login("ANA", secret=b"x" * 16, exact=True)
    assert stranger.expect("goodbye").cause == NAME
    saves = {save.game: save for save in ana.saves()}
    for game in GAMES:
        diffs = operations(ana.load(saves[game]).advance(4))
        assert game == "snake" or diffs == sequels[game]
        ana.leave()


def test_the_database_is_not_upgraded_under_a_server_that_is_still_running(world, released):
    old = world.server(programs=released)
    ana = Player(world, old).start("hunt", seats=2)
    new = world.server()
    ben = Player(world, new, "ben")
    ben.expect_notice("an older Terrarium is still running")
    ana.save("mine")
    ana.play_out()
    assert len(ana.replays()) == 1
    old.stop()

    ben.expect_notice("being kept again")
    ana = Player(world, new)
    assert len(ana.saves()) == len(ana.replays()) == 1


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_live_match_in_a_locked_room_survives_the_upgrade(world, released, ending):
    server = world.server(programs=released)
    ana = Player(world, server).start_endless("hunt", room="den", password="knock")
    wait_until_stored(world, ana.advance(10)[-1])
    getattr(server, ending)()

    server = world.server(guess_delay_ms=0)
    Wire(world, server).login("ben").try_join("den", watch=True).expect("refused")
    Wire(world, server).login("cat").join("den", watch=True, password="knock")
    again = Player(world, server, token=ana.welcome.token)
    assert again.welcome.room == "den"
    again.join("den", password="knock")
    assert (again.seats, again.pieces, again.prompted) == (ana.seats, ana.pieces, ana.prompted)
    again.move_any()


def test_the_servers_key_the_clients_pin_and_a_names_secret_still_match(world, released):
    def visit(programs, port):
        server = world.server(programs=programs, port=port)
        bot = world.bot(server, "--tls", "--name", "rob", "--room", "den", "--bots", "greedy",
                        "--json", programs=programs).wait()
        server.stop()
        return server, bot

    server, bot = visit(released, 0)
    assert "pinned" in bot.stderr
    files = {path: path.read_bytes() for path in world.home().glob(".local/share/**/*")
             if path.is_file()}
    assert len(files) == 2
    server, bot = visit(BIN, server.port)
    assert bot.stderr.count("pinned") == 0 and "guest" not in bot.stderr
    assert bot.states[0]["players"][0]["name"] == "rob"
    assert {path: path.read_bytes() for path in files} == files


def test_a_seat_file_gets_the_seat_back(world, released):
    """Only the token in that file can prove that a guest is the one who left."""
    server = world.server("--set", map_option(world, FAR_APART))
    ben = Wire(world, server).login("ben").join(side="scorpions")
    old = Terminal(world, released / "terrarium", "join", server.address, "--guest")
    old.wait_for("Your move")
    wait_until(lambda: list(world.home().glob(".local/state/terrarium/seats/*")), "the seat file")
    os.kill(client_pid(old), signal.SIGKILL)
    ben.expect_room(lambda room: room.players[0].name and not room.players[0].connected)
    Terminal(world, "terrarium", "join", server.address, "--guest").wait_for("Your move")


def test_settings_recent_servers_and_a_local_save_are_used(world, released):
    settings = write_settings(world, "name = Zoë K\ntheme = colour-blind\nright = Hash X\n")
    server = world.server()
    old = Terminal(world, released / "terrarium")
    open_entry(old, "Settings")
    choose(old, "Theme")
    old.press("Right")
    wait_until(lambda: "[keys]" in settings.read_text(), "the release to rewrite its settings")
    old = Terminal(world, released / "terrarium")
    open_entry(old, "Join")
    old.type(f"{server.address}\n")
    old.wait_for("you are Zoë K")
    old = Terminal(world, released / "terrarium", "play", "hunt", "--set",
                   map_option(world, FAR_APART))
    old.wait_for("Your move")
    old.press("Right")
    board = hunt_board(old.wait_for("[C]"))
    old.press("q", "y")
    answer(old, "under the name", "half way")
    wait_for_shell(old)

    new = Terminal(world, "terrarium")
    open_entry(new, "Watch")
    new.wait_for(server.address)
    new = Terminal(world, "terrarium")
    open_entry(new, "Saves")
    new.wait_for("half way")
    new.press("Enter", "Enter")
    screen = new.wait_for("Your move")
    assert hunt_board(screen) == board and "Zoë K" in screen
    new.type("#X")  # The scorpion ends the first turn and begins the second.
    assert hunt_board(new.wait_for(re.compile(r"(?s)turn 2.*\[S\]")))[0][2, 3] == "scorpion"


@pytest.mark.parametrize("command, last_screen", [
    ("hunt --bot expert", "The players win"),
    ("snake --set players=4 --set map=rooms --turns 200", r"200 of 200"),
    ("life --set twin=on --turns 40", "era 40 of 40"),
])
def test_a_replay_verifies_plays_and_can_be_played_on_from(world, released, command, last_screen):
    world.run(released / "terrarium-sim", *command.split(), "--record", "old.replay")
    verify(world, (world.folder / "old.replay").read_bytes())
    terminal = Terminal(world, "terrarium", "replay", "old.replay")
    terminal.wait_for("↑↓ speed")
    terminal.press("End")
    assert "incomplete" not in terminal.wait_for(re.compile(last_screen))
    branch = world.server("--branch", "old.replay", "--step", 6)
    assert Player(world, branch).join(watch=True).entered.schema[0] == command.split()[0]
