"""Players who drop or go silent, and spectators who fall behind."""

import signal
import time
from pathlib import Path

from harness import wait_until
from wire import OVER, PAUSED, PLAYING, REPLACED, SILENT, WAITING, Wire


def guests(world, server, **how):
    ana = Wire(world, server).login("ana", secret=b"").join(**how)
    ben = Wire(world, server).login("ben", secret=b"").join(how.get("room", ""))
    ana.expect_phase(PLAYING)
    return ana, ben


def come_back(world, server, old):
    return Wire(world, server).login(old.welcome.name, secret=b"", token=old.welcome.token)


def test_a_held_seat_goes_back_only_to_its_token(world):
    server = world.server("--seed", 1)  # Both snakes can move on this board.
    ana, ben = guests(world, server)
    ana.move_any()
    ana.close()
    assert not ben.expect_room(lambda room: not room.players[0].connected).players[0].stand_in

    namesake = Wire(world, server).login("ana", token=b"x" * 16).join()
    assert (namesake.welcome.name, namesake.seats) == ("ana-2", 0)
    back = come_back(world, server, ana)
    assert back.welcome.room == "main"
    assert (back.join().seats, back.step) == (0b01, 1)
    back.move_any()


def test_after_the_grace_a_bot_stands_in_until_the_player_returns(world):
    server = world.server(grace_ms=50)
    ana, ben = guests(world, server)
    ana.close()
    ben.expect("diff")
    assert ben.room.players[0].stand_in and not ben.room.players[0].open
    assert come_back(world, server, ana).join().seats == 0b01
    ben.expect_room(lambda room: room.players[0].connected and not room.players[0].stand_in)


def test_a_token_replaces_a_connection_that_only_seems_alive(world):
    server = world.server()
    ana, _ = guests(world, server)
    back = come_back(world, server, ana).join()
    assert (back.welcome.name, back.seats) == ("ana", 0b01)
    assert ana.expect("goodbye").cause == REPLACED


def test_in_real_time_a_bot_steers_at_once_and_a_quick_return_gets_the_same_snake(world):
    server = world.server(countdown_ms=60000)
    ana, ben = guests(world, server, room="r", game="snake")
    for _ in range(3):
        ana.close()
        ben.expect_room(lambda room: room.players[0].stand_in)
        ana = come_back(world, server, ana).join("r")
        assert (ana.seats, ana.room.match) == (0b01, 1)
        ben.expect_room(lambda room: not room.players[0].stand_in)


def test_a_match_waits_while_everyone_is_away(world):
    server = world.server(grace_ms=0)
    ana = Wire(world, server).login("ana", secret=b"").join("r", seats=2, password="secret")
    cat = Wire(world, server).login("cat").join("r", watch=True, password="secret")
    ana.close()
    cat.expect_phase(PAUSED)
    back = come_back(world, server, ana).join("r")
    assert (back.seats, back.step, back.room.phase) == (0b11, 0, PLAYING)


def test_a_deserted_match_ends_in_time(world):
    server = world.server(abandon_ms=50)
    ana = Wire(world, server).login("ana").join("r", seats=2)
    cat = Wire(world, server).login("cat").join("r", watch=True)
    ana.close()
    assert all(player.open for player in cat.expect_phase(OVER).players)


def test_a_deserted_match_does_not_block_the_standing_room(world):
    server = world.server(grace_ms=0)
    ana = Wire(world, server).login("ana").join(seats=2)
    ana.close()
    server.wait_for_output("ana disconnected")
    ben = Wire(world, server).login("ben").join()
    assert (ben.seats, ben.room.phase) == (0b01, WAITING)


def test_heartbeats_find_a_dead_peer(world):
    ana = Wire(world, world.server(heartbeat_ms=200)).login("ana")
    ana.answers_pings = False
    assert ana.expect("goodbye").cause == SILENT


def test_a_spectator_who_stops_reading_delays_nobody_and_then_gets_a_snapshot(world):
    server = world.server(room_bytes_per_second=10**9, room_cpu_percent=100)
    ana = Wire(world, server).login("ana").join(
        "r", game="life", seed=1, width=100, height=100, animals=4000, delay=10, start_energy=1000,
        max_energy=5000, move_energy=1)
    slow = Wire(world, server, receive_buffer=4096).login("slow").join("r")
    while ana.bytes_received < 1_500_000:
        ana.expect("diff")
    ana.send("pause", True)
    ana.expect_phase(PAUSED)

    before = slow.bytes_received
    missed_from = slow.step
    while type(message := slow.read()).__name__ != "snapshot":
        missed_from = getattr(message, "step", missed_from)
    assert message.step > missed_from + 1
    assert slow.bytes_received - before < 1_000_000


def test_a_crowd_of_spectators_all_get_every_diff(world):
    server = world.server()
    ana = Wire(world, server).login("ana").join(seats=2)
    crowd, diffs = [], []
    for _ in range(14):
        crowd.append(Wire(world, server).login("guest", secret=b"").join(watch=True))
        diffs.append(ana.move_any())
    crowd.pop(12).close()
    for watcher in crowd:
        for diff in diffs[watcher.step:]:
            assert watcher.expect("diff") == diff


def test_after_a_stall_ticks_carry_on_without_racing(world):
    server = world.server()
    ana = Wire(world, server).login("ana")
    ana.join("r", game="snake", players=1, bricks=0, fruit=0, specials="off")

    def turn_of(diff):
        return next(op[1] for op in diff.operations if isinstance(op, list) and op[0] == 0)
    started = time.monotonic()
    first = turn_of(ana.expect("diff"))
    server.send_signal(signal.SIGSTOP)
    wait_until(lambda: Path(f"/proc/{server.pid}/stat").read_text().split()[2] == "T", "the stop")
    time.sleep(1)  # The stall itself: 25 ticks.
    server.send_signal(signal.SIGCONT)
    ana.sync()
    ticks = turn_of(ana.expect("diff")) - first
    assert ticks <= (time.monotonic() - started - 1) / 0.04 + 10


def test_an_idle_server_with_a_waiting_player_never_wakes(world):
    server = world.server(heartbeat_ms=3600000, handshake_ms=3600000)
    Wire(world, server).login("ana").join().sync()

    def wakings():
        tasks = Path(f"/proc/{server.pid}/task").iterdir()
        return [(task / "status").read_text().split("voluntary_ctxt")[1] for task in tasks]

    def is_still():
        before = wakings()
        time.sleep(1.1)
        return wakings() == before
    wait_until(is_still, "a second with no waking")
