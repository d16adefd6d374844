"""Each limit refuses with its reason, and a match in the standing room carries on regardless."""

import re
import resource
import time
from pathlib import Path

from harness import ROOT, Server, wait_until
from records import wait_until_stored
from wire import (LIMIT, MALFORMED, NUMBERS, OTHER, PASSWORD, PAUSED, SILENT, Wire, frame,
                  secret_of)

HERE, THERE = "127.0.0.2", "127.0.0.3"


class Public:
    """A server that treats loopback like any address, with a bystander in mid-match."""

    def __init__(self, world, password="", **config):
        self.world = world
        self.password = password
        self.server = world.server("--seed", 1, trust_loopback="off", allow_plain="on",
                                   password=password, **config)
        self.bystander = self.login("bystander", "127.0.0.1").join(seats=2)
        self.bystander.move_any()

    def connect(self, source=HERE, **how):
        return Wire(self.world, self.server, source=source, **how)

    def login(self, name, source=HERE, **how):
        return self.connect(source).login(name, password=self.password, **how)

    def check_nobody_noticed(self):
        step = self.bystander.step
        self.bystander.send("ping")
        assert type(self.bystander.read()).__name__ == "pong"
        assert self.bystander.move_any().step == step + 1


def limit_text(client, kind="refused"):
    refusal = client.expect(kind)
    assert refusal.cause == LIMIT, refusal
    return refusal.text


def gets_greeting(client):
    client.send("hello", 1)
    return type(client.read()).__name__ == "greeting"


def test_connections_in_all_and_from_one_address(world):
    public = Public(world, connections=4, connections_per_address=2)
    ana, _ = public.login("ana"), public.login("ben")
    for tls in (False, True):
        extra = public.connect(tls=tls)
        extra.send("hello", 1)
        assert "from your address: the limit is 2" in limit_text(extra, "goodbye")
        extra.close()
    public.login("cat", THERE)
    assert "full, at 4 connections" in limit_text(public.connect(THERE), "goodbye")
    ana.close()
    wait_until(lambda: gets_greeting(public.connect("127.0.0.4")), "the freed place")
    public.check_nobody_noticed()


def test_loopback_is_exempt_from_the_limits_on_an_address(world):
    server = world.server(connections_per_address=1, rooms_per_address=0, bots_per_address=0,
                          names_per_address=0)
    for name in ("ana", "ben"):
        client = Wire(world, server).login(name).join(name, bots="greedy")
        assert not client.welcome.guest
        client.expect_room(lambda room: room.players[1].bot)


def test_descriptors_are_raised_and_refusals_come_before_they_run_out(world):
    server = world.start(
        "terrarium-server", "--listen", "127.0.0.1:0", kind=Server,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 100)),
    ).wait_until_listening()
    assert re.search(r"open files +100 +100", Path(f"/proc/{server.pid}/limits").read_text())
    assert "at most 20 connections" in server.stderr
    ana = Wire(world, server).login("ana").join(seats=2)
    crowd = [Wire(world, server) for _ in range(120)]
    assert all(gets_greeting(client) for client in crowd[:19])
    for client in crowd[19:]:
        assert "the server is full" in limit_text(client, "goodbye")
    ana.move_any()
    ana.ask("saved", "save", "still working")


def test_the_handshake_has_a_deadline_that_trickling_does_not_extend(world):
    server = world.server(handshake_ms=200)
    mute, greeted, half_encrypted, trickler = (Wire(world, server) for _ in range(4))
    greeted.send("hello", 1)
    half_encrypted.socket.sendall(b"\x16\x03\x01\x02\x00\x01")
    trickler.socket.sendall(b"\xcd\xff\xff")

    def is_cut_off():
        try:
            trickler.socket.sendall(b"\x00")
        except OSError:
            return True
    wait_until(is_cut_off, "the end of the trickle")
    for client in (mute, greeted):
        goodbye = client.expect("goodbye")
        assert (goodbye.cause, goodbye.text) == (SILENT, "logging in took more than 200 ms")
    assert half_encrypted.read() is None


def test_a_frame_is_refused_by_its_length_alone(world):
    public = Public(world, frame_bytes=1024)
    ana = public.login("ana")
    ana.ask("pong", "ping", "x" * 1019)
    ana.socket.sendall(b"\xcd\x04\x01")
    goodbye = ana.expect("goodbye")
    assert goodbye.cause == MALFORMED and "1024" in goodbye.text
    public.check_nobody_noticed()


def test_a_flood_of_requests_is_refused_and_slowed(world):
    public = Public(world, messages_per_second=4)
    ana = public.login("ana")
    ana.socket.sendall(frame(NUMBERS["ping"]) * 2000)
    assert "the limit is 4 a second" in limit_text(ana)
    started = time.monotonic()
    for _ in range(3):
        ana.read()
    public.check_nobody_noticed()
    assert ana.bytes_received < 1000 + 400 * (time.monotonic() - started)


def test_chat_past_its_rate_reaches_nobody(world):
    public = Public(world, chat_per_minute=2)
    ana, ben = public.login("ana").join("den"), public.login("ben").join("den")
    for line in ("one", "two", "three"):
        ana.send("chat", line)
    assert "2 lines a minute" in limit_text(ana)
    ben.send("chat", "mine")
    assert [ben.expect("said").text for _ in range(3)] == ["one", "two", "mine"]
    public.check_nobody_noticed()


def test_rooms_in_all_and_from_one_address(world):
    public = Public(world, rooms=3, rooms_per_address=1)
    ana, ben = public.login("ana").join("a"), public.login("ben")
    assert "rooms from your address: the limit is 1" in limit_text(ben.try_join("b"))
    public.login("cat", THERE).join("c")
    dan = public.login("dan", "127.0.0.4")
    assert "all the rooms it can: the limit is 3" in limit_text(dan.try_join("d"))
    ana.ask("left", "leave")
    ben.join("b")
    dan.join("b")
    public.check_nobody_noticed()


def test_worlds_and_spectators(world):
    public = Public(world, worlds=1, watchers_per_room=1)
    public.login("ana").join("a", game="life")
    ben, cat = public.login("ben"), public.login("cat")
    assert "worlds it can: the limit is 1" in limit_text(ben.try_join("b", game="life"))
    ben.join("a", watch=True)
    for watch in (True, False):
        assert "spectators it can: the limit is 1" in limit_text(cat.try_join("a", watch=watch))
    public.check_nobody_noticed()


def test_bots_in_all_and_for_one_address(world):
    public = Public(world, bots=3, bots_per_address=2)
    ana = public.login("ana").join("a", game="snake", players=8)
    ana.send("add_bot", -1, "greedy")
    ana.expect("notice", lambda notice: "from this address: the limit is 2" in notice.text)
    assert sum(player.bot for player in ana.room.players) == 2
    ana.send("add_bot", -1, "greedy")
    assert "from this address: the limit is 2" in limit_text(ana)
    ben = public.login("ben", THERE).try_join("b", game="snake", players=8, bots="greedy")
    ben.expect("notice", lambda notice: "all the bots it can: the limit is 3" in notice.text)
    ana.ask("left", "leave")
    ben.send("add_bot", 2, "greedy")
    ben.expect_room(lambda room: room.players[2].bot)
    public.check_nobody_noticed()


def test_saves_for_one_player_and_names_for_one_address(world):
    public = Public(world, saves_per_player=1, names_per_address=1)
    ana = public.login("ana").join("a", seats=2)
    ana.ask("saved", "save", "first")
    ana.send("save", "second")
    assert "1 save" in limit_text(ana)
    ana.ask("saved", "save", "first", True)

    ben = public.login("ben")
    assert ben.welcome.guest and "claimed its 1 names for today" in ben.expect("notice").text
    assert not public.login("cat", THERE).welcome.guest
    assert not public.login("ana", token=ana.welcome.token).welcome.guest
    public.check_nobody_noticed()


def test_saves_cannot_fill_the_disk(world):
    public = Public(world, database_megabytes=2, replay_megabytes=0)
    ana = public.login("ana").join("a", seats=2, map=";" + "x" * 59000 + "\nS..b\n...C\n")
    # A live match is first written after half a second, and this one takes the room of two saves.
    wait_until_stored(world, ana.move_any())
    for number in range(40):
        ana.send("save", f"save {number}")
    assert "no room for more saves" in limit_text(ana)
    ana.send("ping")
    while type(ana.read()).__name__ != "pong":
        continue
    for _ in range(2):
        ana.ask("saves", "delete_save", ana.ask("saves", "list_saves", 0).items[0][0])
    ana.ask("saved", "save", "fits again")
    public.check_nobody_noticed()


def test_a_world_is_held_to_its_bytes_and_one_too_large_is_refused(world):
    public = Public(world, room_bytes_per_second=2000)
    ana = public.login("ana")
    assert "terrarium-sim" in ana.try_join("a", game="life", width=4096,
                                           height=4096).expect("refused").text
    started = time.monotonic()
    ana.join("a", game="life", delay=10)
    sizes = []
    while sum(sizes[:-1]) < 1500:
        sizes.append(len(frame(*ana.expect("diff"))))
    assert sum(sizes[:-1]) <= 2000 * 1.1 * (time.monotonic() - started)
    ana.send("pause", True)
    ana.expect_phase(PAUSED)
    public.check_nobody_noticed()


def test_hashing_passwords_counts_as_an_addresses_work(world):
    public = Public(world, room_cpu_percent=1, messages_per_second=100000)
    crowd = [public.login(f"pupil{number}") for number in range(8)]

    def ask_together():
        for pupil in crowd:
            pupil.try_join("a", password="costly", width=0)
        return [pupil.expect("refused") for pupil in crowd]

    def blames_address(refusals):
        return any("too much work" in refusal.text for refusal in refusals)

    refusals = ask_together()
    assert {refusal.cause for refusal in refusals} == {OTHER, LIMIT}
    # A hash is charged when it ends. On a loaded machine that can be after the others have given up
    # waiting for their turn, and then the charge shows only when they ask again.
    assert blames_address(refusals) or blames_address(ask_together())
    public.login("ben", THERE).join("a", password="costly")
    public.check_nobody_noticed()


def test_guesses_at_the_servers_password_are_slowed_and_then_not_heard(world):
    public = Public(world, password="sesame", guesses_per_minute=2, guess_delay_ms=200)
    assert "needs a password" in public.connect().try_login("ana").expect("goodbye").text
    started = time.monotonic()
    guessers = [public.connect().try_login("ana", password=guess) for guess in ("a", "Sesame")]
    assert [guesser.expect("goodbye").cause for guesser in guessers] == [PASSWORD] * 2
    assert time.monotonic() - started >= 0.2
    lucky = public.connect().try_login("ana", password="sesame")
    assert "too many wrong passwords" in limit_text(lucky, "goodbye")
    public.login("ana", THERE)
    public.check_nobody_noticed()


def test_guesses_at_a_rooms_password_are_limited_even_all_at_once(world):
    public = Public(world, guesses_per_minute=2, guess_delay_ms=200)
    public.login("ana", THERE).join("den", password="sesame")
    guessers = [public.login(f"guesser{i}") for i in range(4)]
    started = time.monotonic()
    for guesser in guessers:
        guesser.try_join("den", password="wrong")
    causes = sorted(guesser.expect("refused").cause for guesser in guessers)
    assert causes == [PASSWORD, PASSWORD, LIMIT, LIMIT]
    assert time.monotonic() - started >= 0.2
    public.check_nobody_noticed()


def test_no_secret_is_logged_or_stored(world):
    public = Public(world, password="open sesame", log_level="debug", guess_delay_ms=0)
    ana = public.login("ana").join("den", password="room key", seats=2)
    ana.move_any()
    ana.ask("saved", "save", "kept")
    public.connect().try_login("ben", password="near sesame").expect("goodbye")
    public.login("ben").try_join("den", password="near key").expect("refused")
    public.server.stop()
    assert public.server.stderr.count(f"warning: a wrong password from {HERE}") == 2
    kept = [*world.data.iterdir(), public.server.stdout_path, public.server.stderr_path]
    written = b"".join(path.read_bytes() for path in kept if path.is_file())
    for secret in (b"sesame", b"room key", b"near key", secret_of("ana"), ana.welcome.token):
        assert secret not in written and secret.hex().encode() not in written


def test_the_manuals_table_and_the_example_give_every_default(world):
    usage = world.run("terrarium-server", "--help").stdout
    keys = usage.split("Configuration keys")[1].split("\n\n")[0]
    defaults = dict(re.findall(r"^  (\w+)=(\S+)", keys, re.M))
    manual = (ROOT / "docs" / "hosting.md").read_text()
    example = (ROOT / "packaging" / "server.conf").read_text()
    assert len(defaults) > 20
    assert dict(re.findall(r"^\| `(\w+)` \| (-?\d+|on|off) \|", manual, re.M)) == defaults
    assert dict(re.findall(r"^#(\w+) = (.*)", example, re.M)).items() >= defaults.items()
    for key in re.findall(r"^  (\w+)", keys, re.M):
        assert f"`{key}`" in manual and re.search(f"^#?{key} =", example, re.M), key
