"""The admin console and the metrics."""

import re
import socket
import stat
from types import SimpleNamespace

import pytest

from harness import PATIENCE, admin, wait_until
from web_wire import Http
from wire import KICKED, LIMIT, NAME, PLAYING, SHUTDOWN, Wire


def rows(table):
    return [line.split() for line in table.splitlines()[1:]]


def test_status_rooms_and_players(world):
    server = world.server()
    Wire(world, server, tls=True).login("ana").join(seats=2).move_any()
    Wire(world, server, source="127.0.0.2").login("ben", secret=b"").join(watch=True)
    status = dict(line.split(None, 1) for line in admin(world, "status").splitlines())
    assert (status["listening"], status["moves"], status["store"]) == (server.address, "1", "ok")
    assert status["connections"].startswith("2 of") and status["fingerprint"] in server.stdout
    assert rows(admin(world, "rooms")) == [["main", "hunt", "playing", "1", "ana,", "ana"]]
    assert rows(admin(world, "PLAYERS")) == [
        ["ana", "127.0.0.1", "player", "yes", "main"],
        ["ben", "127.0.0.2", "guest", "no", "main", "(watching)"]]


def test_announce_and_kick(world):
    server = world.server()
    ana, ben = Wire(world, server).login("ana"), Wire(world, server).login("Big Ben").join()
    assert admin(world, "announce", "back\x1b[2J", "soon") == "told 2\n"
    assert ana.expect("notice").text == "from the host: back?[2J soon"
    assert "\x1b" not in server.stderr
    admin(world, "kick", "big", "ben")
    assert ben.expect("goodbye").cause == KICKED
    assert "cat is not connected" in admin(world, "kick", "cat", status=1)
    assert ana.join().seats == 0b01
    assert Wire(world, server).login("Big Ben").welcome.room == ""


def test_bans_outlast_a_restart_until_they_are_lifted(world):
    server = world.server()
    ana = Wire(world, server).login("ana")
    ben = Wire(world, server, source="127.0.0.2").login("ben")
    for subject, client in [("ANA", ana), ("127.0.0.2", ben)]:
        admin(world, "ban", subject)
        assert client.expect("goodbye").cause == KICKED
    server.stop()

    server = world.server()
    assert sorted(admin(world, "bans").split()) == ["address:127.0.0.2", "name:ana"]
    assert "banned" in Wire(world, server).try_login("Ana").expect("goodbye").text
    assert "banned" in Wire(world, server, source="127.0.0.2").expect("goodbye").text
    for subject in ("ana", "127.0.0.2"):
        admin(world, "unban", subject)
    Wire(world, server, source="127.0.0.2").login("ana")
    assert "not banned" in admin(world, "unban", "ana", status=1)


def test_a_released_name_comes_without_its_saves(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(seats=2)
    ana.ask("saved", "save", "mine")
    claim = {"secret": b"somebody else's secret", "exact": True}
    assert Wire(world, server).try_login("ana", **claim).expect("goodbye").cause == NAME
    admin(world, "release", "ana")
    assert ana.expect("goodbye").cause == KICKED
    heir = Wire(world, server).login("ana", **claim)
    assert not heir.welcome.guest and heir.ask("saves", "list_saves", 0).total == 0


def test_a_backup_of_a_live_server_can_take_its_place(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(seats=2)
    ana.ask("saved", "save", "mine")
    world.folder.joinpath("restored").mkdir()
    admin(world, "backup", "restored/terrarium.db")
    assert "exists already" in admin(world, "backup", "restored/terrarium.db", status=1)
    ana.move_any()
    returned = Wire(world, world.server("--data", "restored")).login("ana", exact=True)
    assert returned.ask("saves", "list_saves", 0).items[0][1] == "mine"


def test_drain_lets_a_match_end_and_starts_no_other(world):
    server = world.server()
    ana, ben = Wire(world, server).login("ana").join(seats=2), Wire(world, server).login("ben")
    admin(world, "drain")
    assert "will stop" in ana.expect("notice").text
    refusal = ben.try_join("late").expect("refused")
    assert refusal.cause == LIMIT and "about to stop" in refusal.text
    assert "(draining)" in admin(world, "status")
    ana.move_any()
    ana.send("leave")
    assert ben.expect("goodbye").cause == SHUTDOWN
    server.wait()


def test_stop_keeps_a_live_match_for_the_next_start(world):
    server = world.server()
    Wire(world, server).login("ana").join("den", seats=2).move_any()
    admin(world, "stop")
    server.wait()
    assert "cannot reach a server" in admin(world, "status", status=1)
    assert Wire(world, world.server()).login("ana").welcome.room == "den"


def test_the_socket_is_its_owners_and_survives_a_crash_and_misuse(world):
    path = world.data / "admin.sock"
    world.server().kill()
    first = world.server()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert stat.S_IMODE(world.data.stat().st_mode) == 0o700
    second = world.server()
    assert "no admin console" in second.stderr
    second.stop()

    with socket.socket(socket.AF_UNIX) as idle, socket.socket(socket.AF_UNIX) as endless:
        for caller in (idle, endless):
            caller.settimeout(PATIENCE)
            caller.connect(str(path))
        endless.sendall(b"x" * 9000)
        assert b"at most 8192 bytes" in endless.recv(100)
        assert first.address in admin(world, "status")
        first.stop()


@pytest.mark.parametrize("words, message", [
    ([], "needs a command"), (["stauts"], "the nearest is 'status'"), (["ban"], "admin ban WHO"),
])
def test_wrong_usage_is_explained(world, words, message):
    assert message in admin(world, *words, status=2)


def test_metrics_count_what_happens(world):
    server = world.server(metrics_port=0)
    ana = Wire(world, server).login("ana").join(seats=2)
    ana.move_any()
    ana.ask("refused", "sit", -1)
    figures = {name.removeprefix("terrarium_"): value for name, value in server.metrics().items()}
    assert figures.items() >= {
        "connections": 1, "rooms": 1, "matches_total": 1, "moves_total": 1, "store_failing": 0,
        "sent_bytes_total": ana.bytes_received, 'refusals_total{cause="other"}': 1,
        "tick_lateness_seconds_count": 0}.items()
    assert figures["received_bytes_total"] > 0 and figures["store_lag_seconds"] >= 0
    ana.join("ticking", game="snake", players=1).expect_phase(PLAYING)
    wait_until(lambda: server.metrics()['terrarium_tick_lateness_seconds_bucket{le="+Inf"}'] > 0,
               "a tick")
    port = int(re.search(r"metrics on 127.0.0.1:(\d+)", server.stdout)[1])
    assert Http(world, SimpleNamespace(port=port)).get("/").status == 404
    taken = world.run("terrarium-server", "--listen", "127.0.0.1:0",
                      "--option", f"metrics_port={port}", status=1)
    assert "cannot serve metrics" in taken.stderr
