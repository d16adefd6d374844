"""The one line that invites a friend: who shows it, who takes it, and what it proves."""

import re
import stat

from certificates import certificate, fingerprint
from mock_server import MockServer
from screens import answer, children, choose, client_pid, open_entry, wait_until_ended
from terminal import Terminal
from trust import data_folder, not_loopback
from wire import Wire

LINE = re.compile(r"terrarium://\S+#[A-Za-z0-9+/]{20}(?=\s)")


def line_on(terminal):
    return LINE.search(terminal.wait_for(LINE))[0]


def line_of(server, room):
    """The line that the server printed, for that room and an address that is not loopback."""
    server.wait_for_output("fingerprint")
    return LINE.search(server.stdout)[0].replace(f"{server.address}/main",
                                                 f"{not_loopback(server)}/{room}")


def test_every_program_and_prompt_takes_the_line_and_needs_to_trust_nobody(world):
    server = world.server()
    line = line_of(server, "the%20den")
    bot = world.start("terrarium-bot", line, "--game", "snake", "--set", "players=4")
    bot.wait_for_output("in the den")
    ana = Terminal(world, "terrarium", line)
    assert line_on(ana) == line
    Terminal(world, "terrarium", "watch", f"<{line}>.", user="ben").wait_for("you are watching")
    Terminal(world, "terrarium", "lobby", line, user="cat").wait_for("you are cat")
    Terminal(world, "terrarium", "join", line, "--room", "attic", user="dan").wait_for("/attic#")
    eve = Terminal(world, "terrarium", user="eve")
    open_entry(eve, "Join")
    eve.wait_for("Paste an invitation")
    eve.type(f"\033[200~come and play!\n{line[:-9]}\n{line[-9:]}\nat 8\033[201~\n")
    assert "First visit" not in eve.wait_for("Waiting for 1 more player")
    assert "first visit" not in bot.stderr
    assert not_loopback(server) in (data_folder(world) / "known_servers").read_text()


def test_a_server_with_another_key_is_sent_nothing(world):
    mock = MockServer(world)
    key = fingerprint(certificate(world, "real"))
    for address in [mock.address, not_loopback(mock)]:
        bot = world.start("terrarium-bot", f"terrarium://{address}/main#{key}", "--watch")
        assert mock.accept().read() is None
        assert "NOT THE SERVER THAT INVITED YOU" in bot.wait(1).stderr
    assert not (data_folder(world) / "known_servers").exists()
    terminal = Terminal(world, "terrarium", "join", f"terrarium://{mock.address}#{key}")
    assert mock.accept().read() is None
    terminal.wait_for("NOT THE SERVER THAT INVITED YOU")


def test_an_invitations_key_still_holds_after_a_drop_on_loopback(world):
    mock = MockServer(world)
    key = fingerprint(mock.certificate)
    bot = world.start("terrarium-bot", f"terrarium://{mock.address}#{key}")
    mock.accept().welcome().close()
    assert mock.accept(certificate(world, "impostor")).read() is None
    assert "KEY HAS CHANGED" in bot.wait(1).stderr


def test_host_remembers_its_choices_so_that_the_same_line_works_tomorrow(world):
    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    host.wait_for("only this machine")
    host.press("Right")
    for row, text in [("Password", ' a "b" #c '), ("Port", "0"), ("Pause limit", "300"),
                      ("Address to send", "192.168.1.5")]:
        choose(host, row)
        host.type(text)
    host.press("Enter")
    line = line_on(host)
    port = re.fullmatch(r"terrarium://192\.168\.1\.5:(\d+)/party#.*", line)[1]
    words = " ".join(re.findall(r"│  ([^│]*?) *│$", host.wait_for("add a bot"), re.M))
    assert "need the server's password. Only this network can reach it" in words
    assert f"forward port {port}" in words
    [server] = children(client_pid(host))
    host.press("C-c")
    wait_until_ended([server])
    assert stat.S_IMODE((world.home() / ".local/state/terrarium/host").stat().st_mode) == 0o600

    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    host.wait_for("other machines too")
    host.press("Enter")
    assert line_on(host) == line
    friend = Terminal(world, "terrarium", line.replace("192.168.1.5", "127.0.0.2"), user="ben")
    assert "TERRARIUM_PASSWORD" not in friend.wait_for("This server needs a password.")
    answer(friend, "Server password", ' a "b" #c ')
    host.wait_for("Your move")
    host.press("p")
    friend.wait_for(re.compile(r"Play goes on in (2\d\d|300) s"))

    [server] = children(client_pid(host))
    host.press("C-c")
    friend.wait_for("Reconnecting")
    friend.close()
    wait_until_ended([server])
    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    host.wait_for("other machines too")
    host.press("Enter")
    assert line_on(host) == line and "paused" in host.wait_for("Hosting")


def test_a_host_of_life_is_shown_the_line_though_nobody_is_waited_for(world):
    host = Terminal(world, "terrarium")
    open_entry(host, "Host")
    choose(host, "Game")
    host.press("Left")
    choose(host, "Port")
    host.type("0\n")
    assert "Only this machine can reach it" in host.wait_for(re.compile(r"(?s)era.*Enter go on"))
    line_on(host)
    host.press("Enter")
    host.wait_until_gone("terrarium://")


def test_a_long_line_is_shown_whole_with_no_frame_through_it(world):
    server = world.server()
    for room in ["a long name for the room", "очень длинная комната"]:
        Wire(world, server).login("host").join(room, game="snake", password="knock", players=8)
        ana = Terminal(world, "terrarium", "join", server.address, "--room", room,
                       "--room-password", "knock")
        screen = ana.wait_for("add a bot")
        assert "need the room's password" in screen and "player 8" in screen
        copied = re.search(r"(?m)^terrarium://[^#]*#(\n?\S){20}$", screen)[0]
        world.start("terrarium-bot", copied, "--room-password", "knock").wait_for_output(room)


def test_a_first_visits_fingerprint_is_whole_over_a_moving_game_and_in_the_password_box(world):
    server = world.server("--game", "snake", "--set", "players=1", "--set", "speed=50",
                          countdown_ms=10000, env={"TERRARIUM_PASSWORD": "sesame"})
    server.wait_for_output("fingerprint")
    key = re.search(r"SHA256:\S+", server.stdout)[0]
    ana = Terminal(world, "terrarium", "join", not_loopback(server), TERRARIUM_PASSWORD="sesame")
    assert key in ana.wait_for("Get ready")
    ben = Terminal(world, "terrarium", "join", not_loopback(server), user="ben")
    assert key in ben.wait_for("This server needs a password")
