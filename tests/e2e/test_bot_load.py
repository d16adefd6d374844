"""terrarium-bot --clients: what it counts. How fast anything goes is for scripts/bench."""

import resource
import signal

from wire import Wire


def test_clients_fill_rooms_and_every_move_is_counted(world):
    simulated = world.run("terrarium-sim", "hunt", "--seed", 7, "--bot", "greedy", "--trace")
    moves = len(simulated.states) - 1
    [report] = world.bot(world.server(), "--clients", 110, "--seed", 7, "--json").wait().states
    assert (report["clients"], report["rooms"], report["matches"]) == (110, 55, 55)
    assert (report["moves"], report["diffs"], report["errors"]) == (55 * moves, 110 * moves, 0)
    assert 8 < report["bytes_per_move"] < 40
    latencies = list(report["latency_ms"].values())
    assert latencies == sorted(latencies) and latencies[0] > 0
    assert list(world.home().iterdir()) == []


def test_an_odd_client_gets_a_partner_from_the_server(world):
    bot = world.bot(world.server(), "--clients", 3, "--games", 2, "--tls").wait()
    assert "clients  3 in 2 rooms" in bot.stdout and "matches  4\n" in bot.stdout
    assert "p99 " in bot.stdout and "errors   0\n" in bot.stdout


def test_a_pace_is_never_exceeded(world):
    bot = world.bot(world.server(), "--clients", 8, "--pace", 5, "--seconds", 1, "--json")
    [report] = bot.wait().states
    assert 0 < report["moves"] <= 4 * 5 * report["seconds"] + 1


def test_snake_rooms_take_as_many_clients_as_they_have_seats(world):
    bot = world.bot(world.server(), "--clients", 6, "--game", "snake", "--set", "players=3",
                    "--seconds", 1, "--json")
    [report] = bot.wait().states
    assert (report["rooms"], report["errors"]) == (2, 0) and report["moves"] > 0


def test_spectators_share_one_room(world):
    server = world.server()
    audience = world.bot(server, "--clients", 20, "--watch", "--json")
    audience.wait_for_output("measuring 20 clients in 1 room")
    [players] = world.bot(server, "--clients", 2, "--room", "main", "--json").wait().states
    [report] = audience.wait().states
    assert report["diffs"] == 20 * players["moves"] and report["latency_ms"] is None


def test_ctrl_c_still_gives_the_report(world):
    bot = world.bot(world.server(), "--clients", 2, "--pace", 1, "--json")
    bot.wait_for_output("measuring")
    bot.send_signal(signal.SIGINT)
    assert bot.wait().states[0]["matches"] == 0


def test_lost_clients_are_errors(world):
    server = world.server()
    bot = world.bot(server, "--clients", 4, "--pace", 1, "--json")
    bot.wait_for_output("measuring")
    server.kill()
    assert bot.wait(1).states[0]["errors"] >= 2 and "lost the connection" in bot.stderr


def test_a_full_room_is_not_waited_for(world):
    server = world.server()
    Wire(world, server).login("ana").join(seats=2)
    assert "no free seat" in world.bot(server, "--clients", 2, "--room", "main").wait(1).stderr


def test_it_raises_its_limit_of_open_files_or_says_that_it_cannot(world):
    def limited(most):
        return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (20, most))}

    server = world.server()
    arguments = ["--clients", 30, "--set", "starve=1"]
    assert "ulimit" in world.bot(server, *arguments, **limited(40)).wait(1).stderr
    world.bot(server, *arguments, **limited(100)).wait()
