"""Servers that are killed, stopped, or share a data directory."""

import random
import signal
import subprocess
import threading
from collections import Counter

import pytest

from harness import Server, admin, wait_until
from records import GAMES, Player, frames_in, operations, query, verify, wait_until_stored
from wire import OVER, PAUSED, PLAYING, WAITING


def rooms(world, server):
    listing = Player(world, server, "looker").ask("rooms", "list_rooms", 0)
    return {name: phase for name, _, phase, *_ in listing.items}


def start_private(world):
    return world.start("terrarium-server", "--private", "--listen", "127.0.0.1:0", "--data",
                       world.data, "--option=countdown_ms=0", stdin=subprocess.PIPE, kind=Server)


def test_a_world_with_only_spectators_is_back_after_a_kill(world):
    server = world.server()
    cat = Player(world, server).join("r", watch=True, game="life", move_energy=0)
    seen = cat.expect("diff")
    wait_until_stored(world, seen, of_world=True)
    server.kill()

    server = world.server()
    assert rooms(world, server)["r"] == PAUSED
    cat = Player(world, server).join("r", watch=True)
    assert cat.snapshot.step > seen.step
    cat.expect("diff")
    cat.leave()
    wait_until(lambda: "r" not in rooms(world, server), "the room's end")


def test_after_a_kill_every_game_is_back_paused_and_plays_on(world):
    server = world.server()
    last = {}
    for game in GAMES:
        player = Player(world, server, game).start_endless(game, room=game)
        last[game] = player.advance(4)[-1]
    for game, diff in last.items():
        wait_until_stored(world, diff, of_world=game == "life")
    server.kill()

    server = world.server()
    assert rooms(world, server) == {"main": WAITING} | dict.fromkeys(GAMES, PAUSED)
    for game in GAMES:
        player = Player(world, server, game)
        assert player.welcome.room == game
        player.join(game).game = game
        assert player.seats and player.snapshot.step >= last[game].step
        player.advance(3)
        player.leave()
    wait_until(lambda: len(player.replays()) == len(GAMES), "a replay of each match")
    for replay in player.replays():
        verify(world, player.fetch(replay))


def test_a_clean_stop_loses_not_one_move(world):
    server = world.server()
    twin = Player(world, server, "twin").start_endless("hunt", seed=7)
    expected = operations(twin.advance(40))
    ana = Player(world, server).start_endless("hunt", room="den", seed=7)
    played = ana.advance(20)
    server.send_signal(signal.SIGTERM)
    server.wait()

    ana = Player(world, world.server()).join("den")
    ana.game = "hunt"
    assert operations(played + ana.advance(20)) == expected


def test_a_recovered_match_waits_for_both_players_and_keeps_its_password_and_rank(world):
    server = world.server()
    ana = Player(world, server).start("hunt", room="den", password="sesame")
    guest = Player(world, server, "gus", secret=b"").join("den", password="sesame")
    ana.expect_phase(PLAYING)
    wait_until_stored(world, ana.move_any())
    server.kill()

    server = world.server(guess_delay_ms=0)
    Player(world, server, "eve").try_join("den").expect("refused")
    ana = Player(world, server).join("den", password="sesame")
    assert ana.room.phase == PAUSED and ana.room.ranked
    guest = Player(world, server, "gus", secret=b"", token=guest.welcome.token)
    assert guest.join("den", password="sesame").seats == 0b10
    ana.expect_phase(PLAYING)


def test_a_real_client_comes_back_by_itself_and_finishes(world):
    server = world.server()
    ana = Player(world, server).join()
    bot = world.bot(server, "--json")
    ana.expect_phase(PLAYING)
    wait_until_stored(world, ana.move_any())
    server.kill()

    server = world.server(port=server.port)
    ana = Player(world, server).join()
    ana.expect_room(lambda room: room.phase == PLAYING and room.players[1].connected)
    ana.leave()
    assert bot.wait().states[-1]["status"] == "over"
    [replay] = ana.replays()
    verify(world, ana.fetch(replay))


def test_a_bot_opens_its_room_again_if_the_crash_came_between_matches(world):
    server = world.server()
    bot = world.bot(server, "--room", "den", "--set", "width=9")
    bot.wait_for_output("once its seats are full")
    server.kill()
    server = world.server(port=server.port)
    wait_until(lambda: "den" in rooms(world, server), bot.describe)
    partner = world.bot(server, "--room", "den", "--json", user="ben")
    assert partner.wait().states[-1]["width"] == 9
    bot.wait()


class Witness:
    """Plays and saves until its server dies, noting what the server said was kept."""

    def __init__(self, world):
        self.world = world
        self.results, self.saves = [], []
        self.count = 0

    def play(self, server):
        ana = Player(self.world, server)
        if ana.welcome.room:
            ana.join(ana.welcome.room)
        while True:
            self.count += 1
            if not ana.room or ana.result:
                ana.start("hunt", room=f"room {self.count}", seats=2)
            self.saves.append(ana.ask("saved", "save", f"save {self.count}", False).name)
            for _ in range(12):
                if not ana.result:
                    ana.move_any()
            if ana.result:
                ana.expect_phase(OVER)
                self.results.append(ana.entered.room)

    def play_until_killed(self, server, seconds):
        killer = threading.Timer(seconds, server.kill)
        killer.start()
        try:
            self.play(server)
        except (ConnectionError, AssertionError) as error:
            assert isinstance(error, ConnectionError) or "connection closed" in str(error), error
        killer.join()
        assert server.popen.returncode == -signal.SIGKILL, server.describe()


def seed_of(replay):
    return frames_in(replay)[0][4]


def test_fifty_kills_lose_nothing_and_count_nothing_twice(world):
    config = dict(bot_delay_ms=2, saves_per_player=100000, messages_per_second=100000)
    server = world.server(**config)
    port = server.port
    bots = {name: world.bot(server, "--name", name, "--room", name, "--game", game, "--bots",
                            "greedy", "--games", 100000, "--json", user=name)
            for name, game in [("hunter", "hunt"), ("stalker", "hunt"), ("slider", "snake")]}
    wait_until(lambda: set(bots) < set(rooms(world, server)), "every bot's room")
    witness, moments = Witness(world), random.Random(50)
    for kill in range(50):
        # Some servers live long enough to store a live match, for the others to recover. These
        # also wait for the bots, which could otherwise miss every server until they gave up.
        lives_long = kill % 7 == 0
        if lives_long:
            wait_until(lambda: set(bots) <= set(admin(world, "players").split()), "the bots")
        witness.play_until_killed(server, moments.uniform(0, 0.2) + 0.5 * lives_long)
        server = world.server(port=port, **config)
    wait_until(lambda: bots["hunter"].states and bots["stalker"].states, "the bots' results")
    for bot in bots.values():
        assert bot.running, bot.describe()
        bot.kill()
    server.stop()

    ana = Player(world, world.server(**config))
    replays = ana.replays()
    assert witness.saves and set(witness.saves) <= {save.name for save in ana.saves()}
    kept = Counter(replay.name for replay in replays)
    assert witness.results and all(kept[room] == 1 for room in witness.results)
    for name, bot in bots.items():
        told = Counter(state["turn"] for state in bot.states)
        assert not told - Counter(replay.turn for replay in replays if replay.name == name)

    files = [ana.fetch(replay) for replay in replays]
    assert len({seed_of(file) for file in files}) == len(files)
    for name, played in query(world, "SELECT name, played FROM standings"):
        if name in ["ana", *bots]:
            assert played == sum(name in replay.players.split(", ") for replay in replays)
    for file in moments.sample(files, 3):
        verify(world, file)
    assert query(world, "PRAGMA integrity_check") == [("ok",)]


def test_two_servers_on_one_directory_never_both_resume_a_match(world):
    first = world.server()
    ana = Player(world, first).start_endless("hunt", room="den")
    wait_until_stored(world, ana.move_any())
    save = ana.save("shared")
    second = world.server()
    assert "den" not in rooms(world, second)
    assert Player(world, second).saves() == [save]

    first.kill()
    rivals = [world.start("terrarium-server", "--listen", "127.0.0.1:0", "--data", world.data,
                          kind=Server) for _ in range(3)]
    assert sum("den" in rooms(world, rival.wait_until_listening()) for rival in rivals) == 1


@pytest.mark.parametrize("ending", ["killed", "parent gone"])
def test_a_local_game_that_was_cut_off_becomes_one_save(world, ending):
    servers = [start_private(world) for _ in GAMES]
    for game, server in zip(GAMES, servers):
        ana = Player(world, server.wait_until_listening()).start_endless(game)
        wait_until_stored(world, ana.advance(2)[-1], of_world=game == "life")
    assert Player(world, start_private(world).wait_until_listening()).saves() == []
    for server in servers:
        if ending == "killed":
            server.kill()
        else:
            server.popen.stdin.close()
            server.wait()
    assert rooms(world, world.server()) == {"main": WAITING}

    for _ in range(2):
        server = start_private(world).wait_until_listening()
        ana = Player(world, server)
        saves = ana.saves()
        assert sorted(save.game for save in saves) == sorted(GAMES)
        assert all(save.name.startswith(f"recovered {save.game}") for save in saves)
    for save in saves:
        assert ana.load(save).seats and ana.advance(1)
