"""Servers that share a data directory share its bans, and guard each other's ranked matches."""

import pytest

from harness import admin
from records import Player, query
from wire import KICKED, Wire, secret_of


def two_servers(world, **config):
    return world.server(), world.server(admin_socket=world.data / "second.sock", **config)


@pytest.mark.parametrize("subject", ["ANA", "127.0.0.2"])
def test_a_ban_and_its_lifting_hold_on_the_other_server_at_once(world, subject):
    def knock(server):
        client = Wire(world, server, source="127.0.0.2")
        client.send("hello", 1)
        client.send("login", "ana", secret_of("ana"))
        return client

    def second_admin(*words):
        return world.run("terrarium-server", f"--option=admin_socket={world.data}/second.sock",
                         "admin", *words).stdout

    first, second = two_servers(world)
    admin(world, "ban", subject)
    for _ in range(2):
        assert "banned" in knock(second).expect("goodbye").text
    assert query(world, "SELECT name FROM names") == []
    assert subject.lower() in second_admin("bans")
    second_admin("unban", subject)
    knock(first).expect("welcome")


def test_a_ban_removes_someone_who_is_on_the_other_server(world):
    _, second = two_servers(world, heartbeat_ms=2000)
    ana = Wire(world, second).login("ana")
    admin(world, "ban", "ana")
    assert ana.expect("goodbye").cause == KICKED


def test_a_save_does_not_load_while_the_other_server_has_its_ranked_match(world):
    first, second = two_servers(world)
    ana = Player(world, first).start("hunt", seats=2)
    save = ana.save("peek")
    spy = Player(world, second)
    assert "still being played for the rankings" in spy.refusal("load", save.id).text
    ana.leave()
    ana.saves()  # The store answers in order, so the match is over by now.
    spy.load(save)


def test_a_match_with_no_server_comes_back_unranked_once_its_save_was_loaded(world):
    first, second = two_servers(world)
    save = Player(world, first).start("hunt", room="den", seats=2).save("peek")
    first.kill()
    Player(world, second).load(save).save("the store has caught up")
    ana = Player(world, world.server()).join("den")
    assert ana.seats == 0b11 and not ana.room.ranked
