"""Disks that are full or read-only, and databases that are damaged or newer."""

import contextlib
import resource
import signal
import sqlite3

import pytest

from harness import Server, admin, obey_permissions
from records import Player, query, verify, wait_until_stored


def fill_disk(server, full=True):
    """Leaves room for the server's log, which is a file here, but not for a database page."""
    _, most = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (8000 if full else most, most))


@contextlib.contextmanager
def read_only_server(world):
    paths = [world.data, *world.data.rglob("*")]
    for path in paths:
        path.chmod(0o500)
    try:
        yield world.start("terrarium-server", "--listen", "127.0.0.1:0", "--data", world.data,
                          kind=Server, preexec_fn=obey_permissions).wait_until_listening()
    finally:
        for path in [world.data, *world.data.rglob("*")]:
            path.chmod(0o700)


def test_on_a_full_disk_play_goes_on_everyone_is_told_and_the_store_catches_up(world):
    server = world.server()
    ana = Player(world, server).start("hunt", seats=2)
    old = ana.save("old")
    fill_disk(server)
    assert "not saved" in ana.refusal("save", "new", False).text
    ana.expect_notice("not being kept")
    server.wait_for_output("not being kept")
    ana.play_out()
    ana.expect_notice("the result is not on disk yet")
    assert ana.saves() == [old] and ana.replays() == []
    newcomer = Player(world, server, "ben")
    assert newcomer.welcome.guest
    newcomer.expect_notice("not being kept")

    fill_disk(server, False)
    ana.expect_notice("being kept again")
    [replay] = ana.replays()
    verify(world, ana.fetch(replay))
    assert query(world, "SELECT name, played FROM standings") == [("ana", 1)]
    ana.load(old).save("new")


@pytest.mark.parametrize("ending", ["admin stop", "SIGTERM", "SIGKILL"])
def test_a_result_that_was_never_written_fails_the_stop_and_does_not_become_a_loss(world, ending):
    server = world.server()
    ana = Player(world, server).start("hunt", room="den", seats=2)
    wait_until_stored(world, ana.move_any())
    fill_disk(server)
    ana.play_out()
    if ending == "admin stop":
        assert "1 result unwritten" in admin(world, "stop", status=1)
    else:
        server.send_signal(getattr(signal, ending))
    if ending == "SIGKILL":
        server.wait(-signal.SIGKILL)
    else:
        assert "1 result unwritten" in server.wait(1).stderr

    server = world.server()
    assert Player(world, server).welcome.room == ""
    server.stop()
    assert query(world, "SELECT * FROM standings") == query(world, "SELECT id FROM matches") == []
    world.server().stop()
    assert list((world.data / "servers").iterdir()) == []


def test_a_read_only_directory_still_serves_its_names_and_saves(world):
    server = world.server()
    ana = Player(world, server).start_endless("hunt")
    save = ana.save("old")
    ana.leave()
    server.stop()
    with read_only_server(world) as server:
        ana = Player(world, server)
        assert not ana.welcome.guest
        ana.expect_notice("not being kept")
        server.wait_for_output("Permission denied")
        ana.load(save).advance(4)
        assert "not saved" in ana.refusal("save", "new", False).text
    ana.expect_notice("being kept again")
    ana.save("new")


def test_an_empty_read_only_directory_still_lets_people_play(world):
    world.data.mkdir()
    with read_only_server(world) as server:
        ana = Player(world, server).start("hunt", seats=2)
        ana.expect_notice("not being kept")
        ana.play_out()
        assert list(world.data.iterdir()) == []


def make_newer(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20000])


def overwrite(path):
    path.write_text("shopping list\n" * 100)


@pytest.mark.parametrize("spoil, complaint", [
    (make_newer, "newer Terrarium"), (cut_short, "damaged"), (overwrite, "damaged")])
def test_a_damaged_or_newer_database_is_refused_and_left_untouched(world, spoil, complaint):
    def files():
        return {path: path.is_file() and path.read_bytes() for path in world.data.rglob("*")}

    world.server().stop()
    path = world.data / "terrarium.db"
    spoil(path)
    before = files()
    server = world.run("terrarium-server", "--listen", "127.0.0.1:0", "--data", world.data,
                       status=1)
    assert complaint in server.stderr and str(path) in server.stderr and not server.stdout
    assert files() == before
